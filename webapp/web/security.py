"""What guards every request: size limits, CSRF tokens, cookies and response headers."""

from collections.abc import Callable
from datetime import timedelta
from itertools import chain
from typing import TypeVar

from flask import Flask, Response, abort, current_app, request
from flask.sessions import SecureCookieSessionInterface
from flask_wtf.csrf import CSRFProtect
from werkzeug.middleware.proxy_fix import ProxyFix

from webapp.core.errors import InputError
from webapp.site.installation import Site

View = TypeVar("View", bound=Callable[..., object])

BODY_LIMIT = 64 * 1024
COOKIE_LIFETIME = timedelta(days=400)  # the most that browsers allow
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; object-src 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # some addresses are secrets
    "Inkmatch-Response": "true",  # pages swap in nothing that lacks it, such as a proxy's error
}

csrf = CSRFProtect()


def body_limit(size: int) -> Callable[[View], View]:
    """Let a view take a larger request than BODY_LIMIT. Put it below the route decorator."""

    def mark(view: View) -> View:
        view.body_limit = size  # type: ignore[attr-defined]
        return view

    return mark


def takes_password(view: View) -> View:
    """Keep what this view is sent out of every page. Put it below the route decorator."""
    view.takes_password = True  # type: ignore[attr-defined]
    return view


def may_be_sent_back() -> bool:
    """Whether a page could hold this whole request, as a form to send again."""
    has_file = any(file.filename for file in request.files.values())
    return request.method == "POST" and not (has_file or hasattr(_view(), "takes_password"))


def install(app: Flask, site: Site) -> None:
    app.config.update(
        SECRET_KEY=site.secret,
        SESSION_COOKIE_NAME="inkmatch",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=COOKIE_LIFETIME,
        MAX_CONTENT_LENGTH=BODY_LIMIT,
        WTF_CSRF_TIME_LIMIT=None,  # a game left open overnight must still work
    )
    app.session_interface = _Sessions()
    app.before_request(_check_input)  # first, since the CSRF check reads the form
    csrf.init_app(app)
    app.after_request(_add_headers)
    if hops := site.settings.trusted_proxies:
        proxied = ProxyFix(app.wsgi_app, x_for=hops, x_proto=1, x_host=1, x_prefix=1)
        app.wsgi_app = proxied  # type: ignore[method-assign]


class _Sessions(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure


def _view() -> object:
    return current_app.view_functions.get(request.endpoint or "")


def _check_input() -> None:
    if limit := getattr(_view(), "body_limit", None):
        request.max_content_length = request.max_form_memory_size = limit
    # Werkzeug would cut a chunked body off at the limit and pass on what is left.
    if "Transfer-Encoding" in request.headers and len(request.get_data()) >= (limit or BODY_LIMIT):
        abort(413)
    # PostgreSQL can neither store nor look up this character.
    texts = chain([request.path], *request.args.listvalues(), *request.form.listvalues())
    if any("\0" in text for text in texts):
        raise InputError("The request holds a NUL character, which no text may contain.")


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    # Back must show the game as it stands, never a stored page or a bare fragment.
    response.headers.setdefault("Cache-Control", "no-store")
    return response
