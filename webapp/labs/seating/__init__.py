"""The seating lab, a demo of moving poker players to keep the tables about equally full.

It also shows each step of the Hungarian method. That algorithm finds the cheapest way
to pair up two groups, such as players and seats.
"""
