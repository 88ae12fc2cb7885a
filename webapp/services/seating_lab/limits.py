"""How large the lab lets things get."""

from webapp.core.errors import InputError

SEATS = range(2, 11)
ROOM_PLAYERS = range(2, 61)
WEIGHTS = range(51)
MATRIX_SIDE = 12
SIMULATED_PLAYERS = range(12, 181)
SIMULATED_SEATS = range(6, 11)  # smaller tables break too often to finish within a job's time
TOURNAMENTS = range(2, 101)
SEEDS = range(10**9)


def within(allowed: range, value: int, field: str) -> int:
    if value not in allowed:
        raise InputError(
            "“%(name)s” must be from %(least)s to %(most)s, not %(value)s.",
            field=field,
            name=field,
            least=allowed[0],
            most=allowed[-1],
            value=value,
        )
    return value
