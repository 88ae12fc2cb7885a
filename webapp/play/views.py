"""The web app manifest. `tests/tools/draw_pictures.py` draws its icons."""

from flask import Blueprint, Response, jsonify, url_for

from webapp.web.assets import asset
from webapp.web.i18n import _, language

blueprint = Blueprint("sharing", __name__)

GROUND = "#17112b"
ICONS = (("icon", 192, "any"), ("icon", 512, "any"), ("maskable", 512, "maskable"))


@blueprint.get("/manifest.webmanifest")
def manifest() -> Response:
    response = jsonify(
        name="Inkmatch",
        short_name="Inkmatch",
        description=_("Splatoon Concentration"),
        lang=language(),
        start_url=url_for("play.home"),
        scope=url_for("play.home"),
        display="standalone",
        background_color=GROUND,
        theme_color=GROUND,
        icons=[
            {
                "src": asset(f"play/sharing/{name}-{size}.png"),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": purpose,
            }
            for name, size, purpose in ICONS
        ],
        shortcuts=[
            {"name": _("Daily"), "url": url_for("daily.play")},
            {"name": _("My games"), "url": url_for("my_games.show")},
        ],
    )
    response.mimetype = "application/manifest+json"
    response.headers["Cache-Control"] = "private, max-age=86400"
    response.vary.add("Accept-Language")
    return response
