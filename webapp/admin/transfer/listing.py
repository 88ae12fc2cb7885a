"""A weapon list as it was read from a file, and the notes and errors that an import reports."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto

from webapp.core.errors import InputError
from webapp.game.roster import Card, Part, Slot, Weapon
from webapp.game.words import Words
from webapp.sheets.table import Remark, spans


@dataclass(eq=False)
class Entry:
    """One row of an imported weapon list.

    `values` maps a field name to the text of the row's cell. For example, "name" gives the
    weapon's name, and "sub_ja" gives its sub's Japanese name. If the file has no column
    for a field, `values` has no such key.
    """

    row: int
    values: dict[str, str]
    own: Weapon | None = None  # the weapon that it was matched to in the roster being changed
    known: Card | None = None  # the weapon of that name in any roster

    def cell(self, field: str) -> str:
        return self.values.get(field, "")

    @property
    def name(self) -> str:
        return self.values["name"]


class Remedy(StrEnum):
    """The types of fix that can be suggested for a problem in an imported weapon list.

    - `SAME`: say which known weapon or part a name in the file means.
    - `MAIN`: say which main a new weapon has.
    - `RENAME`: give one of the roster's parts a new name.

    Each can be applied by an option of the import command, or on the import's preview page.
    """

    SAME = auto()  # a name in the file, and what it stands for
    MAIN = auto()  # a new weapon, and its main
    RENAME = auto()  # a part of the roster, and its new name


@dataclass(frozen=True)
class Note(Remark):
    """A message for the admin about an imported weapon list, perhaps with a suggested fix.

    `row` is the number of the row concerned, if any. `doubt` is true if the message is a
    warning.

    `remedy` is the type of fix, and `suggestion` holds the two names that the fix needs.
    For example, `Remedy.SAME` with ("Sprinkelr", "Sprinkler") suggests reading the first
    name as the second.
    """

    row: int | None = None
    doubt: bool = False
    suggestion: tuple[str, str] | None = None
    remedy: Remedy = Remedy.SAME


@dataclass(frozen=True)
class RosterExtras:
    """Everything in a roster's JSON export other than its list of weapons.

    That is the roster's English and Japanese name, its parts, its pictures, any points that an
    admin has set for a kind of pair, and its own terms for weapon, main, sub and special.
    """

    name: str
    name_ja: str
    parts: Mapping[Slot, Sequence[Part]]
    fixed_points: Mapping[str, int]
    pictures: Mapping[str, bytes]  # by digest
    words: Words | None  # None in an export from before there were words and card pictures
    card_pictures: Mapping[str, str]  # digests, by the keys that the file gives its cards


@dataclass(frozen=True)
class Listing:
    """The validated rows of an imported weapon list, before they are merged into a roster."""

    entries: Sequence[Entry]
    titles: Mapping[str, str] = field(default_factory=dict)  # by field, its column in the file
    is_json: bool = False  # it has entries where a spreadsheet has rows
    notes: Sequence[Note] = ()
    rules: RosterExtras | None = None

    def blank(self, rows: Sequence[int], field: str) -> InputError:
        """Build one error for all the rows of an imported list that leave a required column empty.

        `rows` holds their row numbers, and `field` says what the column is for, such as "name". The
        error is returned, not raised.
        """
        cause = InputError(
            "This must not be empty. Fill it in, or choose another column.", field=field
        )
        error = self.fault(spans(rows), cause)
        error.field = "columns"
        return error

    def fault(self, row: int | str, cause: InputError) -> InputError:
        """Return a new error that puts a row and a column in front of the message of `cause`.

        For example: "Row 4, column Sub: …". `row` is a row number, or text that lists several.
        `cause.field` selects the column. If it is not set, the column of weapon names is used.
        """
        column = self.titles.get(cause.field or "name", cause.field)
        if self.is_json:
            return InputError(
                "Entry %(row)s, field %(column)s: %(cause)s", row=row, column=column, cause=cause
            )
        return InputError(
            "Row %(row)s, column %(column)s: %(cause)s", row=row, column=column, cause=cause
        )


class Faults(InputError):
    """One error that reports many faulty rows of an imported weapon list.

    The admin can then fix those rows in one go. `faults` holds the first 20 errors, and `more` is
    the number of further ones.
    """

    SHOWN = 20

    def __init__(self, faults: Sequence[InputError]) -> None:
        field = "columns" if any(fault.field == "columns" for fault in faults) else None
        super().__init__(faults[0].template, field=field, **faults[0].values)
        self.faults = faults[: self.SHOWN]
        self.more = len(faults) - len(self.faults)

    def __str__(self) -> str:
        more = [f"And {self.more} more."] if self.more else []
        return "\n".join([*map(str, self.faults), *more])
