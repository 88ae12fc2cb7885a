"""Looks up weapons, parts and weapon classes (such as Roller) by English or Japanese name."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from webapp.core.spelling import fold, skeleton
from webapp.game.roster import Part, Weapon

Named = TypeVar("Named", Weapon, Part)


class NameIndex(Generic[Named]):
    """An index for looking up weapons or parts by their English or Japanese name.

    If several items share a name, the one that was added first is found. However,
    `exact` searches all the English names before any Japanese name.
    """

    def __init__(self, items: Iterable[Named] = ()) -> None:
        self._english: dict[str, Named] = {}
        self._japanese: dict[str, Named] = {}
        self._skeletons: dict[str, Named] = {}
        for item in items:
            self.add(item)

    def add(self, item: Named) -> None:
        for names, name in ((self._english, item.name), (self._japanese, item.name_ja)):
            if name:
                names.setdefault(fold(name), item)
                self._skeletons.setdefault(skeleton(name), item)

    def exact(self, name: str) -> Named | None:
        """Return the weapon or part with this English or Japanese name, or None.

        Small differences in typing, such as case and spaces, are ignored. Missing
        punctuation is not: ".52gal" finds ".52 Gal", but "52 gal" does not.
        """
        folded = fold(name)
        return self._english.get(folded) or self._japanese.get(folded)

    def loose(self, name: str) -> Named | None:
        """Return the weapon or part with this name, ignoring punctuation, or None.

        For example, "52 gal" finds ".52 Gal". If `exact` finds a match, return that one.
        """
        return self.exact(name) or self._skeletons.get(skeleton(name))


def spellings(items: Iterable[Weapon | Part]) -> list[str]:
    return [name for item in items for name in (item.name, item.name_ja) if name]


def spelling_of(item: Weapon | Part, like: str) -> str:
    """Return the name of `item` in the same language as the typed name `like`.

    Return the Japanese name if `like` matches it, ignoring case, spaces and
    punctuation. Otherwise return the English name.
    """
    return item.name_ja if skeleton(like) == skeleton(item.name_ja) else item.name


_OTHER_NAMES = {
    "Shooter": ("シューター", "reelgun", "nozzlenose", "リールガン"),
    "Blaster": ("ブラスター",),
    "Roller": ("ローラー",),
    "Brush": ("フデ", "筆", "brushes"),
    "Charger": ("チャージャー",),
    "Slosher": ("スロッシャー",),
    "Splatling": ("スピナー", "spinner"),
    "Dualies": ("マニューバー", "maneuver", "dualie"),
    "Brella": ("シェルター", "shelter"),
    "Stringer": ("ストリンガー",),
    "Splatana": ("ワイパー", "wiper"),
}
JAPANESE_CLASSES = {name: others[0] for name, others in _OTHER_NAMES.items()}
_BY_SPELLING = {
    skeleton(spelling) + plural: name
    for name, others in _OTHER_NAMES.items()
    for spelling in (name, *others)
    for plural in ("", "s")
}


def splatoon_class(text: str) -> str | None:
    """Return the English name of the Splatoon weapon class that a text spells, or None.

    >>> splatoon_class("SPLATLINGS"), splatoon_class("フデ"), splatoon_class("Fruit")
    ('Splatling', 'Brush', None)
    """
    return _BY_SPELLING.get(skeleton(text))
