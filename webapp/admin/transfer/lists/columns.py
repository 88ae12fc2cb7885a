"""Which column of a weapon list holds what, judging by its title."""

import re
from collections.abc import Sequence

from webapp.core.spelling import fold, is_japanese, skeleton
from webapp.sheets.json_tables import OWN_KEY

SEED_HEADER = (
    *("key", "name", "name_ja", "class", "main", "main_ja"),
    *("sub", "sub_ja", "special", "special_ja", "reskin_of"),
)
FIELDS = (*SEED_HEADER, "retired")

# The best title first. A language may stand before or after any of them, and "name" after.
_TITLES = {
    "name": "weapon weapons ブキ 武器 buki name 名前 名称 名 weaponkit kit card item title label "
    "displayname",
    "main": "main mains mainweapon mainref base baseweapon "
    "メイン メインウェポン メインブキ メイン武器",
    "sub": "sub subs subweapon subweapons secondary "
    "サブ サブウェポン サブウエポン サブブキ サブ武器",
    "special": "special specials specialweapon specialweapons sp spweapon spl "
    "スペシャル スペシャルウェポン スペシャルウエポン スペシャル武器 スペ",
    "class": "class weaponclass type weapontype category2 category weaponcategory kind "
    "ブキ種 武器種 ブキ種別 武器種別 種類 種別 分類 カテゴリ カテゴリー タイプ クラス ブキタイプ",
    "key": "key slug weaponkey キー",
    "reskin_of": "reskinof reskin replicaof",
    "retired": "retired 引退",
}
_RANKED = {
    skeleton(title): (field, rank)
    for field, titles in _TITLES.items()
    for rank, title in enumerate(titles.split())
}
_LANGUAGES = {
    "": "",
    **dict.fromkeys(("enus", "en", "english", "eng", "英語", "英"), "en"),
    **dict.fromkeys(("jajp", "ja", "jp", "japanese", "jpn", "日本語", "和"), "ja"),
}
_BILINGUAL = ("name", "main", "sub", "special")


def recognise(cells: Sequence[str]) -> dict[str, int]:
    """
    >>> recognise(["No.", "ブキ名", "subWeapon", "SP", "Weapon (EN)"])
    {'name': 4, 'name_ja': 1, 'sub': 2, 'special': 3}
    """
    found: dict[str, list[tuple[str, int, int]]] = {}
    for column, cell in enumerate(cells):
        if meaning := _meaning(cell[:60]):
            field, rank, language = meaning
            found.setdefault(field, []).append((language, rank, column))
    columns: dict[str, int] = {}
    for field, candidates in found.items():
        plain = [(rank, col) for language, rank, col in candidates if language != "ja"]
        marked = [(rank, col) for language, rank, col in candidates if language == "ja"]
        # Beside an English title, a title in Japanese heads the Japanese names.
        english = [choice for choice in plain if not is_japanese(cells[choice[1]])]
        stated = [(rank, col) for language, rank, col in candidates if language == "en"]
        first = min(stated or english or plain or marked)
        columns[field] = first[1]
        others = [choice for choice in plain if choice != first and choice not in stated]
        japanese = marked or [c for c in others if stated or (english and c not in english)]
        if field in _BILINGUAL and japanese and min(japanese) != first:
            columns[f"{field}_ja"] = min(japanese)[1]
    if "name" not in columns:
        _find_a_name(cells, columns)
    return columns


def is_title(cell: str) -> bool:
    return _meaning(cell[:60]) is not None


def _find_a_name(cells: Sequence[str], columns: dict[str, int]) -> None:
    if OWN_KEY in cells:
        columns["name"] = cells.index(OWN_KEY)
    elif "main" in columns:  # "Main, Sub, Special" is a list of weapons, each named as its main
        for suffix in ("", "_ja"):
            if f"main{suffix}" in columns:
                columns[f"name{suffix}"] = columns.pop(f"main{suffix}")


def _meaning(title: str) -> tuple[str, int, str] | None:
    """A title's field, its rank among that field's titles, and its language if it states one."""
    if not title or title == OWN_KEY:
        return None
    whole = skeleton(title).strip("#*?!")
    if re.fullmatch(r"\[.*\]", title) and whole in _LANGUAGES:  # stat.ink's "[en-US]"
        return "name", 0, _LANGUAGES[whole]
    if meaning := _plain_meaning(whole):
        return meaning
    # "Sub (main kit)", "Weapon / ブキ"
    first = re.split(r"[(/]", fold(title))[0]
    meaning = _plain_meaning(skeleton(first)) if first else None
    return meaning and (meaning[0], meaning[1] + 100, meaning[2])


def _plain_meaning(bones: str) -> tuple[str, int, str] | None:
    for mark, language in _LANGUAGES.items():
        for rest in (bones.removesuffix(mark), bones.removeprefix(mark)):
            if mark and rest == bones:
                continue
            if mark and not rest:  # a column called just "Japanese"
                return "name", 50, language
            for stem in (rest, re.sub("(names?|名前?|名称)$", "", rest)):
                if stem in _RANKED:
                    return *_RANKED[stem], language
    return None
