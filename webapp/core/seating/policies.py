"""Planning the moves that balance a tournament's poker tables, under one of three policies.

"greedy" moves random players, "tda" follows the rules of the Tournament Directors Association, and
"fair" looks for the moves that cost the least.
"""

import random
from collections import Counter
from dataclasses import replace

from webapp.core.errors import InputError
from webapp.core.seating.by_assignment import assign
from webapp.core.seating.by_milp import optimise
from webapp.core.seating.cost import AnyWeights, Tariff, as_weights
from webapp.core.seating.field import Field
from webapp.core.seating.plan import Plan, priced
from webapp.core.seating.procedures import greedy, tda
from webapp.core.seating.sizes import Bound, Outline, Sizes, moves_needed, outline_of

POLICIES = ("greedy", "tda", "fair")
CLUB_SIZE = 500
MAX_BREAK_CHOICES = 64
# Each choice costs one assignment, so plans with many moves try fewer.
MAX_MOVES_TRIED = 600


def rebalance(
    field: Field,
    policy: str = "fair",
    seed: int | None = None,
    *,
    weights: AnyWeights = "default",
    within: Outline | None = None,
    time_limit: float = 2.0,
) -> Plan:
    """Plan the moves that balance a tournament's poker tables.

    Afterwards, as few tables as possible are open, and their sizes differ by at most one
    player. The plan does this in the fewest moves. `field` holds the tournament's tables
    and players. `policy` decides who moves where:

    - "greedy" moves random players.
    - "tda" follows the Tournament Directors Association's rules.
    - "fair" looks for the moves that cost least.

    A move's cost measures how much it disturbs the player. For example, the move may
    change when they next pay the big blind. `weights` says how much each kind of
    disturbance counts. The plan includes its total cost, whichever policy made it.

    If you have already chosen the table sizes with `outline`, pass its result as
    `within`. `time_limit` is how many seconds "fair" may spend in its integer programming
    solver.

    Raises InputError in any of these cases:

    - The policy or the weights are unknown, or the time limit is negative.
    - Players who are locked to their seats make balancing impossible.
    - The seating has changed so that `within` no longer applies.

    >>> field = Field.draw([f"Player {n}" for n in range(1, 11)], seats_per_table=9, seed=1)
    >>> field = field.without("Player 1")
    >>> plan = rebalance(field)
    >>> len(plan.moves), plan.exact, len(field.apply(plan.moves).tables)
    (4, True, 1)
    """
    _check_policy(policy)
    if not time_limit >= 0:
        raise InputError("The time limit must be 0 seconds or more.", field="time_limit")
    tariff = Tariff(field, as_weights(weights), seed)
    sizes = Sizes(field)
    if within is not None:
        _check_outline(sizes, within)
    if field.balanced:
        return Plan([], 0.0, exact=True)
    rng = random.Random(seed)
    if policy == "fair":
        plan = fair(tariff, sizes, within, rng, time_limit)
    else:
        drawn = sizes.outline(rng, least_moved=False)
        routes = (tda if policy == "tda" else greedy)(field, within or drawn, rng)
        plan = priced(tariff, routes, single_big_blind=policy == "tda")
    moves = sorted(plan.moves, key=lambda move: (move.from_table, move.from_seat))
    return Plan(moves, plan.cost, plan.exact or plan.cost == 0)


def outline(field: Field, policy: str = "tda", seed: int | None = None) -> Outline:
    """Decide how many players each poker table should have, without choosing who moves.

    `field` holds the tournament's tables and players. The result has these attributes:

    - `sizes` maps each table's number to its final number of players.
    - `broken` lists the tables that close.
    - `giving` lists the tables that lose players but stay open.
    - `taking` lists the tables that gain players.

    This function does not need to know where the blinds are. Call it first, and then ask
    the director for the blinds at only the tables in those three lists.

    `policy` breaks ties over which tables to close. "fair" closes the tables whose
    players have moved least. "greedy" and "tda" close the highest-numbered tables. If
    the players do not divide evenly, some tables get one extra. Ties over those are
    broken at random, using `seed`.

    Raises InputError for an unknown policy, or if players who are locked to their seats
    make balancing impossible.

    >>> chosen = outline(Field.draw("ABCDEFG", seats_per_table=6, seed=1).without("A"))
    >>> len(chosen.broken), len(chosen.taking), sorted(chosen.sizes.values())
    (1, 1, [0, 6])
    """
    _check_policy(policy)
    return Sizes(field).outline(random.Random(seed), least_moved=policy == "fair")


