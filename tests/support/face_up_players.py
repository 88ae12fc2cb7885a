"""Model players for face-up boards. They work out their pairs before they take any."""

from itertools import combinations

from webapp.core.matching import best_matching


def random_pairs(weights, rng):
    """Take random pairs until none is left."""
    return _take_in_order(weights, rng, lambda pair: 0)


def planned_pairs(weights, lookahead, rng):
    """Start from the highest pairs, and improve them wherever `lookahead` swaps are enough.

    k swaps can rearrange any k + 1 rows freely, so it tries the best matching of each such group.
    """
    pairs = _take_in_order(weights, rng, lambda pair: -weights[pair[0]][pair[1]])
    rows = _as_rows(pairs, range(len(weights)))
    while better := _improved(weights, rows, lookahead):
        rows = better
    return [(a, b) for a, b in rows if weights[a][b]]


def points_of(weights, pairs):
    return sum(weights[a][b] for a, b in pairs)


def _take_in_order(weights, rng, key):
    pairs = [(a, b) for a, b in combinations(range(len(weights)), 2) if weights[a][b]]
    rng.shuffle(pairs)
    taken, gone = [], set()
    for pair in sorted(pairs, key=key):
        if gone.isdisjoint(pair):
            taken.append(pair)
            gone.update(pair)
    return taken


def _as_rows(pairs, cards):
    left = [card for card in cards if not any(card in pair for pair in pairs)]
    return [*pairs, *zip(left[::2], left[1::2], strict=True)]


def _improved(weights, rows, lookahead):
    """Make the biggest gain that the fewest swaps allow, or return None if there is none."""
    for swaps in range(1, lookahead + 1):
        most, better = 0, None
        for group in combinations(rows, swaps + 1):
            cards = [card for row in group for card in row]
            best = best_matching([[weights[a][b] for b in cards] for a in cards])
            if (gain := best.weight - points_of(weights, group)) > most:
                mixed = _as_rows([(cards[a], cards[b]) for a, b in best.pairs], cards)
                most, better = gain, [row for row in rows if row not in group] + mixed
        if better:
            return better
    return None
