"""Works out how publishing a roster's draft would change the game, for the admin to check.

It compares such things as pairs' points and possible board sizes before and after, using the game's
own scoring and dealing code.
"""

import random
from dataclasses import dataclass

from webapp.game.board import Board
from webapp.game.deal import DEFAULT_SIZE, OFFERED_SIZES, SIZES, can_deal, deal
from webapp.game.graph import RosterGraph
from webapp.game.mode_deals import can_deal_for
from webapp.game.roster import Card
from webapp.game.rules import MODES, BoardKind, Mode
from webapp.game.scoring import Kind

SPREAD_BOARDS = 200
SAMPLE_BOARDS = 2


@dataclass(frozen=True)
class Impact:
    kinds: list[tuple[Kind, Kind]]  # before and after, for those that occur in either
    lonely: list[Card]  # weapons that would pair with nothing
    newly_lonely: frozenset[str]  # the keys of those that pair with something today
    sizes: list[int]  # of the boards that could be dealt
    mode_sizes: list[tuple[list[Mode], list[int]]]  # those that each group of modes accepts
    lost_sizes: list[int]
    lost_modes: list[tuple[list[Mode], list[int]]]  # modes with boards of their own, and sizes
    size: int | None  # of the boards below
    boards: list[Board]
    targets_before: list[int]
    targets: list[int]


def dealable_sizes(graph: RosterGraph) -> list[int]:
    return [size for size in SIZES if can_deal(graph, size)]


def is_playable(graph: RosterGraph) -> bool:
    return any(can_deal(graph, size) for size in SIZES)


def usual_size(graph: RosterGraph) -> int | None:
    """Return the largest number of cards, up to the default board size, that the roster can deal.

    Return None if it cannot deal a board of any such size.
    """
    return next((n for n in range(DEFAULT_SIZE, SIZES[0] - 1, -2) if can_deal(graph, n)), None)


def sample_boards(graph: RosterGraph, size: int | None, seed: int) -> list[Board]:
    if size is None or not can_deal(graph, size):
        return []
    rng = random.Random(seed)
    return [deal(graph, size, rng) for _ in range(SPREAD_BOARDS)]


def lonely_cards(graph: RosterGraph) -> list[Card]:
    """List the cards that pair with no other card."""
    return [card for node, card in enumerate(graph.cards) if graph.is_isolated(node)]


def impact(before: RosterGraph, after: RosterGraph, seed: int) -> Impact:
    """Work out how publishing the roster `after` in place of `before` would change the game.

    The result compares the points for each kind of pair, the weapons that pair with nothing, the
    board sizes that can be dealt, and the targets of sample boards. Both rosters' samples are dealt
    with the same `seed`.
    """
    kinds = zip(before.scoring.kinds.values(), after.scoring.kinds.values(), strict=True)
    lonely, sizes, size = lonely_cards(after), dealable_sizes(after), usual_size(after)
    were_lonely = {card.weapon.key for card in lonely_cards(before)}
    # One seed for both, so that a change of points is not lost in the luck of the deal.
    boards = sample_boards(after, size, seed)
    return Impact(
        kinds=[(old, new) for old, new in kinds if old.count or new.count or old != new],
        lonely=lonely,
        newly_lonely=frozenset(card.weapon.key for card in lonely) - were_lonely,
        sizes=sizes,
        mode_sizes=[(_modes(kind), _sizes_for(kind, after)) for kind in BoardKind],
        lost_sizes=[size for size in dealable_sizes(before) if size not in sizes],
        lost_modes=_lost_modes(before, after),
        size=size,
        boards=boards[:SAMPLE_BOARDS],
        targets_before=[board.target for board in sample_boards(before, size, seed)],
        targets=[board.target for board in boards],
    )


def _lost_modes(before: RosterGraph, after: RosterGraph) -> list[tuple[list[Mode], list[int]]]:
    """List the game modes that would lose board sizes if a draft were published.

    `before` is the published roster, and `after` is the draft. Each item of the result is
    (modes, sizes). Those modes can deal boards of those sizes from `before`, but not from
    `after`. For example, Tactics loses its sizes if the draft gives every pair the same
    points.

    A size is left out if no mode at all can deal it from `after`.
    """
    sizes = [size for size in OFFERED_SIZES if can_deal(after, size)]
    found = []
    for kind in BoardKind.CLEARING, BoardKind.TACTICAL:
        lost = [
            n for n in sizes if not can_deal_for(kind, after, n) and can_deal_for(kind, before, n)
        ]
        if lost:
            found.append((_modes(kind), lost))
    return found


def _sizes_for(kind: BoardKind, graph: RosterGraph) -> list[int]:
    """List the board sizes, in cards, that can be dealt from the roster `graph`.

    `kind` is the type of board, which depends on the game mode. For Classic's type,
    `BoardKind.CONNECTED`, all of `SIZES` are tried. Other types are slow to check,
    so only the sizes offered to players (`OFFERED_SIZES`) are tried.
    """
    tried = SIZES if kind == BoardKind.CONNECTED else OFFERED_SIZES
    return [size for size in tried if can_deal_for(kind, graph, size)]


def _modes(kind: BoardKind) -> list[Mode]:
    return [mode for mode, rules in MODES.items() if rules.boards == kind]
