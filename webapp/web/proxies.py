"""Makes requests show the host, scheme and IP address that the visitor really used.

Behind a reverse proxy, these come from the `X-Forwarded-*` headers. The module also warns when a
proxy seems to be set up wrongly.
"""

import ipaddress
import re

from flask import Flask, Request, Response, request
from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.routing import MapAdapter
from werkzeug.sansio.utils import get_host

from webapp.core.errors import N_, InputError
from webapp.web.logs import log

NOT_TRUSTED = N_(
    "This site is behind a proxy or a tunnel, but INKMATCH_TRUSTED_PROXIES is not set. Until its "
    "owner sets it, links to share may be wrong, and all visitors count as one in rate limits."
)
HEADERS_MISSING = N_(
    "This site’s proxy does not send the headers that INKMATCH_TRUSTED_PROXIES expects. Its owner "
    "should check that number, and X-Forwarded-For, X-Forwarded-Proto and X-Forwarded-Host."
)

_PROXY_HEADERS = tuple(
    f"HTTP_{name}"
    for name in (
        "X_FORWARDED_FOR",
        "X_FORWARDED_PROTO",
        "X_FORWARDED_HOST",
        "X_REAL_IP",
        "FORWARDED",
    )
)


def install(app: Flask, trusted: int | None) -> None:
    """Set up `app` to run behind reverse proxies, and to warn if one seems misconfigured.

    `trusted` is the configured number of proxies in front of the site. If it is 1 or more,
    the app takes the visitor's IP address, the scheme and the host from the
    `X-Forwarded-*` headers. If it is 0 or None (not configured), it does not.
    """
    # Never guess that there is a proxy. One that passes these headers on unchanged would let each
    # visitor choose their own IP address.
    if trusted:
        proxied = ProxyFix(app.wsgi_app, x_for=trusted, x_proto=1, x_host=1, x_prefix=1)
        app.wsgi_app = proxied  # type: ignore[method-assign]
    _allow_underscores_in_host(app)
    app.before_request(_refuse_invalid_host)
    app.jinja_env.globals["proxy_problem"] = lambda: _problem(trusted)
    logged: set[str] = set()

    @app.after_request
    def log_problem_once(response: Response) -> Response:
        if not logged and (problem := _problem(trusted)):
            logged.add(problem)
            log.warning(problem)
        return response


def _problem(trusted: int | None) -> str | None:
    """Return a warning if this request shows that a reverse proxy is set up wrongly, else None.

    `trusted` is the configured number of proxies in front of the site, or None if it is not set.
    """
    if trusted == 0:
        return None
    environ = request.environ
    is_forwarded = any(key in environ for key in _PROXY_HEADERS) or _is_browser_over_http_1_0()
    if trusted is None:
        # A proxy on a public IP address is more likely the visitor's own, such as a school's.
        is_ours = (is_forwarded or _browser_sees_another_origin()) and _peer_is_private()
        return NOT_TRUSTED if is_ours else None
    hops = len(re.findall(r"[^,\s]+", environ.get("HTTP_X_FORWARDED_FOR", "")))
    is_wrong = (is_forwarded and hops < trusted) or _browser_sees_another_origin()
    return HEADERS_MISSING if is_wrong else None


def _is_browser_over_http_1_0() -> bool:
    """Say whether the request asks for HTML over HTTP/1.0, which suggests that a proxy sent it.

    nginx with only a `proxy_pass` line adds no forwarding header. But it forwards in HTTP/1.0,
    which browsers themselves do not use.
    """
    environ = request.environ
    is_browser = "text/html" in environ.get("HTTP_ACCEPT", "")
    return is_browser and environ.get("SERVER_PROTOCOL") in ("HTTP/1.0", "HTTP/1")


def _browser_sees_another_origin() -> bool:
    """Say whether the browser seems to use a different scheme or host than the app sees.

    For example, the browser asks a proxy for https://example.com, but the app sees
    http://localhost. This is detected only if the browser marks the request as
    same-origin. Its Referer header then shows the scheme and host that it used.
    """
    environ = request.environ
    if environ.get("HTTP_SEC_FETCH_SITE") != "same-origin" or "HTTP_REFERER" not in environ:
        return False
    origin = f"{request.scheme}://{request.host}/".lower()
    return not f"{environ['HTTP_REFERER']}/".lower().startswith(origin)


def _peer_is_private() -> bool:
    try:
        return not ipaddress.ip_address(request.remote_addr or "").is_global
    except ValueError:  # a Unix socket, under another WSGI server
        return True


def _allow_underscores_in_host(app: Flask) -> None:
    """Make the app accept requests for a host name with an underscore, such as `ink_match`.

    Browsers allow such names, but Werkzeug treats them as invalid and reports an empty host.
    """
    create_adapter = app.create_url_adapter

    def create_url_adapter(request: Request | None) -> MapAdapter | None:
        adapter = create_adapter(request)
        if request and adapter and "_" in (host := request.environ.get("HTTP_HOST", "")):
            valid_part = get_host(request.scheme, host.replace("_", "-"))  # less a default port
            request.host = adapter.server_name = host[: len(valid_part)].lower()
        return adapter

    app.create_url_adapter = create_url_adapter  # type: ignore[method-assign]


def _refuse_invalid_host() -> None:
    if not request.host and request.path != "/healthz":
        raise InputError("The request’s Host header is not a host name.")
