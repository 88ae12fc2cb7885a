"""Changing a roster. Every function returns a new roster, or raises and changes nothing."""
