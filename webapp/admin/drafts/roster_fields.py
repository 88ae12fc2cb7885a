"""A roster's own texts by field, as forms and differences name them: its names and its words."""

from collections.abc import Mapping
from dataclasses import replace

from webapp.game.roster import Roster
from webapp.game.words import Words

WORD_FIELDS = tuple(f"word_{field}" for field in Words._fields)


def word_fields(words: Words) -> dict[str, str]:
    return dict(zip(WORD_FIELDS, words, strict=True))


def roster_fields(roster: Roster) -> dict[str, str]:
    return {"name": roster.name, "name_ja": roster.name_ja, **word_fields(roster.words)}


def with_roster_fields(roster: Roster, changed: Mapping[str, str]) -> Roster:
    texts = {**roster_fields(roster), **changed}
    words = Words(*(texts[field] for field in WORD_FIELDS))
    return replace(roster, name=texts["name"], name_ja=texts["name_ja"], words=words)
