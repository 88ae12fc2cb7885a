"""Graphs other than a roster's: typed ones and classics."""
