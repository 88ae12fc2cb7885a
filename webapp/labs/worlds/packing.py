"""A large grid's parameters as one short word, since proxies refuse long addresses and headers."""

import re
from collections import defaultdict

from webapp.core.errors import InputError
from webapp.labs.deflated import deflate, inflate

Fields = list[tuple[str, str]]

FACT = re.compile(r"fact-([0-9]{1,3})-([0-9]{1,3})")


def pack(fields: Fields) -> str:
    """A line for each name and for each hand's facts, with tabs between the values; deflated."""
    lines: dict[str, list[str]] = defaultdict(list)
    for name, value in fields:
        if fact := FACT.fullmatch(name):
            name = f"fact-{fact[1]}"
            lines[name] += [""] * (int(fact[2]) - 1 - len(lines[name]))
        lines[name].append(value)
    text = "\n".join("\t".join([name, *values]) for name, values in lines.items())
    return deflate(text)


def unpack(word: str) -> Fields:
    """The fields, grouped by name.

    >>> unpack(pack([("size", "2"), ("size", ""), ("fact-1-3", "1+")]))
    [('size', '2'), ('size', ''), ('fact-1-3', '1+')]
    """
    if not (text := inflate(word)):
        raise InputError("The grid in this address is damaged. The link may have been cut short.")
    fields = []
    for name, *values in (line.split("\t") for line in text.split("\n")):
        if name.startswith("fact-"):
            fields += [(f"{name}-{rank}", fact) for rank, fact in enumerate(values, 1) if fact]
        else:
            fields += [(name, value) for value in values]
    return fields
