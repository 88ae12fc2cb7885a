"""Template macros, drawn once for each reader and set of arguments."""

from functools import lru_cache

from flask import g, get_template_attribute, request
from markupsafe import Markup

from webapp.web.i18n import language, words_in_use


def cached_macro(template: str, macro: str, *arguments: object) -> Markup:
    """A move changes a card or two; the rest of the table is drawn as it was the move before."""
    if (reader := g.get("reader")) is None:
        reader = g.reader = language(), words_in_use(), request.script_root
    return _drawn(reader, template, macro, arguments)


@lru_cache(maxsize=4096)
def _drawn(_reader: object, template: str, macro: str, arguments: tuple[object, ...]) -> Markup:
    return Markup(get_template_attribute(template, macro)(*arguments))
