"""Merges a weapon list into a roster: all of it or, if any row is faulty, none of it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto

from webapp.admin.drafts.differences import Differences
from webapp.admin.editing.checks import KEY, check_size, checked_name, new_key
from webapp.admin.editing.names import NameIndex, splatoon_class
from webapp.admin.editing.parts import with_distinct_looks
from webapp.admin.editing.weapons import may_be_own_main
from webapp.admin.transfer import edited_rows
from webapp.admin.transfer.edited_rows import Evidence, Language, settle_parts
from webapp.admin.transfer.identifying import closest_first, identify, is_renamed, suggest_mains
from webapp.admin.transfer.listing import Entry, Faults, Listing, Note
from webapp.admin.transfer.lists.layout import Corrections, ListLayout
from webapp.admin.transfer.part_book import PartBook
from webapp.core.errors import N_, InputError
from webapp.core.spelling import fold
from webapp.game.roster import SLOTS, Roster, Weapon
from webapp.game.words import Words

_MAIN_KEPT = N_("Weapons that keep the main they have in this roster (%(count)s): %(names)s")
_MAIN_KNOWN = N_("Main taken from a known weapon of that name (%(count)s): %(names)s")
_MAIN_OWN = N_("Not known, so each is its own main (%(count)s): %(names)s")
_NAMES_SHOWN = 8


class TitlesAs(StrEnum):
    """What an import does with the column titles of the imported weapon list.

    Suppose that the sub column has the title "Gadget". With `WORDS`, the roster will call
    a sub a "Gadget" from then on. With `COLUMNS`, the titles only tell the import which
    column is which, and the roster keeps its own terms.
    """

    WORDS = auto()
    COLUMNS = auto()  # and no more: the roster keeps its words


@dataclass(frozen=True)
class Options(Corrections):
    """An admin's choices for importing a file of weapons into a roster.

    They say how to read the file, how to correct names in it, and whether to retire the weapons
    that it does not list.
    """

    retire_missing: bool = False
    same: Mapping[str, str] = field(default_factory=dict)  # a name in the file: what it stands for
    titles_as: TitlesAs | None = None
    mains: Mapping[str, str] = field(default_factory=dict)  # a new weapon: its main
    renames: Mapping[str, str] = field(default_factory=dict)  # a part: its new name
    trust: Language | None = None  # where a part's English and Japanese cells disagree


@dataclass(frozen=True)
class Report:
    """The outcome of importing a weapon list into a roster, or of previewing that import.

    It holds the resulting roster, the changes, and any warnings. `questions` lists the
    contradictory rows that the admin must settle. If the import failed, `error` says why,
    and the other fields may be incomplete.
    """

    roster: Roster  # after the import
    layout: ListLayout | None = None
    error: InputError | None = None
    rows: int = 0
    notes: Sequence[Note] = ()
    conflicts: Sequence[Note] = ()  # rows whose English and Japanese cells disagree
    questions: Sequence[Note] = ()  # those where only a person can say which is right
    choices: Mapping[str, str] = field(default_factory=dict)  # the next import's `Evidence.earlier`
    missing: Sequence[Weapon] = ()  # in play, and not in the list
    changes: Differences | None = None  # None while there is an error or a question
    offer: Words | None = None  # the list's titles as the roster's words
    titles_as: TitlesAs = TitlesAs.COLUMNS
    playable: bool = True
    overwritten: Differences | None = None  # edits in an open draft
    revision: int | None = None  # None if nothing was published


def merge(
    roster: Roster, listing: Listing, known: Sequence[Roster], options: Options, evidence: Evidence
) -> Report:
    """Import a weapon list into a roster, and return a report that holds the new roster.

    Each weapon in `listing` is added, or updated if the roster already has it. `known`
    holds other rosters, which supply details that the list leaves out, such as a weapon's
    main. `options` holds the admin's choices for this import.

    A row can contradict itself, for example by naming one sub in English and another in
    Japanese. `evidence` holds records of earlier imports and revisions, which help to
    decide which part was meant.

    Raise `InputError` if the list cannot be imported. Errors in individual rows are raised
    together as one `Faults`, which is a subclass of `InputError`.
    """
    same = {fold(typed): checked_name(meant, "same") for typed, meant in options.same.items()}
    mains = {fold(name): checked_name(main, "main") for name, main in options.mains.items()}
    typed = [_corrected(entry, same, mains) for entry in listing.entries]
    entries = [Entry(entry.row, dict(entry.values)) for entry in typed]  # these get rewritten
    roster = edited_rows.with_renames(roster, options.renames)
    known = closest_first(known, entries)
    notes = identify(roster, entries, known)
    offers, conflicts, questions = list[Note](), list[Note](), list[Note]()
    if not listing.rules:  # a JSON export says everything outright
        offers = edited_rows.suggest_renames(roster, entries)
        offers += suggest_mains([roster, *known], entries)
        conflicts, questions = settle_parts(roster, entries, known, evidence, options.trust)
        notes += [note for note in conflicts if note.doubt]
        notes += edited_rows.settle_copies(roster, entries, listing)
    merger = _Merger(roster, listing, known)
    for entry in entries:
        merger.take(entry)
    merged = merger.finish(options.retire_missing)
    # Reading a new kit or a new name as the old one would undo the edit, or overwrite a weapon.
    explained = {name for note in offers for name in note.suggestion or ()}
    notes = [
        n for n in (*notes, *merger.notes) if not (n.suggestion and n.suggestion[0] in explained)
    ]
    notes = sorted([*listing.notes, *offers, *notes], key=lambda n: (not n.doubt, n.row or 0))
    listed = {entry.own.key for entry in entries if entry.own}
    missing = [card.weapon for key, card in roster.cards.items() if key not in listed]
    choices = {} if listing.rules else edited_rows.choices_made(merged, typed, entries)
    return Report(merged, None, None, len(entries), notes, conflicts, questions, choices, missing)


def _corrected(entry: Entry, same: Mapping[str, str], mains: Mapping[str, str]) -> Entry:
    """Return a copy of one row of a weapon list, with the admin's corrections applied.

    `same` maps a misspelt name of a weapon or part to the right name. `mains` maps a
    weapon's name to the name of the main that the weapon should have.

    The caller must have normalised the keys of both mappings with `spelling.fold`.
    """
    values = dict(entry.values)
    for name in values.keys() & {"name", *SLOTS}:
        values[name] = same.get(fold(values[name]), values[name])
    if main := mains.get(fold(values["name"])):
        values.pop("main_ja", None)
        values["main"] = main
    return Entry(entry.row, values)


class _Merger:
    def __init__(self, roster: Roster, listing: Listing, known: Sequence[Roster]) -> None:
        self.notes: list[Note] = []
        self._own_mains: list[int] = []  # rows
        self._roster, self._listing = roster, listing
        self._weapons = {weapon.key: weapon for weapon in roster.weapons}
        self._books = {slot: PartBook(roster, slot, known) for slot in SLOTS}
        self._classes = {fold(w.weapon_class): w.weapon_class for w in roster.weapons}
        self._taken: dict[str, Entry] = {}  # by key, the row that gave the weapon
        self._keys_by_name: dict[str, str] = {}
        self._main_sources: defaultdict[str, list[str]] = defaultdict(list)
        self._faults: list[InputError] = []
        self._adopted = {
            (slot, key)
            for slot, parts in (listing.rules.parts if listing.rules else {}).items()
            for key in self._books[slot].adopt(parts)
        }

    def take(self, entry: Entry) -> None:
        """Import one row of a weapon list, by adding a weapon or updating an existing one.

        `entry.values` holds the row's values. `entry.own` is the roster's weapon to update, or
        None if the weapon is new.
        """
        values = entry.values
        model = entry.own or (entry.known.weapon if entry.known else None)
        as_written = model is None or is_renamed(entry) or self._listing.rules
        name = entry.name if as_written or model is None else model.name
        name_ja = values.get("name_ja", model.name_ja if model else "")
        if model and fold(name_ja) == fold(model.name_ja) and not self._listing.rules:
            name_ja = model.name_ja
        key = self._key(entry, name)
        weapon = Weapon(
            key,
            name,
            self._main(entry, name, name_ja, repeated=key in self._taken),
            self._books["sub"].key_for(entry.row, values["sub"], values.get("sub_ja")),
            self._books["special"].key_for(entry.row, values["special"], values.get("special_ja")),
            name_ja,
            self._class(values.get("class"), model),
            entry.own.reskin_of if entry.own else "",
            retired=bool(values.get("retired")),
            picture=values.get("picture", entry.own.picture if entry.own else ""),
        )
        if key in self._taken:
            self._repeat(entry, weapon)
        else:
            self._weapons[key], self._taken[key] = weapon, entry
            self._keys_by_name[fold(name)] = key

    def _key(self, entry: Entry, name: str) -> str:
        if key := self._keys_by_name.get(fold(name)):
            return key
        if entry.own:
            return entry.own.key
        key = entry.cell("key").lower()
        if not KEY.fullmatch(key):
            key = entry.known.weapon.key if entry.known else ""
        return key if key and key not in self._weapons else new_key(name, self._weapons)

    def _main(self, entry: Entry, name: str, name_ja: str, *, repeated: bool) -> str:
        book = self._books["main"]
        if main := entry.values.get("main"):
            return book.key_for(entry.row, main, entry.values.get("main_ja"))
        if entry.own:
            source, key = _MAIN_KEPT, entry.own.main
        elif entry.known:
            part = entry.known.main
            source, key = _MAIN_KNOWN, book.key_for(entry.row, part.name, part.name_ja, typed=False)
        else:
            source, key = _MAIN_OWN, book.key_for(entry.row, name, name_ja, typed=False)
            self._own_mains.append(entry.row)
        if not repeated:
            self._main_sources[source].append(entry.name)
        return key

    def _class(self, text: str | None, model: Weapon | None) -> str:
        usual = model.weapon_class if model else ""
        if text is None or fold(text) == fold(usual):
            return usual
        if self._listing.rules:
            return text
        return self._classes.setdefault(fold(text), splatoon_class(text) or text)

    def _repeat(self, entry: Entry, weapon: Weapon) -> None:
        first = self._taken[weapon.key].row
        if weapon.kit == self._weapons[weapon.key].kit:
            template = N_("“%(name)s” is a duplicate of number %(first)s and was left out.")
            if not self._listing.is_json:
                template = N_("“%(name)s” is a duplicate of row %(first)s and was left out.")
            self.notes.append(Note(template, {"name": entry.name, "first": first}, entry.row, True))
            return
        template = N_("“%(name)s” is a duplicate of number %(first)s, but with other parts.")
        if not self._listing.is_json:
            template = N_("“%(name)s” is a duplicate of row %(first)s, but with other parts.")
        cause = InputError(template, field="name", name=entry.name, first=first)
        self._faults.append(self._listing.fault(entry.row, cause))

    def finish(self, retire_missing: bool) -> Roster:
        """Complete the import of a weapon list, and return the resulting roster.

        With `retire_missing`, the roster's weapons that were not in the list are marked as retired.
        If any rows were refused, raise `Faults`, an error that reports them together.
        """
        self._link_replicas()
        if self._faults:
            raise Faults(self._faults)
        for template, names in self._main_sources.items():
            shown = ", ".join(names[:_NAMES_SHOWN]) + (", …" if names[_NAMES_SHOWN:] else "")
            self.notes.append(Note(template, {"count": len(names), "names": shown}))
        for book in self._books.values():
            self.notes += book.finish()
        rules = self._listing.rules
        roster = replace(
            self._roster,
            weapons=tuple(
                replace(weapon, retired=True)
                if retire_missing and key not in self._taken
                else weapon
                for key, weapon in self._weapons.items()
            ),
            parts={slot: book.parts for slot, book in self._books.items()},
            fixed_points=rules.fixed_points if rules else self._roster.fixed_points,
            words=rules.words if rules and rules.words else self._roster.words,
        )
        if self._own_mains and not may_be_own_main(roster):
            raise self._listing.blank(self._own_mains, "main")
        check_size(roster)
        return with_distinct_looks(roster, self._adopted)

    def _link_replicas(self) -> None:
        """Set each imported replica's `reskin_of` field to the key of the weapon that it copies.

        A replica is a copy of a weapon that differs only in its look. This runs after all the rows
        are read, since the original may be listed after its replica. If the original is not in the
        roster, the link is left out and a warning is added.
        """
        names = NameIndex(self._weapons.values())
        keys = {it.cell("key").lower(): key for key, it in reversed(self._taken.items())}
        for key, entry in self._taken.items():
            text = entry.values.get("reskin_of")
            if text is None:
                continue
            found = self._weapons.get(keys.get(text.lower(), text.lower())) or names.loose(text)
            if text and not found:
                template = N_(
                    "The original “%(name)s” is not in the roster, so the link was left out."
                )
                self.notes.append(Note(template, {"name": text}, entry.row, True))
            original = found.key if text and found and found.key != key else ""
            self._weapons[key] = replace(self._weapons[key], reskin_of=original)
