"""Plugs the Run feature into the code that all games share.

`Runs` adapts the games that are part of a Run. `RunOffers` shows links that invite
players to start a Run.
"""

from dataclasses import dataclass
from typing import Any

from webapp.db.database import Connection
from webapp.game.ideas import Mistake, first_mistake
from webapp.game.rules import Move
from webapp.game.view import Conditions
from webapp.play.games.feature import Feature, Panel, ShownGame
from webapp.play.games.store import StoredGame
from webapp.play.ladder.levels import MAIN_LINE
from webapp.play.run import service, views
from webapp.play.run.store import Run, RunBoard
from webapp.site.installation import Site
from webapp.site.visitor import Visitor


@dataclass(frozen=True, kw_only=True)
class RunPanel(Panel):
    """The data that the game page shows when its board is part of a Run.

    `earlier_best` is the most boards that the player solved in any one earlier Run.
    `mistake` names the pair that put this board's target out of reach. It is None
    during play, or if no such pair was found.
    """

    run: Run
    board: RunBoard
    earlier_best: int  # the personal best from before this Run
    mistake: Mistake | None  # once the board has ended short of its target


class Runs(Feature):
    """The hooks that adapt a game to being one board of a Run.

    They turn off undo and hints, record whether the board was solved, and add the Run's progress to
    the game's page and JSON.
    """

    def takes_part(self, stored: StoredGame) -> bool:
        return service.run_id_of(stored) is not None

    def conditions(self, site: Site, stored: StoredGame, conditions: Conditions) -> Conditions:
        return conditions._replace(undo=False, hints=False, final=True)

    def before_move(self, site: Site, visitor: Visitor, stored: StoredGame, move: Move) -> Move:
        service.check_not_over(_run_and_board(site, visitor, stored)[0])
        return move

    def record(self, connection: Connection, before: StoredGame, after: StoredGame) -> None:
        service.record(connection, after)

    def panel(self, site: Site, visitor: Visitor, stored: StoredGame, shown: ShownGame) -> Panel:
        run, board = _run_and_board(site, visitor, stored)
        return RunPanel(
            locked=board != run.in_play,
            run=run,
            board=board,
            earlier_best=service.best_before(site, run),
            mistake=_mistake(stored),
        )

    def json_fields(
        self, site: Site, visitor: Visitor, stored: StoredGame, shown: ShownGame
    ) -> dict[str, Any]:
        (run, board), mistake = _run_and_board(site, visitor, stored), _mistake(stored)
        return {
            "run": {"id": run.id, "board": board.number, "solved": run.solved, "lives": run.lives},
            "mistake": mistake and {"positions": mistake.pair, "idea": mistake.idea},
        }


def _run_and_board(site: Site, visitor: Visitor, stored: StoredGame) -> tuple[Run, RunBoard]:
    run = service.load(site, visitor, service.run_id_of(stored) or "")
    return run, next(board for board in run.boards if board.game_id == stored.id)


def _mistake(stored: StoredGame) -> Mistake | None:
    """Return the player's first mistake: taking a pair that put the target out of reach.

    Return None while the game is in progress, since the answer would be a hint. Also
    return None if there was no mistake, or if the solver cannot explain the mistake.
    """
    return first_mistake(stored.game) if stored.game.over else None


class RunOffers(Feature):
    """The hooks that show links inviting the player to start a Run.

    The links appear in places such as the menu, and below the results of some games.
    """

    def takes_part(self, stored: StoredGame) -> bool:
        """Return whether this game's page should invite the player to start a Run.

        The game must be over, with its target reached. It must also be one of these:

        - A face-up game outside the ladder.
        - The ladder's last face-up level, or its final level. Optional chapters are ignored.

        There is no invitation if the game belongs to a series or uses a draft roster.
        """
        game = stored.game
        if stored.series or stored.of_draft or not game.over or game.score < game.board.target:
            return False
        return stored.level in _OFFERED_AFTER if stored.level else game.rules.face_up

    def page_data(self, site: Site, visitor: Visitor, slot: str) -> object:
        return None if slot == "menu_link" else service.history_of(site, visitor)


_OFFERED_AFTER = max(level.number for level in MAIN_LINE if level.idea), MAIN_LINE[-1].number

run = Runs(views.blueprint, views.api, slots="play/run/slots.html")
run_offers = RunOffers(slots="play/run/offer_slots.html")
