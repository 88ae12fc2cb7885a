"""The tournament desk. Every form posts to the page it is on, and works without JavaScript."""

from flask import Blueprint, Response

from webapp.desk import wording
from webapp.desk.views import balance, floor, players, records, screen, settings, start

blueprint = Blueprint("desk", __name__, url_prefix="/desk")
for part in (start, floor, players, balance, records, settings, screen):
    blueprint.register_blueprint(part.blueprint)
blueprint.add_app_template_filter(wording.ordinal, "ordinal")
blueprint.add_app_template_filter(wording.moment, "moment")


@blueprint.after_request
def keep_out_of_search_engines(response: Response) -> Response:
    response.headers["X-Robots-Tag"] = "noindex"
    return response
