"""Lists on other themes, whose titles are words of their own: Animal, Habitat, Diet, Continent."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial

from webapp.admin.editing.checks import MAX_WORD, checked_words
from webapp.admin.transfer.lists.columns import is_title, recognise
from webapp.core.errors import InputError
from webapp.core.spelling import fold, is_japanese, skeleton, tidy
from webapp.game.roster import SLOTS
from webapp.game.words import TERMS, Words
from webapp.sheets.headers import Header, by_names, find_header
from webapp.sheets.json_tables import OWN_KEY
from webapp.sheets.table import Row, Sheet
from webapp.sheets.trimming import is_name

_FIELDS = dict(zip(TERMS, ("name", *SLOTS), strict=True))
_IN_JAPANESE = ("ja", "jp", "japanese", "日本語")
_COLUMNS_TRIED = 30


def header_in_words(table: Sheet, words: Words) -> Header | None:
    """The row that titles the columns as the roster does."""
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
    """The roster's words with the titles in their place, if that changes any."""
    changed = words._asdict()
    for term, field in _FIELDS.items():
        for column in (header.columns.get(field), header.columns.get(f"{field}_ja")):
            title = tidy(header.row.cell(column).replace("_", " "))
            is_usual = is_title(title) and not (own_titles and field in SLOTS)
            is_usual |= header.row.cell(column) == OWN_KEY
            if title and not is_usual and len(title) <= MAX_WORD:
                changed |= _with_title(Words(**changed), term, title)
    if own_titles and not changed["card"]:  # its column is just “Name”, but these are no weapons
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
    """The titles that stand for a term's column, and for its column in Japanese."""
    english = [word for word in (words.english(term), words.english(term, plural=True)) if word]
    marked = [word + mark for word in english for mark in _IN_JAPANESE]
    return english, [word for word in (getattr(words, f"{term}_ja"), *marked) if word]


def _values(table: Sheet, titles: Row, column: int) -> Counter[str]:
    cells = (row.cell(column) for row in Header(titles, {}).body(table))
    return Counter(map(fold, filter(None, cells)))
