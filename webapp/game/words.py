"""Rewrites the site's messages in a roster's own terms, such as "animal" in place of "weapon".

Every message is written with Splatoon's terms: weapon, main, sub and special. The function `reword`
replaces them with the roster's. For a roster that is not about weapons, it also replaces other
Splatoon jargon with plain words, such as "kit" with "combination".
"""

import re
from collections.abc import Callable
from typing import NamedTuple

TERMS = ("card", "main", "sub", "special")
AS_TYPED = "as typed"

_ENGLISH = dict(zip(("weapon", "main", "sub", "special"), TERMS, strict=True))
_JAPANESE = dict(zip(("ブキ", "メイン", "サブ", "スペシャル"), TERMS, strict=True))
_USUAL = re.compile(
    r"%\(\w+\)"  # matched first, so that a placeholder's name is left alone
    r"|(?P<weapon_class>\bclass\b(?!=)|ブキ種)"
    rf"|\b(?P<article>an? )?(?P<english>{'|'.join(_ENGLISH)}|kit)(?P<plural>s)?\b"
    rf"|(?<![ァ-ヺー])(?P<japanese>{'|'.join(_JAPANESE)})(?![ァ-ヺー])",
    re.IGNORECASE | re.ASCII,
)
_TAKES_AN = re.compile(
    r"(?!U[A-Z.\d])(?i:hour|hono|heir|(?!eu|one\b|uni|u[^aeiou][aeiou])[aeiouéè])"
    r"|[FHLMNRSX](?:[A-Z]{1,2}\b|[A-Z]?[.\d])"
)


class Words(NamedTuple):
    """A roster's own terms for weapon, main, sub and special, such as "animal" for "weapon".

    The field `card` holds the term for "weapon". A blank term means that the standard word
    is used. Each term also has a field for its plural and one for its Japanese form. A
    blank plural is guessed from the singular, and a blank Japanese form falls back to the
    roster's English term.
    """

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
    capitals: str = ""  # AS_TYPED, or blank if a word loses its capital within a sentence

    @property
    def given(self) -> dict[str, str]:
        """Return the terms that the roster has filled in, as a dict such as `{"card": "animal"}`.

        Attributes that were left blank are omitted.
        """
        return {field: text for field, text in self._asdict().items() if text}

    @property
    def renames_cards(self) -> bool:
        """Say whether the roster has its own word for "weapon", and so is not about Splatoon.

        Pages then replace their sentences about Splatoon entirely, because merely swapping in the
        roster's words would make them untrue.
        """
        return bool(self.card or self.card_ja)

    def english(self, term: str, *, plural: bool = False) -> str:
        """Return the roster's own English word for `term`, or "" if it has none.

        `term` is "card" (which stands for "weapon"), "main", "sub" or "special".

        >>> Words(card="animal").english("card", plural=True), Words().english("sub")
        ('animals', '')
        """
        name: str = getattr(self, term)
        return (getattr(self, f"{term}_plural") or plural_of(name)) if plural and name else name

    def japanese(self, term: str) -> str:
        """Return the roster's own Japanese word for `term`.

        `term` is "card" (which stands for "weapon"), "main", "sub" or "special". If the
        roster has no Japanese word for it, return the roster's own English word. If it has
        neither, return "".
        """
        return getattr(self, f"{term}_ja") or self.english(term)


USUAL_WORDS = Words()


def plural_of(name: str) -> str:
    """Guess the English plural of a name.

    >>> [plural_of(name) for name in ("Diet", "Country", "Class", "Species", "動物")]
    ['Diets', 'Countries', 'Classes', 'Species', '動物']
    """
    if not re.search("[A-Za-zé]$", name) or re.search("[^sui]s$", name):
        return name
    if re.search("[^aeiou]y$", name):
        return f"{name[:-1]}ies"
    return name + ("es" if re.search("(s|x|z|ch|sh)$", name) else "s")


def reword(message: str, words: Words, quote: Callable[[str], str] = str) -> str:
    """Return a message with "weapon", "main", "sub" and "special" replaced by a roster's own terms.

    The message may be in English or Japanese, and `words` holds the roster's terms. Call this
    before the message's `%(name)s` placeholders are filled in. `quote` escapes each term that is
    put in.

    >>> reword("Subs: a weapon has %(sub)s.", Words(card="Animal", sub="Diet"))
    'Diets: an animal has %(sub)s.'
    """

    def own(found: re.Match[str]) -> str:
        text = ""
        if found["japanese"]:
            text = words.japanese(_JAPANESE[found["japanese"]])
        elif usual := found["weapon_class"]:
            text = _fitted(_class_word(usual, words), usual)
        elif usual := found["english"]:
            name = _english_word(usual, words, plural=bool(found["plural"]))
            text = name and _fitted(name, usual, found["article"])
        return quote(text).replace("%", "%%") or found[0]

    return _USUAL.sub(own, message)


def _english_word(usual: str, words: Words, *, plural: bool) -> str:
    """Return the roster's own English word for `usual`, or "" if it has none.

    `usual` is a standard word found in a message, such as “sub”. `words` holds the
    roster's own words.

    The result is normally in lower case, to fit inside a sentence. It keeps the
    capitals that the admin typed in these cases:

    - `usual` starts with a capital;
    - the roster is set to show its words as typed;
    - the word is an abbreviation or a code, such as “DNA” or “F1”.
    """
    if usual.lower() == "kit":
        return f"combination{'s' * plural}" if words.renames_cards else ""
    name = words.english(_ENGLISH[usual.lower()], plural=plural)
    if usual.istitle() or words.capitals == AS_TYPED:
        return name
    return re.sub(r"[\w.]+", lambda word: word[0].lower() if _is_plain(word[0]) else word[0], name)


def _is_plain(word: str) -> bool:
    """Say whether a word is a capital followed only by small letters."""
    return len(word) > 1 and word.isalpha() and word.istitle()


def _class_word(usual: str, words: Words) -> str:
    """Return the word that a roster's pages use for “class”, as in “weapon class”.

    `usual` is “class” in English or Japanese, and the result is in the same language.
    `words` holds the roster's own terms.

    Normally, return `usual` in lower case. Return “category” instead if the roster has
    its own term for “weapon”, or if it already uses “class” as one of its terms. If it
    uses “category” as a term too, return “group”.
    """
    taken = {word.lower() for word in words}
    if not (words.renames_cards or usual.lower() in taken):
        return usual.lower()
    choices = ("category", "group") if usual.isascii() else ("分類", "グループ")
    return next((word for word in choices if word not in taken), usual.lower())


def _fitted(name: str, usual: str, article: str | None = None) -> str:
    """Adjust the word `name` so that it can replace the word `usual` in an English sentence.

    If `usual` starts with a capital, `name` is capitalised too. `article` is the “a” or
    “an” that stood before `usual`, if any. The result then starts with whichever of the
    two suits `name`.

    >>> _fitted("animal", "Weapon"), _fitted("animal", "weapon", "a")
    ('Animal', 'an animal')
    """
    if usual.istitle() and name.split()[0].islower():  # “iPhone” keeps its spelling
        name = name[0].upper() + name[1:]
    return f"{article[0]}{'n' if _TAKES_AN.match(name) else ''} {name}" if article else name
