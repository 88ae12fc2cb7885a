"""Weapon lists, in and out."""
