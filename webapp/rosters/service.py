"""Looks up the published rosters, and installs the three built-in ones from `data/`."""

import csv
import random
from collections.abc import Iterator
from functools import lru_cache

from webapp import paths
from webapp.core.errors import InputError
from webapp.game.appearance.looks import dress
from webapp.game.board import Board
from webapp.game.deal import SIZES, NoBoard, can_deal, deal
from webapp.game.graph import RosterGraph
from webapp.game.roster import SLOTS, Part, Roster, Slot, Weapon, make_key
from webapp.rosters import store
from webapp.rosters.store import RosterHead
from webapp.site.installation import Site

SEED_NAMES = {
    "splatoon1": ("Splatoon", "スプラトゥーン"),
    "splatoon2": ("Splatoon 2", "スプラトゥーン2"),
    "splatoon3": ("Splatoon 3", "スプラトゥーン3"),
}
DEFAULT_SEED = "splatoon2"


def read_seed(key: str) -> Roster:
    """Load the built-in roster with this key from its CSV file in `data/`."""
    with (paths.DATA / f"{key}.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    parts: dict[Slot, dict[str, Part]] = {slot: {} for slot in SLOTS}
    weapons = []
    for row in rows:
        main, sub, special = kit = [make_key(row[slot]) for slot in SLOTS]
        for slot, part_key in zip(SLOTS, kit, strict=True):
            parts[slot].setdefault(part_key, Part(part_key, row[slot], row[f"{slot}_ja"]))
        details = row["name_ja"], row["class"], row["reskin_of"]
        weapons.append(Weapon(row["key"], row["name"], main, sub, special, *details))
    return dress(Roster(*SEED_NAMES[key], tuple(weapons), parts))


def seed_if_empty(site: Site) -> None:
    """Publish the built-in rosters if the database has no rosters yet.

    It is safe for several servers to call this at once.
    """
    with site.database.read() as connection:
        if store.heads(connection):
            return
    with site.database.write() as connection:
        # Check again, since another server may have published them in the meantime.
        if not store.heads(connection):
            for key in SEED_NAMES:
                store.add_revision(connection, key, read_seed(key), note="", now=site.now())
            store.set_default(connection, DEFAULT_SEED)


@lru_cache(maxsize=32)  # a revision never changes
def graph_of(site: Site, revision_id: str) -> RosterGraph:
    with site.database.read() as connection:
        return RosterGraph(store.load_revision(connection, revision_id))


def revision(site: Site, revision_id: str) -> Roster | None:
    """Return the roster of a revision, or None if there is no revision with this id."""
    with site.database.read() as connection:
        known = store.has_revision(connection, revision_id)
    return graph_of(site, revision_id).roster if known else None


def offered(site: Site) -> list[RosterHead]:
    with site.database.read() as connection:
        return [head for head in store.heads(connection) if head.offered]


def choose(site: Site, key: str | None = None) -> RosterHead:
    """Return a summary of the roster to play with: the one whose key is `key`.

    If `key` is None, use the site's default roster. Only rosters that players are allowed to
    choose are considered. Raise InputError if none of them has the key, or NoBoard if there
    are none at all.
    """
    heads = offered(site)
    if not heads:
        raise NoBoard("No roster is open for play. An admin has to publish one.")
    if key is None:
        return next((head for head in heads if head.is_default), heads[0])
    for head in heads:
        if head.key == key:
            return head
    raise InputError(
        "There is no roster “%(key)s” to play. Choose one of: %(keys)s.",
        field="roster",
        key=key[:60],
        keys=", ".join(head.key for head in heads),
    )


def nearest_size(graph: RosterGraph, wanted: int) -> int:
    """Return the number of cards, closest to `wanted`, for which a board can be dealt.

    `graph` is the roster to deal from. If no board of any size can be dealt from it, return
    `wanted`.
    """
    by_distance = sorted(SIZES, key=lambda size: abs(size - wanted))
    return next((size for size in by_distance if can_deal(graph, size)), wanted)


def deal_boards(
    site: Site, key: str | None, size: int, count: int, seed: int | None
) -> Iterator[Board]:
    graph, rng = graph_of(site, choose(site, key).revision_id), random.Random(seed)
    return (deal(graph, size, rng) for _ in range(count))


def picture(site: Site, digest: str) -> bytes | None:
    with site.database.read() as connection:
        return store.load_picture(connection, digest)
