"""Caches the HTML that Jinja macros render, so that an unchanged card is not rendered again."""

from functools import lru_cache

from flask import g, get_template_attribute, request
from markupsafe import Markup

from webapp.web.i18n import language, words_in_use


def cached_macro(template: str, macro: str, *arguments: object) -> Markup:
    """Return the HTML of the Jinja macro `macro` in `template`, from a cache if possible.

    `arguments` are passed to the macro, and must be hashable. HTML is cached separately
    for each language, each URL prefix and each roster's words (its terms for weapon, main,
    sub and special).
    """
    # The cache speeds up redrawing a board, where a move changes only a card or two.
    if (reader := g.get("reader")) is None:
        reader = g.reader = language(), words_in_use(), request.script_root
    return _drawn(reader, template, macro, arguments)


@lru_cache(maxsize=4096)
def _drawn(_reader: object, template: str, macro: str, arguments: tuple[object, ...]) -> Markup:
    return Markup(get_template_attribute(template, macro)(*arguments))
