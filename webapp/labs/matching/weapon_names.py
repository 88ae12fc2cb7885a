"""Looks up the weapons that a visitor names, by key or by English or Japanese name."""

import re
from collections.abc import Iterable
from functools import lru_cache

from webapp.core.errors import InputError, TooLarge
from webapp.core.spelling import NearNames, fold, skeleton, tidy
from webapp.game.deal import SIZES
from webapp.game.graph import RosterGraph

MAX_CARDS = SIZES[-1]
QUOTED_LENGTH = 60


def find_weapon(graph: RosterGraph, text: str, field: str) -> int:
    """Return the index in `graph.cards` of the weapon whose key or name is `text`, ignoring case.

    If there is none, raise an `InputError` to be shown beside the form field named `field`.
    """
    if (node := _look_up(graph, text)) is None:
        raise _unknown(graph, text, field)
    return node


def find_weapons(
    graph: RosterGraph, text: str, field: str
) -> tuple[tuple[int, ...], InputError | None]:
    """Look up a typed list of weapon names, and return (weapons found, error or None).

    The weapons are indices in `graph.cards`. If `text` has more names than the largest
    board has cards, the error says so. Otherwise the error reports the first unknown name,
    if there is one. `field` names the form field beside which to show the error.
    """
    names = list(dict.fromkeys(name.strip() for name in split_names(graph, text)))
    found = {name: _look_up(graph, name) for name in names[:MAX_CARDS]}
    nodes = tuple(dict.fromkeys(node for node in found.values() if node is not None))
    if len(names) > MAX_CARDS:
        return nodes, _too_many(len(names), field)
    # Suggesting a similar spelling is slow, so only the first error is built.
    unknown = (_unknown(graph, name, field) for name, node in found.items() if node is None)
    return nodes, next(unknown, None)


def _look_up(graph: RosterGraph, text: str) -> int | None:
    keys, names = _index(graph)
    return keys.get(text, names.get(fold(tidy(text))))


def _unknown(graph: RosterGraph, text: str, field: str) -> InputError:
    name = text.strip()[:QUOTED_LENGTH]
    if likely := _likely_name(graph, name):
        return InputError(
            "This roster has no weapon called “%(name)s”. Did you mean “%(likely)s”?",
            field=field,
            name=name,
            likely=likely,
        )
    return InputError("This roster has no weapon called “%(name)s”.", field=field, name=name)


def split_names(graph: RosterGraph, text: str) -> list[str]:
    """Split a typed list of weapon names at its commas and line breaks, dropping blank items.

    If the whole text is the name of one weapon in the roster's `graph`, it is not split, even if it
    contains a comma.
    """
    names = [text] if fold(tidy(text)) in _index(graph)[1] else re.split(r"[,、，\n]", text)
    return [name for name in names if name.strip()]


def check_pick(nodes: Iterable[int], field: str) -> tuple[int, ...]:
    """Return the card indices in `nodes` without duplicates, checking that they fit on a board.

    Raise `TooLarge` if there are too many cards for the largest board. `field` names the
    form field beside which to show that error.
    """
    distinct = tuple(dict.fromkeys(nodes))
    if len(distinct) > MAX_CARDS:
        raise _too_many(len(distinct), field)
    return distinct


def _too_many(count: int, field: str) -> TooLarge:
    return TooLarge(
        "A board holds at most %(limit)s cards, and that would make %(count)s.",
        field=field,
        limit=MAX_CARDS,
        count=count,
    )


def _likely_name(graph: RosterGraph, text: str) -> str | None:
    """Return the weapon name that a visitor probably meant by `text`, or None if none is close.

    That is the shortest English or Japanese name in the roster that contains `text`, or else the
    most similar name.
    """
    names = [name for card in graph.cards for name in (card.weapon.name, card.weapon.name_ja)]
    part = skeleton(text)
    holding = [name for name in names if part and part in skeleton(name)]
    return min(holding, key=len) if holding else NearNames(names).nearest(text)


@lru_cache(maxsize=8)
def _index(graph: RosterGraph) -> tuple[dict[str, int], dict[str, int]]:
    """Return two dicts that give a weapon's index in `graph.cards`: one by key, and one by name.

    The second has both English and Japanese names, normalised by `fold` to ignore case and spaces.
    """
    weapons = list(enumerate(card.weapon for card in graph.cards))
    names = {fold(name): node for node, w in weapons for name in (w.name_ja, w.name) if name}
    return {weapon.key: node for node, weapon in weapons}, names
