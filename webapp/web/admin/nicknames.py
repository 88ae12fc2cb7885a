"""Finding and removing the nicknames that players show on leaderboards."""

from flask import request
from werkzeug.wrappers import Response

from webapp.services import nicknames as service
from webapp.services.errors import NotFound
from webapp.web.admin.common import blueprint, done, render, typed
from webapp.web.context import current_site
from webapp.web.i18n import _, explain


@blueprint.get("/nicknames")
def nicknames() -> Response:
    query = request.args.get("q", "")
    found = service.newest(current_site(), query)
    return render("nicknames", found=found, query=query, listed=service.LISTED)


@blueprint.post("/nicknames")
def remove_nickname() -> Response:
    message = _("The nickname was removed. The player’s results stay, without a name.")
    try:
        service.remove(current_site(), typed("id"))
    except NotFound as gone:
        message = explain(gone)
    return done(message, "nicknames", q=typed("q") or None)
