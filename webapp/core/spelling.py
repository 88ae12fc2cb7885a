"""Cleans up and compares names and numbers as people type them.

- `tidy` cleans up a name for storage.
- `fold` normalises a name for comparison, so that case and spacing, for example, do not matter.
- `skeleton` does the same and also drops punctuation.
- `NearNames` finds names that are probably typing errors for one another.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from difflib import SequenceMatcher
from heapq import nlargest

_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|"  # a terminal's colour codes
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e"
    "\u2060\u2066-\u2069\ufeff\ud800-\udfff\ufffe\uffff]"
)
_WIDE_LETTER = re.compile("[０-９Ａ-Ｚａ-ｚ]")
_NARROW_KANA = re.compile("[\uff61-\uff9f]+")
_TO_ASCII = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_ONE_FORM = str.maketrans("‘’ʼ`“”‐‑‒–—−", "''''\"\"------", " ") | {
    code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)
}
_ACCENT = re.compile("[\u0300-\u036f]")  # not kana's voicing marks, which make another sound
_PLAIN_LETTERS = str.maketrans(
    dict(zip("øłđðħı", "olddhi", strict=True)) | {"æ": "ae", "œ": "oe", "þ": "th"}
)
_PUNCTUATION = re.compile(r"""[-._'"・·/,:()\[\]{}「」【】]""")
_JAPANESE = re.compile("[ぁ-ヿ一-鿿\uff66-\uff9f]")
_WHOLE = re.compile(r"([-+]?(?:[0-9]{1,18}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,5}))(?:\.0{1,2})?")


def tidy(text: str) -> str:
    """Clean up typed text: make it one line, and remove extra spaces and invisible characters.

    Full-width Latin letters and digits become ASCII, and half-width katakana become ordinary
    katakana. Full-width punctuation is converted only in a text that has full-width letters or
    digits too.

    >>> tidy("  Ｎ－ＺＡＰ８５  ｽﾌﾟﾗ "), tidy("イカ（仮）")
    ('N-ZAP85 スプラ', 'イカ（仮）')
    """
    text = _INVISIBLE.sub("", text)
    if not text.isascii():
        # Wide punctuation alone is ordinary Japanese; beside wide letters it is a keyboard mode.
        if _WIDE_LETTER.search(text):
            text = text.translate(_TO_ASCII)
        text = _NARROW_KANA.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text)
        text = unicodedata.normalize("NFC", text)
    return " ".join(text.split())


def fold(text: str) -> str:
    """Normalise a name, so that different ways of typing it give the same string.

    Case, spaces and the style of quotes and dashes make no difference to the result.
    Full-width characters count as ordinary ones, and hiragana counts as katakana.

    >>> fold("N-ZAP ’85") == fold("n-zap'85"), fold("わかば") == fold("ワカバ")
    (True, True)
    """
    return unicodedata.normalize("NFKC", text).casefold().translate(_ONE_FORM)


def unaccented(text: str) -> str:
    """Normalise a name for searching and sorting: lower-case it, and remove accents and spaces.

    Japanese hiragana is converted to katakana, so that a search finds either.

    >>> unaccented("Émile Łøß"), unaccented("ばば")
    ('emileloss', 'ババ')
    """
    if (folded := fold(text)).isascii():
        return folded
    bare = _ACCENT.sub("", unicodedata.normalize("NFD", folded))
    return unicodedata.normalize("NFC", bare).translate(_PLAIN_LETTERS)


def skeleton(text: str) -> str:
    """Normalise a name for loose comparison, ignoring case, spaces and punctuation.

    Signs that carry meaning, as in C++, are kept.

    >>> skeleton(".52 Gal"), skeleton("Sub_Weapon"), skeleton("C++")
    ('52gal', 'subweapon', 'c++')
    """
    folded = fold(text)
    return _PUNCTUATION.sub("", folded) or folded


def read_whole(text: str) -> int | None:
    """Parse a whole number as a person might type it, or return None if the text is not one.

    Commas between thousands are allowed, and so are the full-width digits of Japanese keyboards.

    >>> [read_whole(text) for text in (" 2,000 ", "−１２", "7.0", "1 0", "2,5", "1.000", "10²")]
    [2000, -12, 7, None, None, None, None]
    """
    plain = tidy(text).translate(_TO_ASCII).replace("−", "-")
    return int(found[1].replace(",", "")) if (found := _WHOLE.fullmatch(plain)) else None


def is_japanese(text: str) -> bool:
    """Check whether text holds any kana or kanji.

    >>> is_japanese("N-ZAP85"), is_japanese("わかば")
    (False, True)
    """
    return _JAPANESE.search(text) is not None


class NearNames:
    """An index of names that finds the one that a given text is probably a misspelling of.

    A lookup takes about the same time however many names the index holds.
    """

    _NAMES_PER_BIGRAM = 40

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._by_bigram: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        bones = skeleton(name)
        for bigram in _bigrams(bones):
            if len(self._by_bigram[bigram]) < self._NAMES_PER_BIGRAM:
                self._by_bigram[bigram].append((name, bones))

    def nearest(self, text: str, likeness: float = 0.75) -> str | None:
        """Return the stored name that `text` is most likely a misspelling of, or None.

        The name must contain the same numbers as `text`, and be at least `likeness` similar to it,
        on a scale from 0 to 1.

        >>> names = NearNames(["Splash Wall", "Splat Bomb", "Type 1"])
        >>> names.nearest("Splsh Wal"), names.nearest("Type 2")
        ('Splash Wall', None)
        """
        bones = skeleton(text)
        shared = Counter(
            entry for bigram in _bigrams(bones) for entry in self._by_bigram.get(bigram, ())
        )
        scored = [
            (SequenceMatcher(None, bones, other).ratio(), name)
            for name, other in nlargest(4, shared, key=shared.__getitem__)
            if name != text and re.findall(r"\d+", bones) == re.findall(r"\d+", other)
        ]
        ratio, name = max(scored, default=(0, ""))
        return name if ratio >= likeness else None


def _bigrams(text: str) -> list[str]:
    return sorted({text[start : start + 2] for start in range(max(1, len(text) - 1))})
