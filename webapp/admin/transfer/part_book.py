"""Turns the part names in a list into a roster's parts, and points out the doubtful ones."""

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
    """A roster's parts in one slot during an import. It looks them up by name and adds new ones."""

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
        """Add the parts of a JSON export, replacing any of the same name, and return their keys."""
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
        """Return the key of the part with this name, and add the part if it is new.

        `name_ja` is None if the list does not give one. `typed` is false for a name that is not in
        the file, such as that of a weapon which is its own main.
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
        """Rename to `name` the part that so far has only the Japanese name `name_ja`.

        Returns that part, or None if there is no such part or `name` is Japanese too.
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
        """Choose each part's Japanese name, and return the notes and warnings about the parts."""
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
        """Choose a part's Japanese name from `spelt`, the names that the imported rows give it.

        A name that this or another roster already has for the part is preferred. Otherwise the rows
        must all agree, or `InputError` is raised.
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
        """Warn of new parts that look like a typing error for a known or a commoner one."""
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
