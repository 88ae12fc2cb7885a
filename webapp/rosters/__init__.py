"""Stores and serves published rosters and their pictures, and installs the built-in rosters."""
