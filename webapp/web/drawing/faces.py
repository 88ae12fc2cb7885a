"""What templates need to draw cards and parts."""

from dataclasses import replace

from markupsafe import Markup

from webapp.core.errors import N_
from webapp.game.appearance.looks import class_glyph, has_own_mark
from webapp.game.roster import Card, Part, Slot
from webapp.web.drawing.name_seams import split_at_seams
from webapp.web.i18n import _
from webapp.web.macro_cache import cached_macro

_SLOT_NAMES = {"main": N_("Main"), "sub": N_("Sub"), "special": N_("Special")}


def slot_name(slot: str) -> str:
    return _(_SLOT_NAMES[slot])


def kind_name(slots: tuple[Slot, ...]) -> str:
    return " + ".join(map(slot_name, slots))


def breakable(name: str) -> Markup:
    """Mark where a name may wrap. A browser would otherwise cut katakana anywhere."""
    return Markup("<wbr>").join([name] if name.isascii() else split_at_seams(name))


def card_face(card: Card) -> Markup:
    return cached_macro("shared/card.html", "face", card)


def part_mark(part: Part, slot: Slot, weapon_class: str = "") -> Markup:
    silhouette = class_glyph(part, weapon_class) if slot == "main" else ""
    if silhouette and not has_own_mark(part):
        part, silhouette = replace(part, glyph=silhouette, badge=""), part.badge
    return cached_macro("shared/card.html", "mark", part, slot, silhouette)
