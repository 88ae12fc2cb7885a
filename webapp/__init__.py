"""Inkmatch: a concentration game on a weighted graph of weapons."""
