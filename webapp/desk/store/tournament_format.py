"""Converts tournaments, history steps, slips and plans to and from JSON for storage.

The JSON holds the results of random choices, such as who got which seat. It never holds
a random seed from which they would have to be computed again.

Later versions of the program must be able to read JSON that is already stored. So the
JSON keys are spelled out in this module, not derived from the classes' field names.
Any key that you add needs a default value. `tests/desk/format_1.json` is a saved
tournament that must always load.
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

    The result is {section: {key: [old, new]}}. The sections are "settings", "players" and
    "buttons". Their keys are setting names, entry numbers and table numbers respectively.
    For example, going from 9 seats per table to 8 gives {"seats": [9, 8]} under "settings".

    `old` is None for something that was added, and `new` for something that was removed.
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
    """Return {entry number: `Player.out`} for the busted players in one history step.

    `step` holds the step's changes, as returned by `differences`. A player is included if
    the step changed anything about them and they are out of the tournament afterwards.
    `Player.out` gives the order of busting: it is higher for a player who busted later.
    """
    players = step.get("players", {})
    return {int(entry): new["out"] for entry, (_, new) in players.items() if new and new["out"]}


def replay(tournament: Tournament, steps: Iterable[Document], *, backwards: bool) -> Tournament:
    """Return a copy of the tournament with `steps` applied, or undone if `backwards`.

    Each step holds the changes made by one action, as returned by `differences`. The steps
    are always processed in the order given. So to undo several, pass the newest first.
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
