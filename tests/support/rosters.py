"""Rosters and boards for tests."""

from functools import cache

from webapp.game.appearance.looks import dress
from webapp.game.graph import RosterGraph
from webapp.game.roster import SLOTS, Part, Roster, Weapon
from webapp.rosters.service import read_seed


@cache
def seed_graph(key="splatoon2"):
    return RosterGraph(read_seed(key))


def roster_of(kits, **rules):
    """A roster from (main, sub, special) triples, such as the strings "ax1" and "bx2"."""
    kits = [tuple(map(str, kit)) for kit in kits]
    weapons = tuple(Weapon(f"w{n}", f"Weapon {n}", *kit) for n, kit in enumerate(kits))
    parts = {
        slot: {kit[index]: Part(kit[index], f"{slot} {kit[index]}") for kit in kits}
        for index, slot in enumerate(SLOTS)
    }
    return dress(Roster("Test", "", weapons, parts, **rules))
