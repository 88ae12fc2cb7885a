"""The route that serves the pictures on cards.

A picture's URL contains a hash of its content, so browsers may cache it for ever.
"""

from flask import Blueprint, Response, abort

from webapp.rosters import service as rosters
from webapp.rosters.pictures import MEDIA_TYPE
from webapp.web.context import current_site

blueprint = Blueprint("pictures", __name__)


@blueprint.get("/pictures/<digest>")
def show(digest: str) -> Response:
    content = rosters.picture(current_site(), digest) or abort(404)
    headers = {"Cache-Control": "public, max-age=31536000, immutable"}
    return Response(content, mimetype=MEDIA_TYPE, headers=headers)
