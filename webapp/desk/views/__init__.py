"""The desk's pages. Every form also works without JavaScript."""

from flask import Blueprint, Response, make_response, render_template, request

from webapp.desk import pages
from webapp.desk.service.reading import NoSuchTournament
from webapp.desk.views import balance, floor, players, records, setup
from webapp.site.errors import NotFound
from webapp.web.context import is_htmx

blueprint = Blueprint("desk", __name__, url_prefix="/desk")
for part in (setup, floor, players, balance, records):
    blueprint.register_blueprint(part.blueprint)
blueprint.register_blueprint(setup.settings_blueprint)
blueprint.register_blueprint(floor.screen_blueprint)
blueprint.add_app_template_filter(pages.ordinal, "ordinal")
blueprint.add_app_template_filter(pages.moment, "moment")


@blueprint.errorhandler(NotFound)
def dead_end(error: NotFound) -> Response:
    """Show a 404 page that links back to the desk, since the site's usual one links to the game."""
    if is_htmx():
        return make_response("", 404, {"HX-Refresh": "true"})  # the whole page says why
    key = None if isinstance(error, NoSuchTournament) else (request.view_args or {})["key"]
    watching = request.blueprint == "desk.screen"
    page = render_template("desk/dead_end.html", error=error, key=key, watching=watching)
    return make_response(page, 404)


@blueprint.after_request
def keep_out_of_search_engines(response: Response) -> Response:
    response.headers["X-Robots-Tag"] = "noindex"
    return response
