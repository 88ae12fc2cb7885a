"""Example grids that a visitor can load into the worlds lab.

Four are fixed deals of card games, such as bridge. Another is made from a newly dealt Inkmatch
board, and another from the cards that a player has not yet seen in one of their games.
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
    """Return an example grid for the worlds lab, made from a new board of the roster `roster`.

    The grid holds what a player could know before the first flip. Subs play the role of hands and
    specials that of ranks, each with its number of cards. `name_of` gives a part's heading. Several
    boards are dealt, and the one with the most possible worlds is used.
    """
    head = rosters.choose(site, roster)
    graph = graph_of(site, head.revision_id)
    size = rosters.nearest_size(graph, DEFAULT_SIZE)
    rng = random.Random(secrets.randbits(128))
    dealt = [Game(deal(graph, size, rng), MODES[Mode.CLASSIC]) for _ in range(BOARDS_DEALT)]
    grids = [grid_of(clues_of(game), graph, head.key, name_of) for game in dealt]
    return max(grids, key=lambda grid: grid.read().worlds().count())


def coached_game(site: Site, visitor: Visitor, game_id: str) -> StoredGame:
    """Load one of the visitor's games, so that the lab can study the cards not yet seen in it.

    Raise `Forbidden` unless the game has the Odds coach switched on, the aid that tells a player
    the chances for unseen cards. Raise `InputError` if every card has been seen.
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
    """Build the worlds lab's input grid from the unseen cards of one of the visitor's games.

    The grid has a row for each sub and a column for each special, and `name_of` gives their labels.
    The game must be using the Odds coach, an aid that tells the player how many unseen cards have
    each sub and special. The grid uses only what the coach knows, so it reveals no unseen card.
    """
    stored = coached_game(site, visitor, game_id)
    graph = graph_of(site, stored.revision_id)
    return grid_of(clues_of(stored.game), graph, stored.roster_key, name_of)


def grid_of(clues: Clues, graph: RosterGraph, roster: str, name_of: Callable[[Part], str]) -> Grid:
    """Build the worlds lab's grid for a game's unseen cards: subs as rows, specials as columns.

    `clues` says how many unseen cards have each sub and each special, which become the
    row and column totals. The grid also records how many weapons could fill each cell.
    `graph` supplies the roster's weapons, and `roster` is that roster's key, which is
    stored in the grid. `name_of` gives the label for a part.
    """

    def lines(tally: Tally) -> tuple[Line, ...]:
        return tuple(Line(name_of(part)[:MAX_NAME], str(count)) for part, count in tally)

    cells = candidates(clues, graph.roster)
    stock = "-".join(".".join(str(len(cell)) for cell in row) for row in cells)
    return Grid(lines(clues.subs), lines(clues.specials), stock=stock, roster=roster)


def parts_named(site: Site, grid: Grid) -> tuple[list[Part | None], list[Part | None]]:
    """Look up the subs and specials that the rows and columns of the lab's `grid` are named after.

    In a grid made from a game's board, each row (hand) stands for a sub and each column (rank) for
    a special. Return (the sub of each row, the special of each column). An item is None if the
    grid's roster has no part of that name.
    """
    heads = [head for head in rosters.offered(site) if head.key == grid.roster]
    parts = (
        graph_of(site, heads[0].revision_id).roster.parts if heads else {"sub": {}, "special": {}}
    )

    def find(lines: tuple[Line, ...], among: Iterable[Part]) -> list[Part | None]:
        named = {n[:MAX_NAME]: part for part in among for n in (part.name, part.name_ja) if n}
        return [named.get(line.name) for line in lines]

    return find(grid.hands, parts["sub"].values()), find(grid.ranks, parts["special"].values())
