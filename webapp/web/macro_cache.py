"""A cache of rendered template macros."""

from functools import lru_cache

from flask import g, get_template_attribute, request
from markupsafe import Markup

from webapp.web.i18n import language, words_in_use


def cached_macro(template: str, macro: str, *arguments: object) -> Markup:
    """Render a macro, or reuse its output for the same arguments, language, words and URL prefix.

    A move changes a card or two, so most of the board comes from this cache.
    """
    if (reader := g.get("reader")) is None:
        reader = g.reader = language(), words_in_use(), request.script_root
    return _drawn(reader, template, macro, arguments)


@lru_cache(maxsize=4096)
def _drawn(_reader: object, template: str, macro: str, arguments: tuple[object, ...]) -> Markup:
    return Markup(get_template_attribute(template, macro)(*arguments))
