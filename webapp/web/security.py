"""The protections on every request: size limits, CSRF tokens and security headers."""

from collections.abc import Callable, Mapping
from itertools import chain
from typing import Any, TypeVar

from flask import Flask, Response, abort, current_app, request
from flask_wtf.csrf import CSRFProtect
from werkzeug.exceptions import ClientDisconnected, HTTPException

from webapp.core.errors import N_, InputError
from webapp.site.installation import Site
from webapp.web import proxies, sessions

View = TypeVar("View", bound=Callable[..., object])

BODY_LIMIT = 64 * 1024
REFUSAL = "inkmatch.refusal"  # in the environ: the error to answer with, in place of the view
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; object-src 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # some URLs are secrets
    "Inkmatch-Response": "true",  # pages swap in nothing that lacks it, such as a proxy's error
}

csrf = CSRFProtect()


class CutOff(InputError):
    """The error raised when the connection ends before the request's whole body has arrived."""

    def __init__(self) -> None:
        super().__init__(N_("The request was cut off on its way, so nothing was done. Try again."))


def body_limit(size: int) -> Callable[[View], View]:
    """Return a decorator that sets a Flask view's largest allowed request body to `size` bytes.

    Other views have the default limit, `BODY_LIMIT`. Put this below the route decorator.
    """

    def mark(view: View) -> View:
        view.body_limit = size  # type: ignore[attr-defined]
        return view

    return mark


def route_of(app: Flask, environ: dict[str, Any]) -> tuple[object, Mapping[str, Any]]:
    """Return the Flask view function for a WSGI request, and the arguments in its URL path.

    Return (None, {}) if no route matches the request.
    """
    try:
        endpoint, values = app.url_map.bind_to_environ(environ).match()
    except HTTPException:
        return None, {}
    return app.view_functions[endpoint], values


def body_limit_of(app: Flask, environ: dict[str, Any]) -> int:
    return getattr(route_of(app, environ)[0], "body_limit", BODY_LIMIT)


def takes_password(view: View) -> View:
    """Mark a Flask view as receiving a password, so that no error page offers to resend its form.

    Such a page would hold a copy of the password. Put this below the route decorator.
    """
    view.takes_password = True  # type: ignore[attr-defined]
    return view


def may_be_sent_back() -> bool:
    """Say whether an error page may offer to resubmit the form that the current request sent.

    It may if the request is a POST with a body of known length, has no uploaded file, and is not
    for a view that takes a password.
    """
    has_file = any(file.filename for file in request.files.values())
    is_whole = bool(request.content_length)
    return (
        request.method == "POST"
        and is_whole
        and not (has_file or hasattr(_view(), "takes_password"))
    )


def install(app: Flask, site: Site) -> None:
    app.config.update(
        MAX_CONTENT_LENGTH=BODY_LIMIT,
        WTF_CSRF_TIME_LIMIT=None,  # a game left open overnight must still work
        WTF_CSRF_SSL_STRICT=False,  # the token is proof enough, and some browsers send no Referer
    )
    sessions.install(app, site.secret)
    app.before_request(_check_input)  # first, since the CSRF check reads the form
    csrf.init_app(app)
    app.after_request(_add_headers)
    proxies.install(app, site.settings.trusted_proxies)


def _view() -> object:
    return current_app.view_functions.get(request.endpoint or "")


def _check_input() -> None:
    """Raise an error if the request is too large, is cut off or holds a NUL character.

    Also raise any error that `serving/gateway.py` has recorded for it, such as a timeout.
    """
    environ = request.environ
    has_body = "CONTENT_LENGTH" in environ or "HTTP_TRANSFER_ENCODING" in environ
    if has_body and (limit := getattr(_view(), "body_limit", None)):
        request.max_content_length = request.max_form_memory_size = limit
    if refusal := environ.get(REFUSAL):
        raise refusal
    texts = [request.path]
    if environ.get("QUERY_STRING"):
        texts += chain(*request.args.listvalues())
    if has_body:
        _read_whole_body()
        texts += chain(*request.form.listvalues())
    # PostgreSQL can neither store nor look up this character.
    if any("\0" in text for text in texts):
        raise InputError("The request holds a NUL character, which no text may contain.")


def _read_whole_body() -> None:
    if "Transfer-Encoding" in request.headers:
        # Werkzeug would cut a chunked body off at the limit and pass on what is left.
        if len(request.get_data()) >= (request.max_content_length or BODY_LIMIT):
            abort(413)
        return
    # Some WSGI servers promise with this key to check the length, and then do not.
    request.environ.pop("wsgi.input_terminated", None)
    try:
        request.get_data(parse_form_data=True)
    except ClientDisconnected:
        raise CutOff from None


def _add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    # Back must show the game as it stands, never a stored page or a bare fragment.
    response.headers.setdefault("Cache-Control", "no-store")
    return response
