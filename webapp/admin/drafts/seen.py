"""Detects when two admins edit the same data at the same time.

Every admin form carries a `Seen`, which holds a short hash of each value that the page
showed. When the form is posted, the hashes are compared with two sets of values:

- with the posted values, to find the fields that this admin changed;
- with the values stored now, to find the fields that someone else changed meanwhile.
"""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from webapp.site.errors import Conflict

Fields = Mapping[str, Any]


def fingerprint(value: object) -> str:
    """Return an eight-character hash of `str(value)`, treating None as the empty string.

    The value is hashed as text because that is how an HTML form posts it back. So 5 and "5"
    have the same hash, and so do None and "".
    """
    text = "" if value is None else str(value)
    return hashlib.sha256(repr(text).encode()).hexdigest()[:8]


@dataclass(frozen=True)
class Seen:
    """Short hashes of the values that an admin's form showed, by field name.

    The form posts the hashes back. `edits` then finds the fields that this admin changed,
    and `moved` finds those that someone else changed meanwhile. Both treat a field that
    has no hash as changed.

    In this example, the stored sub is the key "soap", which the page shows as "Soap". The
    admin changes the name to "Rag", while someone else changes the sub to "sand":

    >>> seen = Seen.read(str(Seen.of({"sub": "soap", "name": "Mop"}, {"sub": "Soap"})))
    >>> seen.edits({"sub": "Soap", "name": "Rag"}), seen.moved({"sub": "sand", "name": "Mop"})
    ({'name': 'Rag'}, ['sub'])
    """

    stored: Mapping[str, str] = field(default_factory=dict)  # such as a part's key
    shown: Mapping[str, str] = field(default_factory=dict)  # such as its name, which may change

    @classmethod
    def of(cls, stored: Fields, shown: Fields | None = None) -> Self:
        """Hash the values of a form's fields into a `Seen`, so that later changes can be detected.

        `stored` maps each field's name to its stored value. `shown` gives the text that the page
        displays for a field, where that differs from the stored value: a part's name instead of its
        key, for example.
        """
        hashes = {name: fingerprint(value) for name, value in stored.items()}
        return cls(hashes, hashes | {name: fingerprint(it) for name, it in (shown or {}).items()})

    @classmethod
    def read(cls, text: str) -> Self:
        """Rebuild a `Seen` from the text that a form posted back in a hidden field.

        `text` should be the result of calling `str()` on a `Seen`. Malformed parts of it are
        ignored.
        """
        entries = [entry.split(".") for entry in text.split() if "." in entry]
        return cls({it[0]: it[1] for it in entries}, {it[0]: it[-1] for it in entries})

    def __str__(self) -> str:
        return " ".join(
            f"{name}.{it}" if it == self.shown[name] else f"{name}.{it}.{self.shown[name]}"
            for name, it in self.stored.items()
        )

    def edits(self, typed: Fields) -> dict[str, Any]:
        """Return the form fields that the admin changed, as a dict from field name to new value.

        `typed` holds all the values that were posted. A field counts as changed if its value
        differs from the one that the page showed.
        """
        return {name: it for name, it in typed.items() if fingerprint(it) != self.shown.get(name)}

    def moved(self, now: Fields) -> list[str]:
        """List the form fields whose stored value has changed since the page was rendered.

        `now` maps each field's name to the value that is stored at present.
        """
        return [name for name, it in now.items() if fingerprint(it) != self.stored.get(name)]

    def clashes(self, edited: Iterable[str], now: Fields, after: Fields) -> list[str]:
        """List the form fields on which this admin's edit conflicts with someone else's.

        `edited` names the fields that this admin changed. One of them conflicts if someone else has
        also changed it since the page was shown, and to a different value. `now` holds the values
        that are stored at present, and `after` the values that saving the form would store.
        """
        moved = self.moved(now)
        return [name for name in edited if name in moved and after.get(name) != now[name]]

    def expect(self, now: Fields) -> None:
        """Raise `Conflict` if someone has changed a value since the admin's page was drawn.

        `now` maps the names of the fields to check to their current stored values.
        """
        if self.moved(now):
            raise changed_meanwhile()


def changed_meanwhile() -> Conflict:
    """Return the `Conflict` error for a form whose data someone else changed after it was shown."""
    return Conflict(
        "Someone else changed this while you were looking. "
        "This is how it stands now: check it and try again."
    )
