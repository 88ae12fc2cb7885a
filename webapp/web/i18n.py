"""Translation of messages. They are written in English; `data/locale/ja/*.po` hold the Japanese.

Once a Flask view has called `use_words`, that request's messages use a roster's own terms in place
of weapon, main, sub and special.
"""

from functools import cache, lru_cache
from io import BytesIO
from typing import Protocol

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import Translations
from flask import Flask, g, request
from markupsafe import escape

from webapp import paths
from webapp.core.errors import WordedError
from webapp.game.words import USUAL_WORDS, Words, reword

LANGUAGES = {"en": "English", "ja": "日本語"}
LANGUAGE_COOKIE = "lang"


class Named(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def name_ja(self) -> str: ...


def language() -> str:
    """Return this request's language, "en" or "ja".

    It is the one that the visitor chose with the language switch, else the one that the browser
    prefers, else English.
    """
    code: str | None = g.get("language")
    if code is None:
        wishes = [request.cookies.get(LANGUAGE_COOKIE, "")]
        wishes += [tag[:2].lower() for tag, quality in request.accept_languages if quality]
        g.language = code = next((wish for wish in wishes if wish in LANGUAGES), "en")
    return code


def use_words(words: Words = USUAL_WORDS) -> None:
    """Make the rest of this request's messages use a roster's terms, like “animal” for “weapon”."""
    g.words = words
    g.pop("reader", None)  # see `cached_macro`


def words_in_use() -> Words:
    words: Words = g.get("words", USUAL_WORDS)
    return words


def _(text: str, /, **values: object) -> str:
    return _worded(_translate(text)) % values


def ngettext(one: str, many: str, num: int, /, **values: object) -> str:
    return _worded(_translate_count(one, many, num)) % {"num": num, **values}


def local_name(thing: Named) -> str:
    return (language() == "ja" and thing.name_ja) or thing.name


def explain(error: WordedError) -> str:
    """Translate an error's message, and any errors nested in it, into the reader's language."""
    values = {
        name: explain(value) if isinstance(value, WordedError) else value
        for name, value in error.values.items()
    }
    return _worded(_translate(error.template)) % values


def install(app: Flask) -> None:
    app.jinja_env.add_extension("jinja2.ext.i18n")
    app.jinja_env.policies["ext.i18n.trimmed"] = True
    app.jinja_env.install_gettext_callables(  # type: ignore[attr-defined]
        lambda text: _worded(_translate(text), html=True),
        lambda one, many, num: _worded(_translate_count(one, many, num), html=True),
        newstyle=True,
        pgettext=lambda context, text: _worded(_translate_in_context(context, text), html=True),
    )
    app.jinja_env.globals.update(
        language=language, LANGUAGES=LANGUAGES, use_words=use_words, words_in_use=words_in_use
    )
    app.jinja_env.filters.update(name=local_name, explain=explain)


def _worded(message: str, *, html: bool = False) -> str:
    """Replace weapon, main, sub and special in a message with the current roster's own terms.

    With `html`, those terms are HTML-escaped, since Jinja does not escape translated messages.
    """
    words = words_in_use()
    return message if words == USUAL_WORDS else _reworded(message, words, html)


@lru_cache(maxsize=4096)
def _reworded(message: str, words: Words, html: bool) -> str:
    return reword(message, words, (lambda word: str(escape(word))) if html else str)


@cache
def _catalogue(code: str) -> Translations:
    """Return the translations for the language `code`, such as "ja".

    They are read from that language's .po files and compiled in memory, so that no build step
    is needed to make .mo files.
    """
    merged = Catalog(locale=code)  # Babel knows each language's rule for plurals
    for path in sorted((paths.DATA / "locale" / code).glob("*.po")):
        with path.open("rb") as file:
            for message in read_po(file, locale=code):
                if message.id:  # the entry without one is the file's header
                    merged[message.id] = message
    compiled = BytesIO()
    write_mo(compiled, merged)
    compiled.seek(0)
    return Translations(compiled)


def _translate_in_context(context: str, text: str) -> str:
    return str(_catalogue(language()).pgettext(context, text))


def _translate(text: str) -> str:
    # For an empty text, gettext would return the catalogue's header.
    return text and _catalogue(language()).gettext(text)


def _translate_count(one: str, many: str, num: int) -> str:
    return _catalogue(language()).ngettext(one, many, num)
