"""The seating rules written out slowly on plain dicts, sharing no code with the package."""

import math
from itertools import combinations, permutations, product


def positions(occupied, last_sb, last_bb, seats):
    def clockwise_after(seat):
        return [(seat + step) % seats + 1 for step in range(seats)]

    order = [seat for seat in clockwise_after(last_bb) if seat in occupied]
    if len(order) == 2:
        return {order[0]: (1, 0), order[1]: (0, 1)}
    after_button = clockwise_after(last_sb)
    waiting = set(after_button[: after_button.index(last_bb)]) & set(occupied)
    if not order or order[0] in waiting or len(order) - len(waiting) < 2:
        waiting = set()
    acting = [seat for seat in after_button if seat in occupied and seat not in waiting]
    return {
        seat: (-1 if seat in waiting else acting[::-1].index(seat), b)
        for b, seat in enumerate(order)
    }


def deal(occupied, last_sb, last_bb, seats, single=False):
    """Hand after hand as a dealer would: (big blind, small blind or None, players as they act).

    `single` has the first hand's big blind posted from the last one's seat. For three or more.
    """

    def clockwise_after(seat):
        return [(seat + step) % seats + 1 for step in range(seats)]

    while True:
        big = last_bb if single else next(s for s in clockwise_after(last_bb) if s in occupied)
        small = last_bb if last_bb in occupied and not single else None
        around = [seat for seat in clockwise_after(last_sb) if seat in occupied]
        behind = clockwise_after(last_sb)[: clockwise_after(last_sb).index(last_bb)]
        dealt = [seat for seat in around if seat not in behind]
        yield big, small, dealt if big in dealt and len(dealt) > 1 else around
        if single:  # the dead small blind lay just before the big one
            last_sb = clockwise_after(last_bb)[-2]
        else:
            last_sb, last_bb = last_bb, big
        single = False


def hands_to_big_blind(seat, *table):
    return next(count for count, (big, _, _) in enumerate(deal(*table)) if big == seat)


def cost(data, moves, weights, single=()):
    """`moves` holds (from table, from seat, to table, to seat). `single` lists tables."""
    tables = {table["table"]: table for table in data["tables"]}
    before = {number: set(map(int, table["players"])) for number, table in tables.items()}
    after = {number: set(seats) for number, seats in before.items()}
    for origin, old, table, seat in moves:
        after[origin].remove(old)
        after[table].add(seat)

    def features(state, number, seat):
        table = tables[number]
        blinds = table["last_sb_seat"], table["last_bb_seat"]
        seating = state[number], *blinds, data["seats_per_table"]
        p, b = positions(*seating)[seat]
        if state is after and number in single:
            acting = next(deal(*seating, True))[2]
            b = hands_to_big_blind(seat, *seating, True)
            p = acting[::-1].index(seat) if seat in acting else -1
            p = 1 - b if len(state[number]) == 2 else p
        return p, b, len(state[number]), table.get("server")

    total = 0
    for origin, old, table, seat in moves:
        (p, b, t, s), (p2, b2, t2, s2) = features(before, origin, old), features(after, table, seat)
        earlier = data.get("moves", {}).get(tables[origin]["players"][str(old)], 0)
        terms = abs(p - p2), abs(b - b2), earlier, abs(t - t2), s != s2
        total += sum(weight * term for weight, term in zip(weights, terms, strict=True))
    return total


def shortest_outcomes(data):
    """The fewest moves and all final sizes that take so few; (None, []) if locks conflict."""
    tables = data["tables"]
    players = sum(len(table["players"]) for table in tables)
    count = math.ceil(players / data["seats_per_table"])
    q = players // max(count, 1)
    locks = [len(set(table["players"].values()) & set(data["locked"])) for table in tables]
    found = {}
    for sizes in product({0, q, q + 1}, repeat=len(tables)):
        if sum(sizes) != players or sum(map(bool, sizes)) != count:
            continue
        if all(size >= locked for size, locked in zip(sizes, locks, strict=True)):
            leaving = (len(t["players"]) - size for t, size in zip(tables, sizes, strict=True))
            found.setdefault(sum(max(0, n) for n in leaving), []).append(sizes)
    return min(found.items(), default=(None, []))


def least_cost(data, weights):
    best = math.inf
    for sizes in shortest_outcomes(data)[1]:
        leaving, filling = [], []
        for table, size in zip(data["tables"], sizes, strict=True):
            number, players = table["table"], table["players"]
            free = [(number, int(s)) for s, name in players.items() if name not in data["locked"]]
            seats = range(1, data["seats_per_table"] + 1)
            empty = [(number, seat) for seat in seats if str(seat) not in players]
            leaving.append(list(combinations(free, max(0, len(players) - size))))
            filling.append(list(combinations(empty, max(0, size - len(players)))))
        for movers, places in product(product(*leaving), product(*filling)):
            for order in permutations(sum(places, ())):
                moves = [a + b for a, b in zip(sum(movers, ()), order, strict=True)]
                best = min(best, cost(data, moves, weights))
    return best


def random_field(rng, tables, seats, lock_share=0.0):
    data = {"seats_per_table": seats, "tables": [], "locked": [], "moves": {}}
    emptiest = rng.choice([0, 1, seats // 2, seats - 1])
    for number in range(1, tables + 1):
        occupied = rng.sample(range(1, seats + 1), rng.randint(emptiest, seats))
        players = {str(seat): f"T{number}S{seat}" for seat in sorted(occupied)}
        small, big = rng.sample(range(1, seats + 1), 2)
        data["tables"].append(
            {
                "table": number,
                "last_sb_seat": small,
                "last_bb_seat": big,
                "players": players,
                "server": rng.choice("ab"),
            }
        )
        data["moves"] |= {name: rng.randrange(3) for name in players.values()}
        data["locked"] += [name for name in players.values() if rng.random() < lock_share]
    data["locked"].sort()
    return data
