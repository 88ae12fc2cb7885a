"""What a roster calls its cards and their parts.

Every message is written in the usual words: weapon, main, sub and special. `reword` puts a
roster's own in their place.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

TERMS = ("card", "main", "sub", "special")

_ENGLISH = dict(zip(("weapon", "main", "sub", "special"), TERMS, strict=True))
_JAPANESE = dict(zip(("ブキ", "メイン", "サブ", "スペシャル"), TERMS, strict=True))
_USUAL = re.compile(
    r"%\(\w+\)"  # a placeholder's name is no word
    rf"|\b(?P<article>an? )?(?P<english>{'|'.join(_ENGLISH)})(?P<plural>s)?\b"
    rf"|(?<![ァ-ヺー])(?P<japanese>{'|'.join(_JAPANESE)})(?![ァ-ヺー])",
    re.IGNORECASE | re.ASCII,
)
_TAKES_AN = re.compile(
    r"(?i:hour|hono|heir|(?!eu|one\b|uni|u[^aeiou][aeiou])[aeiouéè])|[FHLMNRSX][A-Z]{1,2}\b"
)


class Words(NamedTuple):
    """A blank name leaves the usual word. A blank plural or Japanese name follows the name."""

    card: str = ""
    card_plural: str = ""
    card_ja: str = ""
    main: str = ""
    main_plural: str = ""
    main_ja: str = ""
    sub: str = ""
    sub_plural: str = ""
    sub_ja: str = ""
    special: str = ""
    special_plural: str = ""
    special_ja: str = ""

    @property
    def given(self) -> dict[str, str]:
        return {field: text for field, text in self._asdict().items() if text}

    @property
    def renames_cards(self) -> bool:
        """If so, a sentence on Splatoon's weapons would be reworded into something untrue."""
        return bool(self.card or self.card_ja)

    def english(self, term: str, *, plural: bool = False) -> str:
        name: str = getattr(self, term)
        return (getattr(self, f"{term}_plural") or plural_of(name)) if plural and name else name

    def japanese(self, term: str) -> str:
        return getattr(self, f"{term}_ja") or self.english(term)


USUAL_WORDS = Words()


def plural_of(name: str) -> str:
    """
    >>> [plural_of(name) for name in ("Diet", "Country", "Class", "Species", "動物")]
    ['Diets', 'Countries', 'Classes', 'Species', '動物']
    """
    if not re.search("[A-Za-zé]$", name) or re.search("[^sui]s$", name):
        return name
    if re.search("[^aeiou]y$", name):
        return f"{name[:-1]}ies"
    return name + ("es" if re.search("(s|x|z|ch|sh)$", name) else "s")


def reword(message: str, words: Words, quote: Callable[[str], str] = str) -> str:
    """A message in either language, before its values are filled in, in a roster's words.

    >>> reword("Subs: a weapon has %(sub)s.", Words(card="Animal", sub="Diet"))
    'Diets: an animal has %(sub)s.'
    """

    def own(found: re.Match[str]) -> str:
        text = ""
        if found["japanese"]:
            text = words.japanese(_JAPANESE[found["japanese"]])
        elif usual := found["english"]:
            name = words.english(_ENGLISH[usual.lower()], plural=bool(found["plural"]))
            text = name and _fitted(name, usual, found["article"])
        return quote(text).replace("%", "%%") or found[0]

    return _USUAL.sub(own, message)


def _fitted(name: str, usual: str, article: str | None) -> str:
    """With the capital of the word that it replaces, and its own article. “DNA” stays as it is."""
    if usual.istitle():
        name = name[0].upper() + name[1:]
    else:
        name = re.sub(
            r"\w{2,}", lambda word: word[0].lower() if word[0].istitle() else word[0], name
        )
    return f"{article[0]}{'n' if _TAKES_AN.match(name) else ''} {name}" if article else name
