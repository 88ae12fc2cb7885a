"""Lets an admin test a roster's draft before publishing it.

The admin can see statistics from simulated games, get suggestions for the bonus points
of rare parts, and play a game with the draft's cards.
"""

from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from math import log2

from webapp.admin.drafts.impact import usual_size
from webapp.admin.drafts.seen import Fields, fingerprint
from webapp.admin.drafts.service import Workspace, run_once
from webapp.admin.editing.service import Editor
from webapp.admin.tuning import store
from webapp.admin.tuning.playtest import Playtest, Shift, playtest, shifts
from webapp.core.errors import N_
from webapp.db.database import Connection
from webapp.game.graph import RosterGraph
from webapp.game.roster import Part, Roster, Slot
from webapp.game.rules import Game, Mode, rules_of
from webapp.play.games import service as games
from webapp.play.games.store import StoredGame
from webapp.site.errors import Conflict
from webapp.site.installation import Site
from webapp.site.visitor import Visitor

STRENGTHS = {5: N_("Gentle"), 10: N_("Usual"), 20: N_("Strong")}
USUAL_STRENGTH = 10  # as in the formula for a kind


@dataclass(frozen=True)
class Suggestion:
    slot: Slot
    part: Part
    carriers: int
    bonus: int

    @property
    def part_id(self) -> str:
        return f"{self.slot}:{self.part.key}"


def suggest_bonuses(graph: RosterGraph, strength: int) -> list[Suggestion]:
    """Suggest a bonus for each part, with larger bonuses for rarer parts.

    A bonus is the extra points that a pair scores when both cards have that part. In each
    slot, the commonest part gets 0. A part that is half as common gets `strength` points,
    one that is a quarter as common gets `2 * strength`, and so on.

    The list is grouped by slot, with the rarest parts first. Parts that are on fewer than
    two cards are left out, since no pair can share them.
    """
    suggestions = []
    for slot, parts in graph.roster.parts.items():
        carriers = {key: len(graph.groups.get((slot, key), ())) for key in parts}
        most = max(carriers.values(), default=0)
        suggestions += [
            Suggestion(slot, parts[key], count, round(strength * log2(most / count)))
            for key, count in sorted(carriers.items(), key=lambda item: item[1])
            if count > 1
        ]
    return suggestions


@dataclass(frozen=True)
class BeforeAndAfter:
    before: Playtest | None  # None where there is nothing to compare with
    after: Playtest

    @property
    def shifts(self) -> list[Shift]:
        return shifts(self.before, self.after) if self.before else []


@dataclass(frozen=True)
class Proposal:
    """Suggested bonuses for a draft's parts, and the roster that would result from using them.

    A part's bonus is the extra points that a pair scores for sharing that part.
    """

    suggestions: list[Suggestion]
    roster: Roster

    @cached_property
    def graph(self) -> RosterGraph:
        return RosterGraph(self.roster)

    @property
    def changes(self) -> list[Suggestion]:
        return [each for each in self.suggestions if each.bonus != each.part.bonus]

    @property
    def shown(self) -> Fields:
        """Return the bonus changes that the admin's page shows for this proposal.

        The result is `{"bonuses": [(part id, current bonus, suggested bonus), ...]}`. The page
        puts a fingerprint of it in its form (see `Seen`). That lets `accept` notice if the
        suggestions changed after the page was shown.
        """
        return {"bonuses": [(each.part_id, each.part.bonus, each.bonus) for each in self.changes]}


@dataclass(frozen=True)
class _Known:
    """A `RosterGraph` with a name, so that it can be used as a cache key.

    Only `name` is hashed and compared, so different graphs must have different names. A
    revision's id is a suitable name.
    """

    name: str
    graph: RosterGraph = field(compare=False)


def compare_draft(workspace: Workspace) -> BeforeAndAfter | None:
    """Simulate games with a roster's published revision and with its draft, to compare them.

    The result has the published revision's statistics in `before`, and the draft's in
    `after`. Return None if no board can be dealt from the draft.

    If `workspace` has no draft, the published revision takes the draft's place, and
    `before` is None.
    """
    published = _Known(workspace.head.revision_id, workspace.published)
    draft = _Known(workspace.version, workspace.graph)
    return _compare(published if workspace.has_draft else None, draft)


def propose(workspace: Workspace, strength: int) -> Proposal:
    suggestions = suggest_bonuses(workspace.graph, strength)
    return Proposal(suggestions, _with_bonuses(workspace.roster, suggestions))


def compare_proposal(workspace: Workspace, proposal: Proposal) -> BeforeAndAfter | None:
    proposed = _Known(f"{workspace.version} {fingerprint(proposal.shown)}", proposal.graph)
    return _compare(_Known(workspace.version, workspace.graph), proposed)


def accept(editor: Editor, strength: int) -> None:
    """Apply the suggested bonuses for rare parts to the draft that `editor` is editing.

    A part's bonus is added to the points of every pair that shares the part, and rarer parts get
    more. `strength` sets the scale: it is the bonus for a part that is half as common as the
    commonest part of its slot.

    Raise `Conflict` if the roster has changed so that the suggestions differ from those that the
    admin saw.
    """

    def change(workspace: Workspace) -> Roster:
        proposal = propose(workspace, strength)
        if proposal.changes and editor.seen.moved(proposal.shown):
            raise Conflict(
                "Someone changed the roster, so the suggestion has changed too. "
                "Check it and apply it again."
            )
        return proposal.roster

    editor.edit(change)


def play_draft(
    site: Site,
    visitor: Visitor,
    workspace: Workspace,
    idempotency_key: str,
    mode: Mode,
    cards: int | None,
) -> str:
    """Start a practice game in which an admin tries out a roster's draft, and return its id.

    `workspace` holds the draft. Raise `Conflict` if it has none. The game uses the default
    options of `mode`. `cards` is the number of cards to deal, or None to have it chosen
    automatically. A repeated call with the same `idempotency_key` returns the first game's
    id and starts no new game.
    """
    if not workspace.has_draft:
        raise Conflict("There is no draft to play: it has been published or discarded.")
    usual = games.usual_options(mode)
    rules = rules_of(mode, swaps=usual["swaps"])
    game = Game(games.deal_board(workspace.graph, rules, cards, usual["opening"]), rules)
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

    return run_once(site, idempotency_key, work)


def _compare(before: _Known | None, after: _Known) -> BeforeAndAfter | None:
    size = usual_size(after.graph)
    if not (size and (tested := _playtest(after, size))):
        return None
    return BeforeAndAfter(_playtest(before, size) if before else None, tested)


@lru_cache(maxsize=8)
def _playtest(known: _Known, size: int) -> Playtest | None:
    return playtest(known.graph, size)


def _with_bonuses(roster: Roster, suggestions: list[Suggestion]) -> Roster:
    parts = {slot: dict(by_key) for slot, by_key in roster.parts.items()}
    for each in suggestions:
        parts[each.slot][each.part.key] = replace(each.part, bonus=each.bonus)
    return replace(roster, parts=parts)
