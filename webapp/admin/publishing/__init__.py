"""Checking a draft's changes, publishing it, and browsing a roster's earlier revisions."""
