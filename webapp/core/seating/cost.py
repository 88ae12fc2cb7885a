"""The cost of moving a poker player to another table, as a weighted sum.

Its five terms are the change in order of play, the change in hands until the big blind, the
player's earlier moves, the change in table size, and a change of server. A sixth, the bias, is used
only by the presets that are unfair on purpose.
"""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from types import MappingProxyType
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from webapp.core.errors import InputError
from webapp.core.seating.field import Field
from webapp.core.seating.table import Position, Table

MAX_WEIGHT = 1_000_000

Floats = NDArray[np.float64]
# p, b, table size, server, earlier moves, pull to the button, pull to the blinds
Source = tuple[int, int, int, int, int, float, float]
# p, b, table size, server, distance from the button, distance from the blinds
Target = tuple[int, int, int, int, int, int]


@dataclass(frozen=True)
class Weights:
    """How much each term counts in the cost of moving a poker player.

    The first five weigh the change in order of play, the change in hands until the big blind, the
    player's earlier moves, the change in table size, and a change of server. The last three are
    unfair biases: they draw players towards the button, players towards the blinds, and players
    with few chips towards the blinds.

    Raises InputError unless each is a number from 0 to MAX_WEIGHT.

    >>> Weights(blinds=20).unfair, Weights(to_button=1).unfair
    (False, True)
    """

    position: float = 1
    blinds: float = 3
    moves: float = 4
    size: float = 1
    server: float = 2
    to_button: float = 0
    to_blinds: float = 0
    short_stacks: float = 0

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if isinstance(value, np.number):
                value = value.item()
            if not isinstance(value, int | float) or not 0 <= value <= MAX_WEIGHT:
                raise InputError(
                    "The weight “%(name)s” must be a number from 0 to %(limit)s, not %(value)s.",
                    name=name,
                    limit=MAX_WEIGHT,
                    value=value,
                    field=name,
                )

    @property
    def unfair(self) -> bool:
        return bool(self.to_button or self.to_blinds or self.short_stacks)


PRESETS: Mapping[str, Weights] = MappingProxyType(
    {
        "default": Weights(),
        "even-moves": Weights(1, 1, 50, 0, 0),
        "fair-blinds": Weights(1, 20, 1, 0, 0),
        "few-hops": Weights(1, 1, 1, 0, 50),
        "button-pull": Weights(to_button=20),
        "blinds-pull": Weights(to_blinds=20),
        "short-stacks": Weights(short_stacks=50),
    }
)

AnyWeights = Weights | str | Sequence[float]


def as_weights(weights: AnyWeights) -> Weights:
    """Return Weights for a preset's name, or for five to eight numbers in field order.

    A Weights is returned as it is. Raises InputError for anything else.
    """
    if isinstance(weights, Weights):
        return weights
    if isinstance(weights, str) and weights in PRESETS:
        return PRESETS[weights]
    if isinstance(weights, list | tuple) and 5 <= len(weights) <= len(fields(Weights)):
        return Weights(*weights)
    raise InputError(
        "Give five weights or one of these presets: %(presets)s.",
        presets=", ".join(PRESETS),
        field="weights",
    )


class Terms(NamedTuple):
    """One move's cost, term by term, with the weights applied."""

    position: float
    blinds: float
    moves: float
    size: float
    server: float
    bias: float


class Tariff:
    """Calculates what it costs to move players between the poker tables of one tournament.

    A seat is reduced to a tuple of the numbers that its cost depends on: a Source for the seat that
    a player leaves, and a Target for the one that they take. Equal tuples are priced once.
    """

    def __init__(self, field: Field, weights: Weights, seed: int | None) -> None:
        self.field = field
        self.weights = weights
        self._servers: dict[str | int | None, int] = {}
        self._before: dict[int, dict[int, Position]] = {}
        self._pulls = _pulls(field, weights, seed) if weights.unfair else {}

    def before(self, table: Table) -> dict[int, Position]:
        """Return the position of each occupied seat at a table, before any move."""
        if table.number not in self._before:
            self._before[table.number] = table.positions()
        return self._before[table.number]

    def source(self, table: Table, seat: int) -> Source:
        """Describe the player in this seat by the numbers that the cost of a move depends on."""
        player = table.players[seat]
        p, b, _ = self.before(table)[seat]
        to_button, to_blinds = self._pulls.get(player, (0, 0))
        moves = self.field.moves.get(player, 0)
        return p, b, len(table.players), self._server(table), moves, to_button, to_blinds

    def target(self, table: Table, position: Position, size: int) -> Target:
        """Return the numbers that the cost of moving into a seat at `table` depends on.

        `position` is the seat's Position, and `size` the table's number of players, after all
        moves.
        """
        p, b, blind = position
        return p, b, size, self._server(table), size if p < 0 else p, 0 if blind else b

    def matrix(self, sources: Sequence[Source], targets: Sequence[Target]) -> Floats:
        """Return the cost of moving from every source to every target."""
        # A large field has hundreds of seats but few kinds of seat.
        kinds = {target: index for index, target in enumerate(dict.fromkeys(targets))}
        terms = self._terms(_columns(sources, 7)[:, :, None], _columns(list(kinds), 6)[:, None, :])
        return sum(terms[1:], terms[0])[:, [kinds[target] for target in targets]]

    def terms(self, sources: Sequence[Source], targets: Sequence[Target]) -> list[Terms]:
        """Return the cost of moving from `sources[i]` to `targets[i]`, as one Terms for each i."""
        terms = np.array(self._terms(_columns(sources, 7), _columns(targets, 6)))
        return list(map(Terms._make, terms.T.tolist()))

    def _terms(self, source: Floats, target: Floats) -> list[Floats]:
        weights = self.weights
        return [
            weights.position * abs(source[0] - target[0]),
            weights.blinds * abs(source[1] - target[1]),
            weights.moves * source[4],
            weights.size * abs(source[2] - target[2]),
            weights.server * (source[3] != target[3]),
            source[5] * target[4] + source[6] * target[5],
        ]

    def _server(self, table: Table) -> int:
        return self._servers.setdefault(table.server, len(self._servers))


def _columns(rows: Sequence[Source] | Sequence[Target], width: int) -> Floats:
    return np.array(rows, dtype=float).reshape(-1, width).T


def _pulls(field: Field, weights: Weights, seed: int | None) -> dict[str, tuple[float, float]]:
    """Return each player's two unfair biases: towards the button, and towards the blinds.

    Each is a cost per seat of distance between the player's new seat and that place. Both are
    scaled by a random factor for each player, and the second grows for a short stack of chips.
    """
    rng = random.Random(seed)
    average = sum(field.stacks.values()) / max(len(field.stacks), 1)
    pulls = {}
    for player in sorted(field.players):
        luck = rng.randint(1, 100) / 100
        shortness = max(0, 1 - field.stacks.get(player, average) / average) if average else 0
        to_blinds = weights.to_blinds * luck + weights.short_stacks * round(shortness, 2)
        pulls[player] = weights.to_button * luck, to_blinds
    return pulls
