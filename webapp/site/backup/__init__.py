"""Backing up and restoring a site."""
