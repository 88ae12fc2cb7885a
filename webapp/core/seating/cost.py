"""Computes the cost of moving a poker player to another table.

The cost measures how much the move disrupts the player. For example, it is higher if
they have been moved before. `Weights` lists all the factors and sets how much each one
counts. `Tariff` does the calculation.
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
# p and b are as in `Position`: players who act later, and hands before the big blind.
# p, b, table size, server, earlier moves, pull to the button, pull to the blinds
Source = tuple[int, int, int, int, int, float, float]
# p, b, table size, server, distance from the button, distance from the blinds
Target = tuple[int, int, int, int, int, int]


@dataclass(frozen=True)
class Weights:
    """How much each factor counts in the cost of moving a poker player to another table.

    Five weights measure how much a move disrupts the player:

    - `position`: the change in their place in the order of play.
    - `blinds`: the change in the number of hands until they post the big blind.
    - `moves`: how often they have been moved before.
    - `size`: the change in the number of players at their table.
    - `server`: whether the new table is on another game server, in online play.

    Three more weights make the seating unfair on purpose, and are 0 by default:

    - `to_button`: prefer a new seat near the dealer button.
    - `to_blinds`: prefer a new seat near the blinds.
    - `short_stacks`: prefer a new seat near the blinds for players with few chips.

    Raises InputError unless each weight is a number from 0 to MAX_WEIGHT.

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
    """Convert `weights` to a `Weights`, which sets the cost of moving a poker player.

    Accept the name of one of the `PRESETS`, such as "default", or five to eight numbers in the
    order of the attributes of `Weights`. A `Weights` is returned as it is. Raises InputError for
    anything else.

    >>> as_weights([1, 20, 4, 1, 2]).blinds
    20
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
    """The cost of moving one poker player to another table, broken down by cause.

    Each field is already multiplied by its weight, so the fields add up to the cost.
    """

    position: float
    blinds: float
    moves: float
    size: float
    server: float
    bias: float


class Tariff:
    """A calculator of the cost of moving a poker player to another table, within one tournament.

    The cost measures how much the move disrupts the player. To get costs, describe each player's
    present seat with `source` and each seat that they could take with `target`. Then pass both
    lists to `matrix`, which does the work only once for destination seats that have equal
    descriptions.
    """

    def __init__(self, field: Field, weights: Weights, seed: int | None) -> None:
        self.field = field
        self.weights = weights
        self._servers: dict[str | int | None, int] = {}
        self._before: dict[int, dict[int, Position]] = {}
        self._pulls = _pulls(field, weights, seed) if weights.unfair else {}

    def before(self, table: Table) -> dict[int, Position]:
        """Return each player's position at a poker table before anyone is moved, by seat number.

        A position says where the player comes in the next hand's order of play, and how many hands
        remain until their big blind.
        """
        if table.number not in self._before:
            self._before[table.number] = table.positions()
        return self._before[table.number]

    def source(self, table: Table, seat: int) -> Source:
        """Describe the poker player at `seat` of `table`, as input for `matrix` or `terms`.

        Return a tuple of the numbers that affect the cost of moving this player, such as how
        often they have been moved before. Callers pass it on without reading it.
        """
        player = table.players[seat]
        p, b, _ = self.before(table)[seat]
        to_button, to_blinds = self._pulls.get(player, (0, 0))
        moves = self.field.moves.get(player, 0)
        return p, b, len(table.players), self._server(table), moves, to_button, to_blinds

    def target(self, table: Table, position: Position, size: int) -> Target:
        """Collect the facts about a poker seat that decide the cost of moving a player to it.

        The seat is at `table`, which has `size` players after all the moves. `position` holds the
        seat's place in the betting order and the number of hands until its big blind.

        The result is only for passing to `matrix` or `terms`, the methods that compute costs.
        """
        p, b, blind = position
        return p, b, size, self._server(table), size if p < 0 else p, 0 if blind else b

    def matrix(self, sources: Sequence[Source], targets: Sequence[Target]) -> Floats:
        """Return a matrix of the costs of moving each poker player to each seat.

        It has a row for each of `sources`, which describe the players where they sit, and a column
        for each of `targets`, which describe the seats that they could take.
        """
        # A large field has hundreds of seats but few kinds of seat.
        kinds = {target: index for index, target in enumerate(dict.fromkeys(targets))}
        terms = self._terms(_columns(sources, 7)[:, :, None], _columns(list(kinds), 6)[:, None, :])
        return sum(terms[1:], terms[0])[:, [kinds[target] for target in targets]]

    def terms(self, sources: Sequence[Source], targets: Sequence[Target]) -> list[Terms]:
        """Return the cost of each of several poker moves, broken down by factor.

        Move `i` takes the player `sources[i]` to the seat `targets[i]`. Build these two lists
        with the methods `source` and `target`. The result has one `Terms` for each move. Its
        fields, such as the cost of the change in table size, add up to the move's cost.
        """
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
    """Return how strongly each poker player is drawn to the dealer button and to the blinds.

    The result maps each player in the tournament `field` to `(to_button, to_blinds)`.
    Moving the player costs an extra `to_button` times their new seat's distance from the
    button. `to_blinds` works in the same way for the blinds.

    Both numbers are the attributes of the same name in `weights`, scaled by a random
    factor for each player. If a player has fewer chips than average, a fraction of
    `weights.short_stacks` is added to their `to_blinds`.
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
