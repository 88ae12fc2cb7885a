"""Editing a roster's weapons, parts and scores.

The functions that edit a roster return a new one, or raise an error and change nothing.
"""
