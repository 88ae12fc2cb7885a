"""Example grids that a visitor can load into the worlds lab.

There are three sorts:

- Fixed examples from card games such as bridge.
- A grid that describes a newly dealt Inkmatch board.
- A grid that describes the cards not yet seen in one of the visitor's own games.
"""

import random
import secrets
from collections.abc import Callable, Iterable

from webapp.core.errors import N_, InputError
from webapp.game.deal import DEFAULT_SIZE, deal
from webapp.game.graph import RosterGraph
from webapp.game.roster import Part
from webapp.game.rules import MODES, Game, Mode
from webapp.labs.worlds.grid import MAX_NAME, Grid, Line
from webapp.play.coach import service as coach
from webapp.play.coach.odds import Clues, Tally, candidates, clues_of
from webapp.play.games import service as games
from webapp.play.games.store import StoredGame
from webapp.rosters import service as rosters
from webapp.rosters.service import graph_of
from webapp.site.errors import Forbidden
from webapp.site.installation import Site
from webapp.site.visitor import Visitor

COMPASS = N_("North"), N_("East"), N_("South"), N_("West")
JESTER = N_("Jester")
BOARDS_DEALT = 4  # the one with most worlds is shown, since some boards have only one


def _lines(names: Iterable[str], cards: Iterable[int]) -> tuple[Line, ...]:
    return tuple(Line(name, str(size)) for name, size in zip(names, cards, strict=True))


def fixed_presets(translate: Callable[[str], str]) -> dict[str, Grid]:
    table = _lines(map(translate, COMPASS), [13] * 4)
    faces = ["A", "K", "Q", "J", *map(str, range(10, 1, -1))]
    return {
        "tiny": Grid(_lines([""] * 3, [4, 3, 1]), _lines("AKQ", [3, 3, 2])),
        "bridge": Grid(table, _lines("♠♥♦♣", [13] * 4), {(0, 0): "5+", (1, 1): "0"}),
        "deck": Grid(table, _lines(faces, [4] * 13)),
        "dalmuti": Grid(
            _lines([""] * 7, [12, 12, 12, 11, 11, 11, 11]),
            _lines([*map(str, range(1, 13)), translate(JESTER)], [*range(1, 13), 2]),
            {(0, 11): "0", (3, 0): "0", (6, 0): "0", (6, 1): "0"},
        ),
    }


def board_preset(site: Site, roster: str | None, name_of: Callable[[Part], str]) -> Grid:
    """Deal a new board, and return a grid that describes its cards.

    The grid has a row for each sub and a column for each special. Each row or column
    says how many cards have that part. `name_of` returns the label for a part. `roster`
    is the key of the roster to deal from, or None for the default roster.

    To make the example interesting, several boards are tried. The grid that allows the
    most worlds is returned.
    """
    head = rosters.choose(site, roster)
    graph = graph_of(site, head.revision_id)
    size = rosters.nearest_size(graph, DEFAULT_SIZE)
    rng = random.Random(secrets.randbits(128))
    dealt = [Game(deal(graph, size, rng), MODES[Mode.CLASSIC]) for _ in range(BOARDS_DEALT)]
    grids = [grid_of(clues_of(game), graph, head.key, name_of) for game in dealt]
    return max(grids, key=lambda grid: grid.read().worlds().count())


def coached_game(site: Site, visitor: Visitor, game_id: str) -> StoredGame:
    """Load one of the visitor's games, and check that the worlds lab may analyse it.

    Raise `Forbidden` unless the coach is switched on in the game. Raise `InputError` if
    the player has seen every card, since the lab analyses only unseen cards.
    """
    advice = coach.advise(site, visitor, game_id)
    if advice is None:
        raise Forbidden("Switch the Odds coach on in that game first.")
    if not advice.clues.unseen:
        raise InputError("You have seen every card of that game, so nothing is left to work out.")
    return games.load_own(site, visitor, game_id)


def coached_board(
    site: Site, visitor: Visitor, game_id: str, name_of: Callable[[Part], str]
) -> Grid:
    """Build a grid that describes the cards not yet seen in one of the visitor's games.

    The grid has a row for each sub and a column for each special. Each row or column
    says how many unseen cards have that part. `name_of` returns the label for a part.

    Raise `Forbidden` unless the coach is switched on in the game. The coach gives the
    player the same counts, so the grid reveals nothing new. Raise `InputError` if every
    card has been seen.
    """
    stored = coached_game(site, visitor, game_id)
    graph = graph_of(site, stored.revision_id)
    return grid_of(clues_of(stored.game), graph, stored.roster_key, name_of)


def grid_of(clues: Clues, graph: RosterGraph, roster: str, name_of: Callable[[Part], str]) -> Grid:
    """Build a grid that describes a game's unseen cards.

    The grid has a row for each sub and a column for each special. `clues` says how many
    unseen cards have each part, and these counts are the row and column totals.
    `name_of` returns the label for a part.

    `graph` holds the roster's weapons, and `roster` is the roster's key. For each cell,
    the grid records how many weapons have that sub and special and could be among the
    unseen cards.
    """

    def lines(tally: Tally) -> tuple[Line, ...]:
        return tuple(Line(name_of(part)[:MAX_NAME], str(count)) for part, count in tally)

    cells = candidates(clues, graph.roster)
    stock = "-".join(".".join(str(len(cell)) for cell in row) for row in cells)
    return Grid(lines(clues.subs), lines(clues.specials), stock=stock, roster=roster)


def parts_named(site: Site, grid: Grid) -> tuple[list[Part | None], list[Part | None]]:
    """Find the sub that each row of `grid` stands for, and the special for each column.

    This is for a grid that was made from an Inkmatch board. Its labels are names of
    parts, and `grid.roster` is the key of the roster to look them up in.

    Return (subs in row order, specials in column order). An item is None if no part is
    found for its label.
    """
    heads = [head for head in rosters.offered(site) if head.key == grid.roster]
    parts = (
        graph_of(site, heads[0].revision_id).roster.parts if heads else {"sub": {}, "special": {}}
    )

    def find(lines: tuple[Line, ...], among: Iterable[Part]) -> list[Part | None]:
        named = {n[:MAX_NAME]: part for part in among for n in (part.name, part.name_ja) if n}
        return [named.get(line.name) for line in lines]

    return find(grid.hands, parts["sub"].values()), find(grid.ranks, parts["special"].values())
