"""Trying a draft out: by simulated players, with suggested bonuses, or on a real board."""

from dataclasses import dataclass, field, replace
from functools import lru_cache

from webapp.admin.drafts.impact import usual_size
from webapp.admin.drafts.seen import Seen, fingerprint
from webapp.admin.drafts.service import Workspace, once
from webapp.admin.editing.service import Editor
from webapp.admin.editing.subjects import Bonuses
from webapp.admin.tuning import store
from webapp.admin.tuning.playtest import Playtest, Shift, playtest, shifts
from webapp.admin.tuning.rarity import Suggestion, suggest_bonuses
from webapp.db.database import Connection
from webapp.game.graph import RosterGraph
from webapp.game.rules import MODES, Game, Mode
from webapp.play.games import service as games
from webapp.play.games.store import StoredGame
from webapp.site.errors import Conflict
from webapp.site.installation import Site
from webapp.site.visitor import Visitor


@dataclass(frozen=True)
class BeforeAndAfter:
    before: Playtest | None  # None where there is nothing to compare with
    after: Playtest

    @property
    def shifts(self) -> list[Shift]:
        return shifts(self.before, self.after) if self.before else []


@dataclass(frozen=True)
class Proposal:
    """The suggested bonuses, and the draft as it would be with them."""

    suggestions: list[Suggestion]
    graph: RosterGraph

    @property
    def changes(self) -> list[Suggestion]:
        return [each for each in self.suggestions if each.bonus != each.part.bonus]

    @property
    def fingerprint(self) -> str:
        return fingerprint([(each.address, each.part.bonus, each.bonus) for each in self.changes])


@dataclass(frozen=True)
class _Known:
    """A graph under a name that changes whenever it does. A draft's is built anew each time."""

    name: str
    graph: RosterGraph = field(compare=False)


def compare_draft(workspace: Workspace) -> BeforeAndAfter | None:
    """None if the draft can deal no board."""
    published = _Known(workspace.head.revision_id, workspace.published)
    draft = _Known(workspace.version, workspace.graph)
    return _compare(published if workspace.has_draft else None, draft)


def propose(workspace: Workspace, strength: int) -> Proposal:
    suggestions = suggest_bonuses(workspace.graph, strength)
    roster = Bonuses().changed(workspace.roster, _bonuses(suggestions))
    return Proposal(suggestions, RosterGraph(roster))


def compare_proposal(workspace: Workspace, proposal: Proposal) -> BeforeAndAfter | None:
    proposed = _Known(f"{workspace.version} {proposal.fingerprint}", proposal.graph)
    return _compare(_Known(workspace.version, workspace.graph), proposed)


def accept(editor: Editor, proposal: Proposal, shown: str) -> None:
    """`shown` is the fingerprint of the proposal that the editor had before them.

    It stands for what they saw: a mark for each bonus would outgrow a form on a large roster.
    """
    if proposal.changes and shown != proposal.fingerprint:
        raise Conflict(
            "Someone changed the roster, so the suggestion has changed too. "
            "Check it and apply it again."
        )
    seen = Seen.of({each.address: each.part.bonus for each in proposal.changes})
    replace(editor, seen=str(seen)).save(Bonuses(), _bonuses(proposal.changes))


def play_draft(
    site: Site, visitor: Visitor, workspace: Workspace, token: str, mode: Mode, cards: int | None
) -> str:
    """The id of a new game, dealt as the pages would deal it once the draft is published."""
    if not workspace.has_draft:
        raise Conflict("There is no draft to play: it has been published or discarded.")
    rules = MODES[mode]
    game = Game(games.deal_board(workspace.graph, rules, cards, mode == Mode.CLASSIC), rules)
    snapshot_id = games.id_for(site, "draft", workspace.version)
    stored = StoredGame(
        games.new_id(),
        visitor.player,
        workspace.key,
        snapshot_id,
        game,
        practice=True,
        of_draft=True,
    )

    def work(connection: Connection) -> str:
        store.keep_snapshot(connection, snapshot_id, workspace.key, workspace.roster, site.now())
        games.insert(site, connection, visitor, stored)
        return stored.id

    return once(site, token, work)


def _compare(before: _Known | None, after: _Known) -> BeforeAndAfter | None:
    size = usual_size(after.graph)
    if not (size and (tested := _playtest(after, size))):
        return None
    return BeforeAndAfter(_playtest(before, size) if before else None, tested)


@lru_cache(maxsize=8)
def _playtest(known: _Known, size: int) -> Playtest | None:
    return playtest(known.graph, size)


def _bonuses(suggestions: list[Suggestion]) -> dict[str, int]:
    return {suggestion.address: suggestion.bonus for suggestion in suggestions}
