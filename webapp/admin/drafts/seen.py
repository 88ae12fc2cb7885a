"""What an editor saw, which their form carries back.

It tells which fields they changed, and which of those someone else changed meanwhile.
"""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from webapp.site.errors import Conflict

Fields = Mapping[str, Any]
MARK_LENGTH = 8


def fingerprint(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:12]


def mark(value: object) -> str:
    """A value and the text that an input holds for it have the same mark."""
    return fingerprint("" if value is None else str(value))[:MARK_LENGTH]


@dataclass(frozen=True)
class Seen:
    """Marks by field. A field without any counts as changed, by the editor and by others too.

    >>> seen = Seen.read(str(Seen.of({"sub": "soap", "name": "Mop"}, {"sub": "Soap"})))
    >>> seen.edits({"sub": "Soap", "name": "Rag"}), seen.moved({"sub": "sand", "name": "Mop"})
    ({'name': 'Rag'}, ['sub'])
    """

    stored: Mapping[str, str] = field(default_factory=dict)  # such as a part's key
    shown: Mapping[str, str] = field(default_factory=dict)  # such as its name, which may change

    @classmethod
    def of(cls, stored: Fields, shown: Fields | None = None) -> Self:
        marks = {name: mark(value) for name, value in stored.items()}
        return cls(marks, marks | {name: mark(text) for name, text in (shown or {}).items()})

    @classmethod
    def read(cls, text: str) -> Self:
        words = [word.rsplit(".", 2) for word in text.split() if word.count(".") >= 2]
        return cls({name: it for name, it, _ in words}, {name: it for name, _, it in words})

    def __str__(self) -> str:
        return " ".join(f"{name}.{it}.{self.shown[name]}" for name, it in self.stored.items())

    def edits(self, typed: Fields) -> dict[str, Any]:
        return {name: text for name, text in typed.items() if mark(text) != self.shown.get(name)}

    def moved(self, now: Fields) -> list[str]:
        return [name for name, value in now.items() if mark(value) != self.stored.get(name)]

    def clashes(self, edited: Iterable[str], now: Fields, after: Fields) -> list[str]:
        """The edited fields that someone else has changed too, to something else."""
        moved = self.moved(now)
        return [name for name in edited if name in moved and after.get(name) != now[name]]


def changed_meanwhile() -> Conflict:
    """For a button, which has no input to keep."""
    return Conflict(
        "Someone else changed this while you were looking. "
        "This is how it stands now: check it and try again."
    )
