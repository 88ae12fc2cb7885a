"""Stores a roster's draft, and compares the draft with the published roster.

All admins share the same draft.
"""
