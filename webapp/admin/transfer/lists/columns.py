"""Finds a weapon list's columns: by the usual titles, by a roster's own words, or by a guess."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial

from webapp.admin.editing.checks import MAX_WORD, checked_words
from webapp.core.errors import InputError
from webapp.core.spelling import fold, is_japanese, skeleton, tidy
from webapp.game.roster import SLOTS
from webapp.game.words import TERMS, Words
from webapp.sheets.headers import Header, by_names, find_header
from webapp.sheets.json_tables import OWN_KEY
from webapp.sheets.table import Row, Sheet
from webapp.sheets.trimming import is_name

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
_FIELDS = dict(zip(TERMS, ("name", *SLOTS), strict=True))
_IN_JAPANESE = ("ja", "jp", "japanese", "日本語")
_COLUMNS_TRIED = 30


def recognise(cells: Sequence[str]) -> dict[str, int]:
    """Map each field to the column whose title names it, in English or Japanese.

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
    """Return a title's field, its rank among that field's titles, and any language it states."""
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


def header_in_words(table: Sheet, words: Words) -> Header | None:
    """Find the row whose titles are the roster's own words, such as Animal and Diet."""
    header = find_header(table, partial(_recognise, words)) if words.given else None
    return header if header and {"name", "sub", "special"} <= header.columns.keys() else None


def title_row(table: Sheet) -> Row | None:
    """Return the first row of three cells or more, unless one is a number or recurs below it."""
    first = next((row for row in table.rows if len(row.filled) >= 3), None)
    if first is None or first.number == 0 or is_title(first.cells[0]):
        return first
    titles = enumerate(first.cells[:_COLUMNS_TRIED])
    is_data = any(t.isdigit() or fold(t) in _values(table, first, column) for column, t in titles)
    return None if is_data else first


def guess_columns(table: Sheet, row: Row) -> dict[str, int]:
    """Guess that the first column of names holds the cards, and that repeating ones hold parts.

    With only two parts there is no main. Returns nothing unless two columns have repeated words.
    """
    usual = recognise(row.cells)
    titles = {column: title for column, title in enumerate(row.cells[:_COLUMNS_TRIED]) if title}
    twins = {skeleton(title + mark) for title in titles.values() for mark in _IN_JAPANESE}
    values = {column: _values(table, row, column) for column in titles}
    shared = {column for column in titles if len(values[column]) < values[column].total()}
    worded = {column for column in titles if any(map(is_name, values[column]))}
    free = [
        column
        for column, title in titles.items()
        if skeleton(title) not in twins
        and (column not in usual.values() or column == usual.get("class"))
        and column in shared | worded
    ]
    name = usual.get("name", next((column for column in free if column in worded), None))
    free = [column for column in free if column != name]
    parts = sorted(sorted(free, key=lambda it: (it not in shared, it == usual.get("class")))[:3])
    if name is None or len(shared & worded & {*parts}) < 2:
        return {}
    named = {slot: titles[column] for slot, column in zip(SLOTS[::-1], parts[::-1], strict=False)}
    return _recognise(Words(card=titles[name], **named), row.cells)


def words_offered(header: Header, words: Words, *, own_titles: bool) -> Words | None:
    """Return the roster's words with the list's titles in their place, or None if unchanged."""
    changed = words._asdict()
    for term, field in _FIELDS.items():
        for column in (header.columns.get(field), header.columns.get(f"{field}_ja")):
            title = tidy(header.row.cell(column).replace("_", " "))
            is_usual = is_title(title) and not (own_titles and field in SLOTS)
            is_usual |= header.row.cell(column) == OWN_KEY
            if title and not is_usual and len(title) <= MAX_WORD:
                changed |= _with_title(Words(**changed), term, title)
    if (
        own_titles and not changed["card"]
    ):  # its column is just “Name”, but the cards are not weapons
        changed |= {"card": "Item", "card_ja": changed["card_ja"] or "アイテム"}
    try:
        return checked_words(offered) if (offered := Words(**changed)) != words else None
    except InputError:
        return None


def _with_title(words: Words, term: str, title: str) -> Mapping[str, str]:
    english, japanese = _spellings(words, term)
    if skeleton(title) in map(skeleton, (*english, *japanese)):
        return {}
    if is_japanese(title):
        return {term: words.english(term) or title, f"{term}_ja": title}
    return {term: title, f"{term}_plural": "", f"{term}_ja": ""}


def _recognise(words: Words, cells: Sequence[str]) -> dict[str, int]:
    names = {}
    for term, field in _FIELDS.items():
        names[field], names[f"{field}_ja"] = _spellings(words, term)
    own = by_names(names)(cells)
    for field in _FIELDS.values():
        if field not in own and f"{field}_ja" in own:
            own[field] = own.pop(f"{field}_ja")
    usual = recognise(cells).items()
    return {field: column for field, column in usual if column not in own.values()} | own


def _spellings(words: Words, term: str) -> tuple[list[str], list[str]]:
    """List the titles that stand for a term's column, and those for its column in Japanese."""
    english = [word for word in (words.english(term), words.english(term, plural=True)) if word]
    marked = [word + mark for word in english for mark in _IN_JAPANESE]
    return english, [word for word in (getattr(words, f"{term}_ja"), *marked) if word]


def _values(table: Sheet, titles: Row, column: int) -> Counter[str]:
    cells = (row.cell(column) for row in Header(titles, {}).body(table))
    return Counter(map(fold, filter(None, cells)))
