"""The command publishes with no preview, so a guessed encoding must be borne out first."""

import re
from collections.abc import Iterable, Iterator

import charset_normalizer

from webapp.admin.transfer.listing import Listing
from webapp.admin.transfer.lists.layout import ListLayout
from webapp.core.errors import InputError
from webapp.game.roster import Part, Roster, Weapon
from webapp.sheets.decoding import decode

_NAMES_SHOWN = 5
_KANA = re.compile("[ぁ-ヶ]{2}")  # garbled text has the half-width ones, if any
_NOT_WESTERN = re.compile(
    r"[^\x00-\x7fÀ-ÏÑ-ÖØ-Üß-ïñ-öø-üŒœ‘’“”–—…«»·°®™©€]"
    r"|[À-ÿ]{3}|[a-z][À-Ü]|[ÂÃâã][^\x00-\x7f]"  # other scripts, MacRoman, damaged UTF-8
)


def doubt_of_guess(
    content: bytes, layout: ListLayout, listing: Listing, known: Iterable[Roster]
) -> InputError | None:
    """Why a list whose encoding was detected should not be published unseen."""
    encoding = layout.table.encoding
    if not encoding or encoding.startswith("UTF"):
        return None
    texts = [text for entry in listing.entries for text in entry.values.values()]
    texts += layout.header.row.cells if layout.guessed else ()  # they may become its words
    published = {name for roster in known for name in _names_in(roster)}
    new = [text for text in dict.fromkeys(texts) if not text.isascii() and text not in published]
    if not new or _is_borne_out(content, encoding, new):
        return None
    return InputError(
        "The encoding is only a guess. As %(encoding)s, the file has: %(names)s. If that is right, "
        "add --encoding %(encoding)s. If not, name the file's own encoding, or save it as UTF-8.",
        encoding=encoding,
        names=", ".join(new[:_NAMES_SHOWN]),
    )


def _names_in(roster: Roster) -> Iterator[str]:
    things: list[Weapon | Part] = [*roster.weapons]
    things += [part for parts in roster.parts.values() for part in parts.values()]
    yield from (name for thing in things for name in (thing.name, thing.name_ja))
    yield from (*(weapon.weapon_class for weapon in roster.weapons), *roster.words)


def _is_borne_out(content: bytes, encoding: str, names: list[str]) -> bool:
    text = decode(content, encoding)[0]
    if encoding in ("Shift_JIS", "EUC-JP") and _KANA.search(text):
        return True
    if encoding == "Windows-1252":  # its neighbours always tie with it
        return not any(map(_NOT_WESTERN.search, names))
    # A second opinion, among all encodings: no other reading may be as good.
    matches = charset_normalizer.from_bytes(content, threshold=0.6)
    return {str(match) for match in matches if not matches[0] < match} == {text}
