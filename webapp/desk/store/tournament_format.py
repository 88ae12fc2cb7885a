"""Converts tournaments, their changes, slips and plans to and from the JSON that is stored.

The JSON holds outcomes, such as the seats that were drawn, and never random seeds or inputs from
which to compute them again.

JSON that is already stored must stay readable by later versions of the program. So its keys are
written out here instead of taken from the classes' field names, and any new key needs a default.
`tests/desk/format_1.json` is a saved tournament that must always load.
"""

import json
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from webapp.core.errors import InputError
from webapp.desk.tournament.balancing import DraftPlan
from webapp.desk.tournament.state import MovePolicy, Player, Slip, Tournament

FORMAT = 1

Document = dict[str, Any]

_PLAYER_KEYS = ("name", "table", "seat", "locked", "moves", "out")
_SLIP_KEYS = (
    *("entry", "from_table", "from_seat", "to_table", "to_seat"),
    *("reason", "waits", "hands_before", "hands_after", "posts"),
)
_UNDOABLE = ("settings", "players", "buttons")


def dump(document: object) -> str:
    return json.dumps(document, ensure_ascii=False, separators=(",", ":"))


def write_tournament(tournament: Tournament) -> Document:
    return {
        "format": FORMAT,
        "last_entry": tournament.last_entry,
        "settings": {
            "name": tournament.name,
            "seats": tournament.seats,
            "policy": tournament.policy,
        },
        "players": {
            str(entry): dict(zip(_PLAYER_KEYS, player, strict=True))
            for entry, player in tournament.players.items()
        },
        "buttons": {str(table): seat for table, seat in tournament.buttons.items()},
    }


def read_tournament(document: Document) -> Tournament:
    if document["format"] > FORMAT:
        raise InputError("This tournament was saved by a newer version of Inkmatch.")
    settings = document["settings"]
    players = {int(entry): Player(**values) for entry, values in document["players"].items()}
    return Tournament(
        settings["name"],
        settings["seats"],
        MovePolicy(settings["policy"]),
        dict(sorted(players.items())),
        document["last_entry"],
        {int(table): seat for table, seat in document["buttons"].items()},
    )


def differences(before: Tournament, after: Tournament) -> Document:
    """Return the settings, players and dealer buttons that differ between two tournament states.

    The result is {section: {key: [old, new]}}, with the sections and keys of the tournament's
    stored JSON. For example, one section holds the players, keyed by entry number. A value that
    only one of the two states has is None for the other.
    """

    def changed_part(one: Tournament, other: Tournament) -> Document:
        players = {e: player for e, player in one.players.items() if other.players.get(e) != player}
        return write_tournament(replace(one, players=players))

    was, now = changed_part(before, after), changed_part(after, before)
    return {
        section: {
            key: [old.get(key), new.get(key)] for key in old | new if old.get(key) != new.get(key)
        }
        for section in _UNDOABLE
        for old, new in [(was[section], now[section])]
    }


def busts_in(step: Document) -> dict[int, int]:
    """Return {entry number: bust order} for the busted players that a history step changed.

    These are the players whose records `step` changed, and who are out of the tournament
    after it. Bust order is a number that is higher for a player who went out later. `step`
    is the stored record of changes, as {section: {key: [old, new]}}.
    """
    players = step.get("players", {})
    return {int(entry): new["out"] for entry, (_, new) in players.items() if new and new["out"]}


def replay(tournament: Tournament, steps: Iterable[Document], *, backwards: bool) -> Tournament:
    """Return the tournament with each history step's changes applied, or reverted if `backwards`.

    Each step is a stored record of changes, as {section: {key: [old, new]}}. The steps are taken in
    the order given, even when reverting.
    """
    document = write_tournament(tournament)
    for step in steps:
        for section, changed in step.items():
            for key, (old, new) in changed.items():
                if (value := old if backwards else new) is None:
                    del document[section][key]
                else:
                    document[section][key] = value
    return read_tournament(document)


def write_slips(slips: Iterable[Slip]) -> list[Document]:
    return [dict(zip(_SLIP_KEYS, slip, strict=True)) for slip in slips]


def read_slips(documents: list[Document]) -> tuple[Slip, ...]:
    return tuple(Slip(**values) for values in documents)


def write_draft(draft: DraftPlan) -> Document:
    return {
        "sizes": draft.sizes,
        "blinds": draft.blinds,
        "slips": write_slips(draft.slips),
        "answers": draft.answers,
    }


def read_draft(document: Document) -> DraftPlan:
    answers = document.get("answers") or document["blinds"]
    return DraftPlan(
        {int(table): size for table, size in document["sizes"].items()},
        {int(table): (small, big) for table, (small, big) in document["blinds"].items()},
        read_slips(document["slips"]),
        {int(table): (small, big) for table, (small, big) in answers.items()},
    )
