"""The rules for running a live poker tournament.

They cover the players' names, their going out, and their finishing places. Seating and table
balancing build on the `core.seating` package.
"""
