"""Works out which column of an imported weapon list holds the name, the sub and so on.

A column is recognised by a common title such as "Weapon" or "Sub", or by the roster's own word for
the same thing. Failing that, it is guessed.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import groupby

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
REQUIRED = ("name", "sub", "special")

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
_LANGUAGE = "(enus|en|english|eng|英語|英)|(jajp|ja|jp|japanese|jpn|日本語|和)"
_TITLE = re.compile(
    f"(?:{_LANGUAGE})??({'|'.join(_RANKED)})?(?:names?|名前?|名称)??(?:{_LANGUAGE})?"
)
_FIELDS = dict(zip(TERMS, ("name", *SLOTS), strict=True))
_IN_JAPANESE = ("ja", "jp", "japanese", "日本語")
_COLUMNS_TRIED = 30


def recognise(cells: Sequence[str]) -> dict[str, int]:
    """Work out what a weapon list's columns hold from their titles, in English or Japanese.

    `cells` is the row of titles. Return a column index for each weapon attribute that was found.

    >>> recognise(["No.", "ブキ名", "subWeapon", "SP", "Weapon (EN)"])
    {'name': 4, 'name_ja': 1, 'special': 3, 'sub': 2}
    """
    meant = sorted((it, column) for column, cell in enumerate(cells) if (it := _meaning(cell[:60])))
    columns: dict[str, int] = {}
    for field, group in groupby(meant, key=lambda item: item[0][0]):
        (first, columns[field]), *others = ((it[1], column) for it, column in group)
        # Beside an English title, a title in Japanese heads the Japanese names.
        language, column = max(others, key=lambda item: item[0], default=(first, 0))
        if language > first and field in _FIELDS.values():
            columns[f"{field}_ja"] = column
    if "name" not in columns and OWN_KEY in cells:
        columns["name"] = cells.index(OWN_KEY)
    if "name" not in columns:  # "Main, Sub, Special" lists weapons that are named as their mains
        return {field.replace("main", "name"): column for field, column in columns.items()}
    return columns


def is_title(cell: str) -> bool:
    return _meaning(cell[:60]) is not None


def _meaning(title: str) -> tuple[str, int, int] | None:
    """Work out from a column's title what that column of an imported weapon list holds.

    Return (field, language, rank), or None if the title is not recognised.

    - `field` is what the column holds, such as "name" or "sub".
    - `language` runs from surely English to surely Japanese. It is 0 for a title like
      "Weapon (EN)", 1 for "Weapon", 2 for "ブキ" and 3 for "Weapon (JA)".
    - `rank` is lower for a title that more surely means this field. For the field "name",
      "Weapon" has a lower rank than "Label".
    """
    # The start alone counts in "Sub (main kit)" and "Weapon / ブキ".
    for penalty, text in (0, title), (100, re.split(r"[(/]", fold(title))[0]):
        found = _TITLE.fullmatch(skeleton(text).strip("#*?!"))
        if found and found[0] and title != OWN_KEY:
            # A language alone, such as "Japanese" or stat.ink's "[en-US]", heads names.
            field, rank = _RANKED.get(found[3], ("name", 50))
            marked = 0 if found[1] or found[4] else 3 if found[2] or found[5] else None
            return field, 1 + is_japanese(title) if marked is None else marked, rank + penalty
    return None


def header_of(table: Sheet, words: Words) -> Header:
    """Find an imported weapon list's row of column titles, and work out what each column holds.

    Standard titles such as "Weapon" and "Sub" are tried first. If that does not find the
    name, sub and special columns, the roster's own terms, `words`, are tried as well.
    If no row of titles is found, the result's `columns` is empty.
    """
    usual = find_header(table, recognise) or Header(Row(0, ()), {})
    if usual.columns.keys() >= {*REQUIRED} or not words.given:
        return usual
    own = find_header(table, partial(_recognise, words))
    return own if own and own.columns.keys() >= {*REQUIRED} else usual


def title_row(table: Sheet) -> Row | None:
    """Return the row that seems to hold the column titles, or None.

    Only one row is considered: the first that has at least three filled cells. Return
    None if there is no such row, or if it looks like data. It looks like data if one of
    its cells is a whole number or is repeated further down the same column.

    A row that starts with a standard title, such as "Weapon", never counts as data.
    Nor does the row that holds a JSON file's keys.
    """
    first = next((row for row in table.rows if len(row.filled) >= 3), None)
    if first is None or first.number == 0 or is_title(first.cells[0]):
        return first
    titles = enumerate(first.cells[:_COLUMNS_TRIED])
    is_data = any(t.isdigit() or fold(t) in _values(table, first, column) for column, t in titles)
    return None if is_data else first


def guess_columns(table: Sheet, row: Row) -> dict[str, int]:
    """Guess from a sheet's data which columns hold the weapons' names and their parts.

    Use this when the column titles are not recognised. `row` is the row of titles. Return
    column indices by field, such as `{"name": 0, "sub": 1, "special": 2}`.

    The first column that contains text, rather than numbers, is taken as the names. Up to
    three other columns are taken as main, sub and special, from left to right. If there
    are only two, they are sub and special.

    Weapons share parts, so columns in which some text is repeated are preferred as parts.
    Return an empty dict if there are fewer than two such columns.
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
    """Suggest new terms for a roster, taken from the column titles of an imported weapon list.

    For example, if the column of subs is titled "Gadget", that becomes the term for a sub.
    `header` holds the titles, and `words` holds the roster's current terms. Return an
    updated copy of `words`. Return None if nothing changes or the new terms are invalid.

    Titles that the importer already knows, such as "Secondary" for a sub, are normally not
    suggested. Pass `own_titles=True` for a list of things other than weapons, such as
    animals. This has two effects:

    - The titles of the main, sub and special columns are suggested even if already known.
    - If there is no term to replace "weapon", "Item" is suggested.
    """
    changed = words._asdict()
    for term, field in _FIELDS.items():
        for column in (header.columns.get(field), header.columns.get(f"{field}_ja")):
            title = tidy(header.row.cell(column).replace("_", " "))
            is_usual = is_title(title) and not (own_titles and field in SLOTS)
            is_usual |= header.row.cell(column) == OWN_KEY
            if title and not is_usual and len(title) <= MAX_WORD:
                changed |= _with_title(Words(**changed), term, title)
    if own_titles and not changed["card"]:  # titled just “Name”, but the cards are not weapons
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
    """Return the column titles that could stand for `term`, given a roster's own `words`.

    `term` is "card" (a weapon), "main", "sub" or "special". Return two lists: titles for
    a column of English names, and titles for a column of Japanese names.

    For example, suppose that the roster calls a weapon "animal", or "動物" in Japanese. The
    first list is ["animal", "animals"]. The second has "動物", and also titles such as
    "animalja" and "animaljapanese".
    """
    english = [word for word in (words.english(term), words.english(term, plural=True)) if word]
    marked = [word + mark for word in english for mark in _IN_JAPANESE]
    return english, [word for word in (getattr(words, f"{term}_ja"), *marked) if word]


def _values(table: Sheet, titles: Row, column: int) -> Counter[str]:
    cells = (row.cell(column) for row in Header(titles, {}).body(table))
    return Counter(map(fold, filter(None, cells)))
