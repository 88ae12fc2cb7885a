"""The project's general-purpose algorithms.

They cover graph matching, the assignment problem, sampling card deals, poker seating and comparing
names. They need no database and no Flask, and know nothing about weapons.
"""
