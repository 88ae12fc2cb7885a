"""English and Japanese. English is the source; `data/locale/ja/*.po` hold the Japanese."""

from functools import cache
from typing import Protocol

from babel.messages.pofile import read_po
from flask import Flask, g, request

from webapp import paths
from webapp.core.errors import WordedError

LANGUAGES = {"en": "English", "ja": "日本語"}
LANGUAGE_COOKIE = "lang"


class Named(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def name_ja(self) -> str: ...


def language() -> str:
    """The language chosen with the switch, else the browser's."""
    code: str | None = g.get("language")
    if code is None:
        wishes = [request.cookies.get(LANGUAGE_COOKIE, "")]
        wishes += [tag[:2].lower() for tag, quality in request.accept_languages if quality]
        g.language = code = next((wish for wish in wishes if wish in LANGUAGES), "en")
    return code


def _(text: str, /, **values: object) -> str:
    return _translate(text) % values


def ngettext(one: str, many: str, num: int, /, **values: object) -> str:
    return _translate_count(one, many, num) % {"num": num, **values}


def local_name(thing: Named) -> str:
    return (language() == "ja" and thing.name_ja) or thing.name


def explain(error: WordedError) -> str:
    """An error's message in the reader's language, any error nested in it included."""
    values = {
        name: explain(value) if isinstance(value, WordedError) else value
        for name, value in error.values.items()
    }
    return _translate(error.template) % values


def install(app: Flask) -> None:
    app.jinja_env.add_extension("jinja2.ext.i18n")
    app.jinja_env.policies["ext.i18n.trimmed"] = True
    app.jinja_env.install_gettext_callables(  # type: ignore[attr-defined]
        _translate, _translate_count, newstyle=True, pgettext=_translate_in_context
    )
    app.jinja_env.globals.update(language=language, LANGUAGES=LANGUAGES)
    app.jinja_env.filters.update(name=local_name, explain=explain)


@cache
def _catalogue(code: str) -> dict[tuple[str | None, str], str]:
    """Read from the .po files themselves, so that there is nothing to compile."""
    entries = {}
    for path in sorted((paths.DATA / "locale" / code).glob("*.po")):
        with path.open("rb") as file:
            for message in read_po(file, locale=code):
                source, translation = (
                    text[0] if isinstance(text, tuple | list) else text
                    for text in (message.id, message.string)
                )
                if source and translation:
                    entries[message.context, source] = translation
    return entries


def _translate_in_context(context: str | None, text: str) -> str:
    return _catalogue(language()).get((context, text), text)


def _translate(text: str) -> str:
    return _translate_in_context(None, text)


def _translate_count(one: str, many: str, num: int) -> str:
    return _catalogue(language()).get((None, one), one if num == 1 else many)
