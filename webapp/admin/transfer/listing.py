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
    """One row of an imported list, with its cells by field name, such as `name` or `sub_ja`.

    A field for which the file has no column is absent from `values`.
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
    """The types of fix that a message about an imported weapon list can suggest.

    A fix says what a name in the file stands for, gives a new weapon its main, or renames a part.
    Each can be applied by an option of the import command, or on the import's preview page.
    """

    SAME = auto()  # a name in the file, and what it stands for
    MAIN = auto()  # a new weapon, and its main
    RENAME = auto()  # a part of the roster, and its new name


@dataclass(frozen=True)
class Note(Remark):
    """A message for the admin about an imported weapon list, perhaps with a suggested fix.

    It is a warning if `doubt` is true.
    """

    row: int | None = None
    doubt: bool = False
    suggestion: tuple[str, str] | None = None
    remedy: Remedy = Remedy.SAME


@dataclass(frozen=True)
class RosterExtras:
    """The rest of a roster that was exported as JSON, apart from its list of weapons.

    It holds the roster's names, parts, fixed points, pictures and own terms.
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
    """The checked rows of a weapon list, before they are merged into a roster."""

    entries: Sequence[Entry]
    titles: Mapping[str, str] = field(default_factory=dict)  # by field, its column in the file
    is_json: bool = False  # it has entries where a spreadsheet has rows
    notes: Sequence[Note] = ()
    rules: RosterExtras | None = None

    def blank(self, rows: Sequence[int], field: str) -> InputError:
        """Return one error that names all the `rows` in which the required `field` is empty."""
        cause = InputError(
            "This must not be empty. Fill it in, or choose another column.", field=field
        )
        error = self.fault(spans(rows), cause)
        error.field = "columns"
        return error

    def fault(self, row: int | str, cause: InputError) -> InputError:
        """Return an `InputError` that repeats `cause` and says where in the imported file it arose.

        The place is `row`, and the column of the field that `cause` names.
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
    """The error that reports the faulty rows of an imported weapon list together.

    They can then be fixed in one go. It keeps the first `SHOWN` errors, and counts the rest.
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
