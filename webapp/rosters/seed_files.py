"""The rosters that ship in `data/`."""

import csv

from webapp import paths
from webapp.game.appearance.looks import dress
from webapp.game.roster import SLOTS, Part, Roster, Slot, Weapon, make_key

SEED_NAMES = {
    "splatoon1": ("Splatoon", "スプラトゥーン"),
    "splatoon2": ("Splatoon 2", "スプラトゥーン2"),
    "splatoon3": ("Splatoon 3", "スプラトゥーン3"),
}
DEFAULT_SEED = "splatoon2"


def read_seed(key: str) -> Roster:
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
