"""How large the lab lets things get."""

SEATS = range(2, 11)
ROOM_PLAYERS = range(2, 61)
WEIGHTS = range(51)
MATRIX_SIDE = 12
DRAWN_VERTICES = 16
SIMULATED_PLAYERS = range(12, 181)
SIMULATED_SEATS = range(6, 11)  # smaller tables break too often to finish within a job's time
BUSTS = range(1, 10)
TOURNAMENTS = range(2, 101)
