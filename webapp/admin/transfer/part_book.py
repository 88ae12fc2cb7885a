"""Matches the part names in an imported weapon list to a roster's parts, adding any new ones.

It also writes warnings for the admin, such as for a new name that looks like a misspelling.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from string import digits

from webapp.admin.editing.checks import KEY, new_key
from webapp.admin.editing.names import NameIndex, spelling_of, spellings
from webapp.admin.transfer.listing import Note
from webapp.core.errors import N_, InputError
from webapp.core.spelling import NearNames, fold, is_japanese, skeleton
from webapp.game.roster import Part, Roster, Slot
from webapp.sheets.table import spans

READ_AS = N_("“%(name)s” was read as “%(known)s”, which differs only in punctuation.")
_KEPT = N_("“%(name)s” is “%(other)s” in Japanese here, but “%(kept)s” was kept.")
_MUCH_LIKE = N_("“%(name)s” is a new part, but it is much like “%(known)s”.")


class PartBook:
    """A working copy of a roster's mains, subs or specials, used while a weapon list is imported.

    It finds the part that each name in the list refers to, and adds a new part if there is none.
    """

    def __init__(self, roster: Roster, slot: Slot, known: Sequence[Roster]) -> None:
        self.parts = dict(roster.parts[slot])
        self._had = roster.parts[slot]
        self._names = NameIndex(self.parts.values())
        self._known_parts = [part for other in known for part in other.parts[slot].values()]
        self._known = NameIndex(self._known_parts)
        # By its name without the number, each part such as Killer Wail 5.1.
        self._numbered = {skeleton(p.name).rstrip(digits): p.name for p in self._had.values()}
        self._notes: dict[str, Note] = {}
        self._unheard_of: dict[str, int] = {}  # by key, the row where the part first appears
        self._uses: Counter[str] = Counter()
        # By key, each Japanese name that the part is given, and the first row that gives it.
        self._japanese: defaultdict[str, dict[str, tuple[str, int]]] = defaultdict(dict)

    def adopt(self, parts: Iterable[Part]) -> list[str]:
        """Add `parts`, which come from an exported JSON roster, to this working copy.

        If an existing part has the same name as a new one, the new part replaces it but keeps
        the existing key. Return the key that each of `parts` now has, in the same order.
        """
        by_name = {fold(part.name): key for key, part in self.parts.items()}
        keys = []
        for part in parts:
            key = by_name.get(fold(part.name))
            if key is None:
                free = KEY.fullmatch(part.key) and part.key not in self.parts
                key = part.key if free else new_key(part.name, self.parts)
            by_name[fold(part.name)] = key
            self.parts[key] = replace(part, key=key)
            keys.append(key)
        self._names = NameIndex(self.parts.values())
        return keys

    def key_for(self, row: int, name: str, name_ja: str | None, *, typed: bool = True) -> str:
        """Return the key of the part called `name`, first adding the part if it is new.

        `row` is the number of the imported row that names the part, for use in warnings.
        `name_ja` is the part's Japanese name, or None if the list gives none.

        Pass `typed=False` if the importer supplied the name itself. For example, it may use
        the weapon's name when a row gives no main. Such a name is not checked for typos.
        """
        part = self._names.exact(name) or self._translated(name, name_ja)
        if part is None and (typed or self._known.exact(name)):
            part = self._names.loose(name)
        if part is None:
            known = self._known.loose(name) if typed else self._known.exact(name)
            usual = known.name_ja if known and not self._names.exact(known.name_ja) else ""
            english = known.name if known else name
            part = self._names.exact(english) or self._add(
                english, usual if name_ja is None else name_ja
            )
            if typed and not known:
                self._unheard_of[part.key] = row
        if typed:
            self._uses[part.key] += 1
            if name_ja:
                self._japanese[part.key].setdefault(fold(name_ja), (name_ja, row))
            meant = self._known.loose(name) or part
            if fold(name) not in map(fold, spellings([meant, part])):
                values = {"name": name, "known": spelling_of(meant, name)}
                self._notes.setdefault(name, Note(READ_AS, values, row))
            if part.key not in self._had and (full := self._numbered.get(skeleton(name))):
                values = {"name": name, "known": full}
                self._notes.setdefault(name, Note(_MUCH_LIKE, values, row, True, (name, full)))
        return part.key

    def _translated(self, name: str, name_ja: str | None) -> Part | None:
        """Give an English name to an existing part that so far has only a Japanese one.

        The part called `name_ja` is renamed to `name`, and keeps `name_ja` as its Japanese name.
        Returns the renamed part, or None if there is no such part or `name` is Japanese too.
        """
        part = self._names.exact(name_ja) if name_ja else None
        if not part or not is_japanese(self.parts[part.key].name) or is_japanese(name):
            return None
        self.parts[part.key] = part = replace(part, name=name, name_ja=name_ja or "")
        self._names.add(part)
        return part

    def _add(self, name: str, name_ja: str) -> Part:
        part = Part(new_key(name, self.parts), name, name_ja)
        self.parts[part.key] = part
        self._names.add(part)
        return part

    def finish(self) -> list[Note]:
        """Choose each part's Japanese name, and return all the messages for the admin.

        Call this after the last row of the imported list has been read. A message may say,
        for example, that a new part's name looks mistyped. Raise `InputError` if rows
        disagree on a part's Japanese name and no roster already uses one of their versions.
        """
        notes = list(self._notes.values())
        for key, spelt in self._japanese.items():
            part = self.parts[key]
            self.parts[key] = part = replace(part, name_ja=self._japanese_name(part, spelt))
            for other, row in spelt.values():
                if fold(other) != fold(part.name_ja):
                    values = {"name": part.name, "other": other, "kept": part.name_ja}
                    notes.append(Note(_KEPT, values, row, doubt=True))
        return notes + self._doubts()

    def _japanese_name(self, part: Part, spelt: Mapping[str, tuple[str, int]]) -> str:
        """Choose the Japanese name of `part`, given the names that an imported list has for it.

        `spelt` holds those names, as {normalised name: (name as written, row number)}. Prefer
        a name that this roster or another one already uses for the part. If there is no such
        name, `spelt` must hold just one name, which is returned. Raise `InputError` if it
        holds several.
        """
        for model in self._had.get(part.key), self._known.exact(part.name):
            if model and fold(model.name_ja) in spelt:
                return model.name_ja
        (name, _), *others = spelt.values()
        if others:
            raise InputError(
                "Rows %(rows)s give “%(name)s” different Japanese names. Make them agree.",
                rows=spans(row for _, row in spelt.values()),
                name=part.name,
            )
        return name

    def _doubts(self) -> list[Note]:
        """Return a warning for each new part whose name looks mistyped.

        A part is new if the import added it and no other roster has it. Its name looks
        mistyped if it is nearly the same as another part's name. If both parts are new,
        only the one that the imported list uses less often gets a warning.
        """
        settled = [part for key, part in self.parts.items() if key not in self._unheard_of]
        near = NearNames(dict.fromkeys(spellings([*settled, *self._known_parts])))
        notes = []
        for key in sorted(self._unheard_of, key=lambda key: -self._uses[key]):
            name = self.parts[key].name
            if other := near.nearest(name):
                values = {"name": name, "known": other}
                notes.append(Note(_MUCH_LIKE, values, self._unheard_of[key], True, (name, other)))
            near.add(name)
        return notes
