"""Helpers that read and check the values in a request to the JSON API.

The module also has `api_blueprint`, which makes a Flask blueprint for API routes.
"""

import json
from typing import Any, TypeVar

from flask import Blueprint, request

from webapp.core.errors import InputError
from webapp.site.errors import Forbidden
from webapp.web.security import csrf

Json = dict[str, Any]
Created = tuple[Json, int, dict[str, str]]
Value = TypeVar("Value", bool, int, str)


def api_blueprint(name: str) -> Blueprint:
    """Make a Flask blueprint for JSON routes under /api/v1.

    Its routes need no CSRF token. Instead, they refuse any request whose headers show that a
    browser sent it from another website.
    """
    blueprint = Blueprint(name, __name__, url_prefix="/api/v1")
    csrf.exempt(blueprint)
    blueprint.before_request(_refuse_other_sites)
    return blueprint


def _refuse_other_sites() -> None:
    """Raise `Forbidden` if the request's headers show that another website sent it.

    Clients other than browsers send neither `Sec-Fetch-Site` nor `Origin`, and are let through.
    """
    if fetch_site := request.headers.get("Sec-Fetch-Site"):
        foreign = fetch_site not in ("same-origin", "none")
    else:
        foreign = bool(request.origin) and str(request.origin).partition("://")[2] != request.host
    if foreign:
        raise Forbidden("Requests from other sites are refused.")


def json_body() -> Json:
    """Read the request's JSON object. An empty body counts as an empty object."""
    if request.mimetype and not request.is_json:
        raise InputError("Send the request as application/json.")
    try:
        body = json.loads(request.get_data() or b"{}")
    except (ValueError, RecursionError):
        raise InputError("The request's body is not valid JSON.") from None
    if not isinstance(body, dict):
        raise InputError("The request's body must be a JSON object.")
    return body


def optional(body: Json, name: str, kind: type[Value]) -> Value | None:
    """Return the field `name` of a JSON body, or None if it is missing or null.

    Raise `InputError` if its type is not `kind`.
    """
    value = body.get(name)
    if value is None or type(value) is kind:
        return value
    if kind is bool:
        raise InputError("“%(name)s” must be true or false.", name=name)
    if kind is int:
        raise InputError("“%(name)s” must be a whole number.", name=name)
    raise InputError("“%(name)s” must be a string.", name=name)
