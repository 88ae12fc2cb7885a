"""Reads the weapon lists published by the website stat.ink.

These lists refer to weapons by stat.ink's own identifiers, which must be turned into
names. The CSV lists also use identifiers for subs and specials, such as "splashbomb"
for "Splat Bomb".
"""

from collections.abc import Sequence

from webapp.admin.transfer.listing import Entry
from webapp.core.spelling import skeleton

# Only the Splatoon 2 list comes as CSV, and that game is finished.
_PARTS = {
    "curlingbomb": "Curling Bomb",
    "jumpbeacon": "Squid Beakon",
    "kyubanbomb": "Suction Bomb",
    "pointsensor": "Point Sensor",
    "poisonmist": "Toxic Mist",
    "quickbomb": "Burst Bomb",
    "robotbomb": "Autobomb",
    "splashbomb": "Splat Bomb",
    "splashshield": "Splash Wall",
    "sprinkler": "Sprinkler",
    "tansanbomb": "Fizzy Bomb",
    "torpedo": "Torpedo",
    "trap": "Ink Mine",
    "amefurashi": "Ink Storm",
    "armor": "Ink Armor",
    "bubble": "Bubble Blower",
    "chakuchi": "Splashdown",
    "curlingbomb_pitcher": "Curling-Bomb Launcher",
    "jetpack": "Inkjet",
    "kyubanbomb_pitcher": "Suction-Bomb Launcher",
    "missile": "Tenta Missiles",
    "nicedama": "Booyah Bomb",
    "presser": "Sting Ray",
    "quickbomb_pitcher": "Burst-Bomb Launcher",
    "robotbomb_pitcher": "Autobomb Launcher",
    "sphere": "Baller",
    "splashbomb_pitcher": "Splat-Bomb Launcher",
    "ultrahanko": "Ultra Stamp",
}


def is_statink(header: Sequence[str]) -> bool:
    titles = {skeleton(title) for title in header}
    return "key" in titles and ("nameenus" in titles or {"enus", "mainweapon"} <= titles)


def put_names(entries: Sequence[Entry], *, is_json: bool) -> None:
    """Replace identifiers with names in a weapon list from the website stat.ink.

    `entries` are the list's rows, and are changed in place. A row may give its main, or the
    weapon that it is a variant of, as an identifier. In a CSV list, subs and specials are
    identifiers too: "splashbomb" becomes "Splat Bomb". Set `is_json` for a JSON list, whose
    subs and specials already have names.
    """
    by_key = {entry.values.pop("key", "").lower(): entry.values for entry in entries}
    for values in (entry.values for entry in entries):
        if "main_ja" not in values:
            # A main that the file does not list is looked up like one that it does not state.
            main = by_key.get(values.get("main", "").lower() or "?", {})
            values["main"] = main.get("name", "")
            if main.get("name_ja"):
                values["main_ja"] = main["name_ja"]
        if values.get("reskin_of"):
            if original := by_key.get(values["reskin_of"].lower()):
                values["reskin_of"] = original["name"]
            else:
                del values["reskin_of"]
        if not is_json:
            for slot in ("sub", "special"):
                values[slot] = _PARTS.get(values[slot].lower(), values[slot])
