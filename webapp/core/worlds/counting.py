"""Exact totals of any size: run the tables modulo several numbers, then join the remainders."""

import math

import numpy as np

from webapp.core.errors import TooLarge
from webapp.core.worlds import limits
from webapp.core.worlds.tables import Tables


def total_weight(tables: Tables) -> int:
    """The sum over all worlds of the product of the law's `whole_weights`."""
    law = tables.law
    log_total = tables.first.log_totals[0] + sum(math.log(law.scale(r)) for r in law.by_size)
    widest = max((len(layer.splits) for layer in tables.layers), default=1)
    # A row's sum of products must fit in 63 bits. Uniform weights are 1, which leaves more room.
    largest = 2**62 // widest if law.uniform else math.isqrt(2**62 // widest)
    passes = math.ceil((log_total + 1) / math.log(largest))
    # A remainder of a long integer costs far more than a table entry, the more the longer it is.
    weights = sum(len(layer.splits) for layer in tables.layers) + len(tables.last.states)
    visits = sum(layer.links.size + 2_000 for layer in tables.layers) + weights * (20 + passes)
    if passes * visits > limits.TABLE_VISITS:
        raise TooLarge(
            "This is too large to count exactly: it takes more than %(limit)s steps.",
            limit=limits.TABLE_VISITS,
        )
    last = law.whole_weights(tables.last.rank, tables.last.states)
    steps = [(layer, law.whole_weights(layer.rank, layer.splits)) for layer in tables.layers]
    total, product, modulus = 0, 1, largest
    while math.log(product) < log_total + 1:
        while math.gcd(modulus, product) > 1:
            modulus -= 1
        totals = np.append(last % modulus, 0).astype(np.int64)
        for layer, whole in reversed(steps):
            factors = (whole % modulus).astype(np.int64)
            sums = [totals.take(layer.links[chunk]) @ factors for chunk in layer.chunks()]
            totals = np.concatenate([*sums, [0]]) % modulus
        total += product * ((int(totals[0]) - total) * pow(product, -1, modulus) % modulus)
        product *= modulus
    return total
