"""Uploading many cards' pictures at once, matched to the cards by file name."""
