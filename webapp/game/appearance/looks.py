"""How parts are drawn. Each gets a colour of its own, and a glyph or a monogram.

A glyph is one of the built-in icons, and a monogram is a short abbreviation of the part's name.
"""

import colorsys
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import count

from webapp.game.appearance.known_looks import CLASS_GLYPHS, MAINS, PART_LOOKS, SPARE_GLYPHS
from webapp.game.roster import SLOTS, Part, Roster, make_key

GLYPHS = tuple(
    sorted({*CLASS_GLYPHS.values(), *SPARE_GLYPHS, *(look[1] for look in PART_LOOKS.values())})
)
DARK_INK, LIGHT_INK = "#17112b", "#ffffff"

_MAINS_BY_KEY = {make_key(name): known for name, known in MAINS.items()}
_GOLDEN_TURN = 0.381966
_LIGHTNESSES = (0.62, 0.74, 0.84)
_DIGITS = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"


def dress(roster: Roster) -> Roster:
    """Return a copy of the roster in which every part has a colour and a monogram.

    A monogram is an abbreviation of up to three characters, drawn for a part that has no
    icon. Existing colours, monograms and icons are kept.

    If a part has no colour yet and has the name of a Splatoon part, it also gets that
    Splatoon part's icon, unless the icon is already in use.
    """
    return replace(roster, parts={slot: _dress_slot(roster.parts[slot]) for slot in SLOTS})


def mark_of(part: Part) -> tuple[str, ...]:
    """Return a tuple that identifies the symbol drawn for a part on a card.

    The symbol is the part's uploaded picture if it has one, or else its built-in icon
    (`glyph`), or else the abbreviation of its name (`monogram`). Colour is left out, so two
    parts with equal tuples differ at most in colour when drawn.
    """
    if part.picture:
        return "picture", part.picture
    if part.glyph:
        return "glyph", part.glyph, part.badge
    return "monogram", part.monogram.casefold()


def class_glyph(main: Part, weapon_class: str = "") -> str:
    """Return the name of the icon for a main's weapon class, or "" if there is no such icon.

    For example, the class "Shooter" gives "water-gun". If `weapon_class` is empty, the
    class is found by looking up the main's name among Splatoon's mains.
    """
    known = MAINS.get(main.name)
    return CLASS_GLYPHS.get(weapon_class or (known.weapon_class if known else ""), "")


def has_own_mark(part: Part) -> bool:
    """Say whether a part has a picture, an icon or a custom abbreviation to show on cards.

    An abbreviation (`part.monogram`) is custom if it differs from the default
    abbreviation of the part's name.
    """
    renamed = _MAINS_BY_KEY.get(part.key)
    given = "", next(_monograms(part.name), ""), renamed.monogram if renamed else ""
    return bool(part.picture or part.glyph) or part.monogram not in given


def ink_on(colour: str) -> str:
    """Return a dark or a light text colour, whichever is easier to read on the background `colour`.

    Colours are written as "#rrggbb".
    """
    red, green, blue = ((int(colour[i : i + 2], 16) / 255) ** 2.2 for i in (1, 3, 5))
    return DARK_INK if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.19 else LIGHT_INK


def _dress_slot(parts: Mapping[str, Part]) -> dict[str, Part]:
    """Return a copy of `parts` in which every part has a colour and an abbreviation.

    `parts` maps keys to parts, and holds all of a roster's parts for one slot. If a part
    has no colour yet and has the name of a Splatoon part, it also gets that Splatoon
    part's icon. A colour, abbreviation or icon is never given out if another part in
    `parts` already has it.
    """
    monograms = {part.monogram.casefold() for part in parts.values()}
    glyphs = {(part.glyph, part.badge) for part in parts.values()}
    colours = {part.colour for part in parts.values()}
    palette, serials = _palette(), _serial_monograms()
    dressed = {}
    for key, part in parts.items():
        # A part with a colour has been through here before. An admin may have removed its glyph.
        if not part.colour and part.name in PART_LOOKS:
            colour, glyph, badge = PART_LOOKS[part.name]
            if not part.glyph and (glyph, badge) not in glyphs:
                part = replace(part, glyph=glyph, badge=badge)
            part = replace(part, colour="" if colour in colours else colour)
        if not part.colour:
            part = replace(part, colour=next(c for c in palette if c not in colours))
        if not part.monogram:
            monogram = _first_free(_monograms(part.name), monograms)
            part = replace(part, monogram=monogram or _first_free(serials, monograms))
        monograms.add(part.monogram.casefold())
        glyphs.add((part.glyph, part.badge))
        colours.add(part.colour)
        dressed[key] = part
    return dressed


def _first_free(candidates: Iterable[str], taken: set[str]) -> str:
    """Return the first non-empty string in `candidates` that is not in `taken`, or "" if none.

    Case is ignored. The caller must already have applied `str.casefold` to the strings
    in `taken`.
    """
    return next((text for text in candidates if text and text.casefold() not in taken), "")


def _palette() -> Iterator[str]:
    """Yield bright colours without end, each far in hue from those before it."""
    for step in count():
        saturation = 0.95 - step // 120 % 40 / 100
        lightness = _LIGHTNESSES[step % len(_LIGHTNESSES)]
        channels = colorsys.hls_to_rgb(step * _GOLDEN_TURN % 1, lightness, saturation)
        yield "#" + "".join(f"{round(255 * channel):02x}" for channel in channels)


def _monograms(name: str) -> Iterator[str]:
    """Yield short abbreviations of a part's name, in order of preference.

    For example, "Splat Bomb" gives "SB", "Sp", "Spl" and so on. Splatoon's mains have
    predefined abbreviations. If `name` is one of those mains, its predefined
    abbreviation comes first.
    """
    if name in MAINS:
        yield MAINS[name].monogram
    words = re.findall(r"[^\W_]+", name)
    letters = "".join(words)
    if len(words) > 1:
        yield "".join(word[0] for word in words).upper()[:3]
    yield letters[:2].title()
    if letters.isascii():
        yield letters[:3].title()
    for letter in reversed(letters[2:]):
        yield letters[0] + letter


def _serial_monograms() -> Iterator[str]:
    """Yield codes such as "A0" and "A1", to label parts on cards.

    A part is normally labelled with an abbreviation of its name. It gets one of these codes if
    other parts already use every abbreviation that was tried.
    """
    for first in _DIGITS[10:]:
        for second in ("", *_DIGITS):
            yield from (first + second + third for third in _DIGITS)
