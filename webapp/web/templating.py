"""The functions and filters that every template can use."""

from flask import Flask

from webapp.game.appearance.looks import ink_on
from webapp.game.appearance.short_names import text_width
from webapp.web.context import is_htmx, page_behind_post
from webapp.web.drawing import chance_text, chart_geometry, faces, graph_layout, graph_marks
from webapp.web.macro_cache import cached_macro


def install(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(
        chart_geometry=chart_geometry, graph_layout=graph_layout, graph_marks=graph_marks
    )
    for function in (
        *(page_behind_post, is_htmx, cached_macro, faces.card_face, faces.part_mark),
        *(chance_text.chance_text, chance_text.long_number),
    ):
        app.add_template_global(function)
    for wording in (ink_on, faces.slot_name, faces.kind_name, text_width, faces.breakable):
        app.add_template_filter(wording)
