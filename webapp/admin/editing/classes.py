"""Splatoon's weapon classes, under the names that lists give them. Any other class is kept."""

from webapp.core.spelling import skeleton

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
    """
    >>> splatoon_class("SPLATLINGS"), splatoon_class("フデ"), splatoon_class("Fruit")
    ('Splatling', 'Brush', None)
    """
    return _BY_SPELLING.get(skeleton(text))
