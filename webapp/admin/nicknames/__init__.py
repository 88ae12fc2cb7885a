"""Removing players' nicknames."""
