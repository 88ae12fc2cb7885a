"""The seating lab: a room to play with, matrices to step through, simulated tournaments."""
