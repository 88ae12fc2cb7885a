"""Serves static files, compressed, at URLs that browsers may cache forever.

A URL looks like `/static/<hash>/<file name>`. The hash covers the whole `static/`
folder, so changing any file changes every URL.
"""

import gzip
import hashlib
import mimetypes
from functools import cache

from flask import Blueprint, Response, abort, request
from markupsafe import Markup

from webapp import paths

blueprint = Blueprint("assets", __name__)

# Windows takes these from its registry, where they are often wrong.
_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml", "woff2": "font/woff2"}


@cache
def _files() -> dict[str, bytes]:
    found = sorted(path for path in paths.STATIC.rglob("*") if path.is_file())
    return {path.relative_to(paths.STATIC).as_posix(): path.read_bytes() for path in found}


@cache
def _fingerprint() -> str:
    digest = hashlib.sha256()
    for name, content in _files().items():
        digest.update(name.encode() + content)
    return digest.hexdigest()[:10]


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(_files()[name], mtime=0)


@blueprint.app_template_global()
def asset(name: str) -> str:
    """Return the URL of the file `name` in `static/`.

    The URL includes a hash of the whole folder, so it changes whenever any static file does.
    """
    if name not in _files():
        raise FileNotFoundError(f"static/{name}")
    # The hash is in the path, so fonts and modules that a file loads by relative URL get it too.
    return f"{request.script_root}/static/{_fingerprint()}/{name}"


@blueprint.app_template_global()
def load(*names: str) -> Markup:
    """Return the HTML tags that load `names`, which are style sheets and scripts in `static/`."""
    sheet = Markup('<link rel="stylesheet" href="{}">')
    script = Markup('<script type="module" src="{}"></script>')
    return Markup().join((sheet if n.endswith(".css") else script).format(asset(n)) for n in names)


@blueprint.get("/static/<fingerprint>/<path:name>")
def serve(fingerprint: str, name: str) -> Response:
    if name not in _files():
        abort(404)
    kind = _TYPES.get(name.rpartition(".")[2]) or mimetypes.guess_type(name)[0] or "text/plain"
    response = Response(_files()[name], mimetype=kind)
    if kind.startswith(("text/", "image/svg")) and request.accept_encodings["gzip"]:
        response.set_data(_compressed(name))
        response.content_encoding = "gzip"
    response.vary.add("Accept-Encoding")
    # A page from before an upgrade still gets its files, but must not keep them under its name.
    current = fingerprint == _fingerprint()
    response.headers["Cache-Control"] = (
        "public, max-age=31536000, immutable" if current else "no-cache"
    )
    return response
