"""Where a name may break over lines.

Japanese names have no spaces, so they break around the words that many of them are made of.
"""

import re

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
