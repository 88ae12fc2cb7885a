"""The forms of the tournament desk: setup, busts, late entries, balancing and history.

Some fields are needed only in certain situations. They are declared as hidden, and a Flask view
makes one visible by calling this module's `offer` function.
"""

import re
from collections.abc import Callable, Iterable
from enum import StrEnum, auto
from typing import Any

from flask import request
from wtforms import Field, FileField

from webapp.core.errors import N_, InputError
from webapp.core.spelling import read_whole, tidy
from webapp.desk.tournament.state import MAX_NAME, SEAT_COUNTS, MovePolicy, Seat
from webapp.web.fields import Choice, Number, Several, Text, Tick
from webapp.web.forms import Form

MAX_BUSTS = 20  # in one request

_REOPEN = N_("Reopen the tournament")
_ACTION, _ENTRY, _STEP = N_("Button pressed"), N_("Entry number"), N_("Step of the history")


class PlanAction(StrEnum):
    BEGIN = auto()
    BLINDS = auto()
    ASK_AGAIN = "ask-again"
    AMEND = auto()
    DISCARD = auto()
    APPLY = auto()


class PlayerAction(StrEnum):
    LOCK = auto()
    UNLOCK = auto()
    MOVE = auto()
    RETURN = auto()
    SWAP = auto()
    RENAME = auto()
    REMOVE = auto()


class SettingsAction(StrEnum):
    SAVE = auto()
    REPLACE_LINKS = "replace-links"
    DELETE = auto()


class SeatChoice(Choice):
    """A form field for choosing a seat at a poker table.

    The text "3-5" means seat 5 at table 3, and is read as (3, 5). Where the field is
    optional, as for a player who enters late, leaving it blank asks for a random seat.
    """

    def read(self, text: str) -> Seat:
        if found := re.fullmatch(r"([0-9]{1,6})-([0-9]{1,2})", text):
            return int(found[1]), int(found[2])
        raise self.refusal(N_("Choose a seat."))


def offer(field: Field, value: object = None) -> None:
    """Show a form field that was declared as hidden.

    The field is filled with `value`, unless the request already submitted a value for it.
    """
    field.flags.hidden = False
    field.data = field.data if field.raw_data else value


def _needed(when: Callable[[Any], bool]) -> list[Callable[[Any, Any], None]]:
    """Return validators that require a field whenever `when(form)` is true."""

    def check(form: Form, field: Number | Choice) -> None:
        if field.data is None and not field.errors and when(form):
            raise field.refusal(N_("“%(label)s” must not be empty."))

    return [check]


class DeskQuery(Form):
    q = Text(N_("Find a name or a table number"), filters=[lambda text: tidy(text)[: MAX_NAME * 2]])
    page = Number(N_("Page number"))
    table = Number(N_("Table number"))
    up_to = Number(_STEP)
    undo_to = Number(_STEP)
    change = Number(_ENTRY)
    done = Text(_ACTION)


class RedrawForm(Form):
    seats = Choice(N_("Seats per table"), SEAT_COUNTS, default=9, required=True)
    last = Number(_STEP, hidden=True, required=True)


class StartForm(Form):
    names = Text(N_("Players, one on each line"))
    file = FileField(N_("Or upload a list"))
    encoding = Text(N_("Encoding"))
    held = Text(N_("Or upload a list"))  # the previewed file in Base64, to be read again
    again = Tick(N_("Read it again"))
    offered = Several(N_("Check the list"))
    repeats_seen = Tick(N_("Check the list"))
    name = Text(N_("Name of the tournament"))
    seats = Choice(N_("Seats per table"), SEAT_COUNTS, default=9, required=True)
    policy = Choice(N_("How players are moved"), MovePolicy, default=MovePolicy.TDA, hidden=True)


class TournamentForm(Form):
    do = Choice(_ACTION, SettingsAction, hidden=True, required=True)
    name = Text(N_("Name of the tournament"))
    policy = Choice(N_("How players are moved"), MovePolicy, hidden=True)
    # The values that the page showed, so that saving one setting does not revert the other.
    shown_name = Text(N_("Name of the tournament"), default=None, hidden=True)
    shown_policy = Text(N_("How players are moved"), default=None, hidden=True)

    def changes(self) -> tuple[str | None, str | None]:
        """Return the tournament's new name, and its new method for balancing tables.

        Each is None if the director left that field as the page showed it.
        """
        name, policy = self.name.data, self.policy.data
        return (
            None if name == self.shown_name.data else name,
            None if policy == self.shown_policy.data else policy,
        )


class BustsForm(Form):
    """The form that reports which players have gone out of a poker tournament.

    Its one field holds their entry numbers, separated by spaces, in the order that they went out.
    """

    entries = Text(_ENTRY, hidden=True, filters=[str.split])

    def numbers(self) -> list[int]:
        if len(self.entries.data) > MAX_BUSTS or None in map(read_whole, self.entries.data):
            raise InputError("Give up to %(limit)s entry numbers.", limit=MAX_BUSTS)
        return [read_whole(text) or 0 for text in self.entries.data]


class TapForm(Form):
    undo = Number(_STEP, hidden=True)
    redo = Number(_STEP, hidden=True)
    _no_step = _needed(lambda form: form.undo.data is None and form.redo.data is None)
    bust = Number(_ENTRY, hidden=True, validators=_no_step)


class HistoryForm(Form):
    last = Number(_STEP, hidden=True, required=True)
    back_to = Number(_STEP, hidden=True, required=True)


class LateEntryForm(Form):
    name = Text(N_("Player’s name"))
    namesake = Tick(N_("Add another entry with this name"))
    reopen = Tick(_REOPEN)
    seat = SeatChoice(N_("New seat"), (), hidden=True)


class PlayerForm(Form):
    do = Choice(_ACTION, PlayerAction, hidden=True, required=True)
    name = Text(N_("Player’s name"))
    _to_move = _needed(lambda form: form.do.data == PlayerAction.MOVE)
    seat = SeatChoice(N_("New seat"), (), hidden=True, validators=_to_move)
    reopen = Tick(_REOPEN)
    _to_swap = _needed(lambda form: form.do.data == PlayerAction.SWAP)
    other = Number(N_("Who really went out"), hidden=True, validators=_to_swap)
    last = Number(_STEP, hidden=True, validators=_to_swap)


class BalanceForm(Form):
    do = Choice(_ACTION, PlanAction, hidden=True, required=True)
    _once_begun = _needed(lambda form: form.do.data not in (None, PlanAction.BEGIN))
    plan = Number(N_("Balancing plan"), hidden=True, validators=_once_begun)
    _to_amend = _needed(lambda form: form.do.data == PlanAction.AMEND)
    change = Number(_ENTRY, hidden=True, validators=_to_amend)
    entry = Number(N_("Who moves"), hidden=True, validators=_to_amend)
    seat = SeatChoice(N_("New seat"), (), hidden=True, validators=_to_amend)

    def blinds(self, tables: Iterable[int]) -> dict[int, tuple[Field, Field]]:
        """Return the form fields in which the director enters the seats of each table's blinds.

        `tables` holds poker table numbers. The result maps each number to (small blind field,
        big blind field). Fields that the form does not have yet are added to it.
        """
        small, big = N_("Small blind"), N_("Big blind’s seat")
        return {n: (self._add(f"small-{n}", small), self._add(f"big-{n}", big)) for n in tables}

    def _add(self, name: str, label: str) -> Field:
        if name not in self:
            self._fields[name] = Number(label, hidden=True, name=name, _form=self)
            self[name].process(request.form)
        return self[name]
