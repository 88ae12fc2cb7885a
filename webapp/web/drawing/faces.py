"""Template helpers for displaying cards and their parts.

The helpers render a card's face and a part's mark. They give the label for a slot, such
as "Sub", or for a kind of pair, such as "Sub + Special". They also find the places
where a long name may wrap.
"""

import re
from dataclasses import replace

from markupsafe import Markup

from webapp.core.errors import N_
from webapp.game.appearance.looks import class_glyph, has_own_mark
from webapp.game.roster import Card, Part, Slot
from webapp.web.i18n import _
from webapp.web.macro_cache import cached_macro

_SLOT_NAMES = {"main": N_("Main"), "sub": N_("Sub"), "special": N_("Special")}

# Japanese names have no spaces, so they wrap around the words that many of them are made of.
_WORDS = (
    "シューター|ブラスター|ローラー|チャージャー|スロッシャー|スピナー|マニューバー|シェルター"
    "|スコープ|ストリンガー|ワイパー|カスタム|コラボ|ベッチュー|ネオ|デコ|ソレーラ|ヒュー|レプリカ"
    "|エリート|チェリー|ガジェット|マーカー|スイーパー|フロッシャー|プロッシャー|ホッパー"
    "|シュライバー|リールガン|ガイザー|チューバー|モデラー|スプラッシュ|ピッチャー|ボム|センサー"
    "|ショット|チャクチ|スタンド|ビーコン|プレッサー|ランチャー|ミサイル|レーザー|トルネード"
    "|アーマー|ポイズン|ジェット|ウルトラ|バリア|シート|ワンダー|スフィア|スクイックリン"
)
_SEAMS = re.compile(f"(?<=[-・/])|({_WORDS})")


def split_at_seams(name: str) -> list[str]:
    """Split a name at the places where it may wrap. The pieces join up to the whole name.

    >>> split_at_seams("スプラッシュボムピッチャー"), split_at_seams("Tri-Slosher")
    (['スプラッシュ', 'ボム', 'ピッチャー'], ['Tri-', 'Slosher'])
    """
    return [piece for piece in _SEAMS.split(name) if piece]


def slot_name(slot: str) -> str:
    return _(_SLOT_NAMES[slot])


def kind_name(slots: tuple[Slot, ...]) -> str:
    return " + ".join(map(slot_name, slots))


def breakable(name: str) -> Markup:
    """Return `name` as HTML, with `<wbr>` at the places where a non-ASCII name may wrap.

    A browser would otherwise break katakana anywhere.
    """
    return Markup("<wbr>").join([name] if name.isascii() else split_at_seams(name))


def card_face(card: Card) -> Markup:
    return cached_macro("shared/card.html", "face", card)


def part_mark(part: Part, slot: Slot, weapon_class: str = "") -> Markup:
    silhouette = class_glyph(part, weapon_class) if slot == "main" else ""
    if silhouette and not has_own_mark(part):
        part, silhouette = replace(part, glyph=silhouette, badge=""), part.badge
    return cached_macro("shared/card.html", "mark", part, slot, silhouette)
