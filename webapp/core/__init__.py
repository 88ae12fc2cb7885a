"""The algorithms: matching, assignment, possible worlds, seating and spelling.

They need no database and no Flask, and know nothing about weapons.
"""