def _check_policy(policy: str) -> None:
    if policy not in POLICIES:
        raise InputError(
            "There is no policy “%(policy)s”. Choose from %(policies)s.",
            policy=policy,
            policies=", ".join(POLICIES),
            field="policy",
        )


def _check_outline(sizes: Sizes, given: Outline) -> None:
    field, fresh = sizes.field, sizes.outline(random.Random(0), least_moved=False)
    if not (
        given.sizes.keys() == fresh.sizes.keys()
        and Counter(given.sizes.values()) == Counter(fresh.sizes.values())
        and given == outline_of(field, given.sizes)
        and moves_needed(field, given.sizes) == moves_needed(field, fresh.sizes)
        and all(given.sizes[number] >= locked for number, locked in sizes.locks.items())
    ):
        raise InputError("The seats have changed since the tables to balance were chosen.")


def fair(
    tariff: Tariff, sizes: Sizes, within: Outline | None, rng: random.Random, seconds: float
) -> Plan:
    """Plan how to balance the poker tables in the fewest moves, at as low a cost as possible.

    `tariff` holds the tournament and computes the cost of each move. `sizes` says how
    many players each table may end with, and may allow more than one number. Pass `within`
    to require an exact number for every table.

    A first plan comes from solving a linear assignment problem. If that plan might not be
    the cheapest, an integer programming solver tries to improve it for up to `seconds`.
    The solver is used only if the tournament has at most `CLUB_SIZE` players, or if some
    players are locked to their seats.

    In the example, tables of four players and two are evened out by one move.

    >>> from webapp.core.seating import Table, Weights
    >>> field = Field(4, (Table(1, dict(enumerate("ABCD", 1))), Table(2, {1: "E", 2: "F"})))
    >>> tariff = Tariff(field, Weights(), seed=None)
    >>> plan = fair(tariff, Sizes(field), None, random.Random(0), seconds=0)
    >>> [(move.from_table, move.to_table) for move in plan.moves]
    [(1, 2)]
    """
    field = tariff.field
    if within is None:
        plan = _by_assignment(tariff, sizes, rng)
    else:
        final = within.sizes
        bounds = [Bound(field.table(n), final[n], final[n]) for n in within.tables]
        routes, exact = assign(tariff, bounds, 0, rng)
        plan = replace(priced(tariff, routes), exact=exact)

    if not plan.exact and plan.cost and seconds and (field.size <= CLUB_SIZE or field.locked):
        candidates = {n: {size} for n, size in within.sizes.items()} if within else None
        solved = optimise(tariff, candidates or sizes.candidates(), len(plan.moves), seconds)
        if solved:
            better = min(plan, priced(tariff, solved[0]), key=lambda plan: plan.cost)
            plan = replace(better, exact=solved[1])

    if within and any(len(choices) > 1 for choices in sizes.candidates().values()):
        return replace(plan, exact=False)  # other tables might have been cheaper
    return plan


def _by_assignment(tariff: Tariff, sizes: Sizes, rng: random.Random) -> Plan:
    """Find a cheap plan to balance poker tables, by solving a linear assignment problem.

    `tariff` gives the cost of each move. `sizes` says how many players each table may
    end with.

    There may be several equally good sets of tables to close. Make a plan for each set,
    and return the cheapest plan. If that would take too long, try only the first set.
    """
    plans: list[Plan] = []
    exact = sizes.ties_are_all
    choices = sizes.break_choices
    for broken in sizes.breaks(least_moved=True):
        routes, proven = assign(tariff, *sizes.bounds(broken), rng)
        plans.append(priced(tariff, routes))
        exact &= proven
        if choices > MAX_BREAK_CHOICES or choices * len(routes) > MAX_MOVES_TRIED:
            break
    return replace(min(plans, key=lambda plan: plan.cost), exact=exact and len(plans) == choices)
