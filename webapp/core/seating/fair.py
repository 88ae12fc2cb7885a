"""The cheapest plan: by assignment where that is provably enough or the field large, else MILP."""

import random
from dataclasses import replace

from webapp.core.seating.cost import Tariff
from webapp.core.seating.exact import optimise
from webapp.core.seating.plan import Plan, priced
from webapp.core.seating.reduced import assign
from webapp.core.seating.sizes import Bound, Outline, Sizes

CLUB_SIZE = 500
MAX_BREAK_CHOICES = 64
# Each choice costs one assignment, so plans with many moves try fewer.
MAX_MOVES_TRIED = 600


def fair(
    tariff: Tariff, sizes: Sizes, within: Outline | None, rng: random.Random, seconds: float
) -> Plan:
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
