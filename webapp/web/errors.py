"""Flask error handlers, which turn errors that the views do not catch into responses.

The JSON API gets JSON, an htmx request gets a message to show within its page, and any other
request gets an error page.
"""

from flask import Flask, Response, jsonify, make_response, redirect, render_template, request
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from webapp.core.errors import N_, InputError, TooLarge
from webapp.db.failures import Unavailable
from webapp.game.rules import IllegalMove
from webapp.site.errors import Conflict, Forbidden, NotFound, TooOften
from webapp.web.context import is_htmx, nearest_page
from webapp.web.i18n import _, explain
from webapp.web.logs import log
from webapp.web.security import may_be_sent_back

_STATUSES: dict[type[InputError], int] = {
    Forbidden: 403,
    NotFound: 404,
    Conflict: 409,
    IllegalMove: 409,
    TooLarge: 413,
    TooOften: 429,
}
_HTTP_MESSAGES = {
    400: N_("The request is malformed."),
    403: N_("You are not allowed to do that."),
    404: N_("There is nothing at this address."),
    405: N_("This address does not take that kind of request."),
    408: N_("The request stalled on its way, so nothing was done. Try again."),
    500: N_("Something went wrong on the server. Please try again."),
}


def status_of(error: InputError) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 400)


def install(app: Flask) -> None:
    app.register_error_handler(InputError, lambda error: _respond(explain(error), status_of(error)))
    app.register_error_handler(Unavailable, _outage)
    app.register_error_handler(HTTPException, _http_error)


def _outage(error: Unavailable) -> Response:
    log.error("%s (%s)", error, error.__cause__ or "timed out")
    response = _respond(explain(error), 503, resend=may_be_sent_back())
    response.headers["Retry-After"] = "5"
    return response


def _http_error(error: HTTPException) -> Response:
    status = error.code or 500
    is_browsing = request.method == "GET" and "text/html" in request.accept_mimetypes.values()
    if status == 405 and is_browsing:
        return make_response(redirect(nearest_page(), 303))  # a restored tab that had sent a form
    if isinstance(error, CSRFError):
        message = _("This page is out of date, or cookies are off. Reload it and try again.")
    elif status == 413:
        limit = (request.max_content_length or 0) // 1024
        message = _("The request is larger than the limit of %(limit)s KB.", limit=limit)
    else:
        message = _(_HTTP_MESSAGES.get(status, _HTTP_MESSAGES[400]))
    response = _respond(message, status)
    response.allow.update(getattr(error, "valid_methods", None) or ())
    return response


def _respond(message: str, status: int, resend: bool = False) -> Response:
    """Build the response that reports the error `message`, in a form that suits the request.

    The API gets JSON, an htmx request gets an HTML fragment to show within its page, and any other
    request gets a full error page. With `resend`, that page has a button that submits the failed
    form again.
    """
    if request.path.startswith("/api/"):
        return make_response(jsonify(error=message), status)
    if is_htmx():
        notice = render_template("shared/notice.html", message=message)
        headers = {"HX-Retarget": "#notice", "HX-Reswap": "innerHTML", "HX-Reselect": ".notice"}
        return make_response(notice, status, headers | {"HX-Push-Url": "false"})
    page = render_template("shared/error.html", message=message, status=status, resend=resend)
    return make_response(page, status)
