"""Noticing that a form was posted from a stale page.

Every admin form carries a `Seen`: a short hash of each value that its page showed. Comparing those
with the post tells which fields the editor changed, and comparing them with the draft tells which
fields someone else changed meanwhile.
"""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from webapp.site.errors import Conflict

Fields = Mapping[str, Any]


def fingerprint(value: object) -> str:
    """Hash a value as an input would hold it, so that 5 equals "5" and None equals ""."""
    text = "" if value is None else str(value)
    return hashlib.sha256(repr(text).encode()).hexdigest()[:8]


@dataclass(frozen=True)
class Seen:
    """The fingerprints of the fields on a page, by name. A field without one counts as changed.

    >>> seen = Seen.read(str(Seen.of({"sub": "soap", "name": "Mop"}, {"sub": "Soap"})))
    >>> seen.edits({"sub": "Soap", "name": "Rag"}), seen.moved({"sub": "sand", "name": "Mop"})
    ({'name': 'Rag'}, ['sub'])
    """

    stored: Mapping[str, str] = field(default_factory=dict)  # such as a part's key
    shown: Mapping[str, str] = field(default_factory=dict)  # such as its name, which may change

    @classmethod
    def of(cls, stored: Fields, shown: Fields | None = None) -> Self:
        """Record these values. `shown` has the text on the page, where that is different."""
        hashes = {name: fingerprint(value) for name, value in stored.items()}
        return cls(hashes, hashes | {name: fingerprint(it) for name, it in (shown or {}).items()})

    @classmethod
    def read(cls, text: str) -> Self:
        """Parse what `str` wrote into a form. Malformed entries are ignored."""
        entries = [entry.split(".") for entry in text.split() if "." in entry]
        return cls({it[0]: it[1] for it in entries}, {it[0]: it[-1] for it in entries})

    def __str__(self) -> str:
        return " ".join(
            f"{name}.{it}" if it == self.shown[name] else f"{name}.{it}.{self.shown[name]}"
            for name, it in self.stored.items()
        )

    def edits(self, typed: Fields) -> dict[str, Any]:
        """Keep the posted fields that differ from what the page showed."""
        return {name: it for name, it in typed.items() if fingerprint(it) != self.shown.get(name)}

    def moved(self, now: Fields) -> list[str]:
        """List the fields whose stored value has changed since the page was drawn."""
        return [name for name, it in now.items() if fingerprint(it) != self.stored.get(name)]

    def clashes(self, edited: Iterable[str], now: Fields, after: Fields) -> list[str]:
        """List the edited fields that someone else has changed too, to a different value."""
        moved = self.moved(now)
        return [name for name in edited if name in moved and after.get(name) != now[name]]

    def expect(self, now: Fields) -> None:
        """Raise `Conflict` unless every one of these fields is still as the page showed it."""
        if self.moved(now):
            raise changed_meanwhile()


def changed_meanwhile() -> Conflict:
    """Make the refusal for a button that was pressed on a stale page."""
    return Conflict(
        "Someone else changed this while you were looking. "
        "This is how it stands now: check it and try again."
    )
