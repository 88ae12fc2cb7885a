"""Reads text files, workbooks and JSON as tables of text, and writes tables."""
