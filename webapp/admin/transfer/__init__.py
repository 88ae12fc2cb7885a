"""Importing and exporting weapon lists."""
