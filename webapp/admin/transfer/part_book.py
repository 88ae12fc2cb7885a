"""Turns the part names in a list into a roster's parts, and points out the doubtful ones."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from webapp.admin.editing.checks import KEY, new_key
from webapp.admin.editing.names import NameIndex, spelling_of, spellings
from webapp.admin.transfer.listing import Note
from webapp.core.errors import N_, InputError
from webapp.core.spelling import NearNames, fold, is_japanese, skeleton
from webapp.game.roster import Part, Roster, Slot

READ_AS = N_("“%(name)s” was read as “%(known)s”, which differs only in punctuation.")
_MUCH_LIKE = N_("“%(name)s” is a new part, but it is much like “%(known)s”.")


class PartBook:
    """The parts of one slot, growing as the list is read."""

    def __init__(self, roster: Roster, slot: Slot, known: Sequence[Roster]) -> None:
        self.parts = dict(roster.parts[slot])
        self._had = roster.parts[slot]
        self._names = NameIndex(self.parts.values())
        self._known_parts = [part for other in known for part in other.parts[slot].values()]
        self._known = NameIndex(self._known_parts)
        self._notes: dict[str, Note] = {}
        self._unheard_of: dict[str, int] = {}  # by key, the row where the part first appears
        self._added: dict[str, int] = {}  # likewise, for every part new to this roster
        self._uses: Counter[str] = Counter()
        self._japanese: defaultdict[str, list[tuple[str, int]]] = defaultdict(list)

    def adopt(self, parts: Iterable[Part]) -> list[str]:
        """Add the parts of a JSON export, over those of the same name, and return their keys."""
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
            if typed and part.key not in self._uses and part.key not in self._had:
                self._added[part.key] = row
            if typed and not known:
                self._unheard_of[part.key] = row
        if typed:
            self._uses[part.key] += 1
            if name_ja:
                self._japanese[part.key].append((name_ja, row))
            self._note_respelling(row, name, self._known.loose(name) or part, part)
        return part.key

    def _note_respelling(self, row: int, name: str, *matches: Part) -> None:
        if fold(name) not in map(fold, spellings(matches)):
            values = {"name": name, "known": spelling_of(matches[0], name)}
            self._notes.setdefault(name, Note(READ_AS, values, row))

    def _translated(self, name: str, name_ja: str | None) -> Part | None:
        """Give its English name to a part that has only the Japanese one, and return that part."""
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
        """Settle the Japanese names, and say what was decided or is in doubt."""
        notes = list(self._notes.values())
        for key, rows in self._japanese.items():
            part = self.parts[key]
            self.parts[key] = part = replace(part, name_ja=self._japanese_name(part, rows))
            notes += [
                Note(
                    N_("“%(name)s” is “%(other)s” in Japanese here, but “%(kept)s” was kept."),
                    {"name": part.name, "other": other, "kept": part.name_ja},
                    row,
                    doubt=True,
                )
                for other, row in dict(rows[::-1]).items()
                if fold(other) != fold(part.name_ja)
            ]
        return notes + self._doubts() + self._numbered_twins()

    def _japanese_name(self, part: Part, rows: Sequence[tuple[str, int]]) -> str:
        """Choose among the rows' Japanese names: the roster's, a known one, or the commonest."""
        spelt = {fold(name): (name, row) for name, row in reversed(rows)}
        counts = Counter(fold(name) for name, _ in rows)
        if part.key in self._had and fold(part.name_ja) in counts:
            return part.name_ja
        if (known := self._known.exact(part.name)) and fold(known.name_ja) in counts:
            return spelt[fold(known.name_ja)][0]
        most = max(counts.values())
        first, *tied = (spelt[name] for name, count in counts.items() if count == most)
        if tied:
            raise InputError(
                "Rows %(rows)s give “%(name)s” different Japanese names. Make them agree.",
                rows=f"{first[1]}, {tied[0][1]}",
                name=part.name,
            )
        return first[0]

    def _numbered_twins(self) -> list[Note]:
        """Warn of new parts that differ from another only by a number, as Killer Wail 5.1 does."""
        by_stem: defaultdict[tuple[str, bool], list[Part]] = defaultdict(list)
        for part in self.parts.values():
            by_stem[_stem(part)].append(part)
        notes = []
        for key, row in self._added.items():
            name, (stem, numbered) = self.parts[key].name, _stem(self.parts[key])
            others = by_stem[stem, not numbered]
            if other := next((p for p in others if self._added.get(p.key, 0) < row), None):
                values = {"name": name, "known": other.name}
                notes.append(Note(_MUCH_LIKE, values, row, True, (name, other.name)))
        return notes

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


def _stem(part: Part) -> tuple[str, bool]:
    """Return a part's name without a number at its end, and whether it had one."""
    bones = skeleton(part.name)
    stem = bones.rstrip("0123456789")
    return stem, stem != bones
