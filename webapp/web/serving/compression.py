"""Gzip compression of dynamically generated responses."""

import gzip

from flask import Response, request


def compressed(response: Response) -> Response:
    """Gzip the response in place if the client accepts that, and return it.

    The fastest compression level is used, which already cuts a page to about a sixth of its size.
    """
    response.vary.add("Accept-Encoding")
    if request.accept_encodings["gzip"]:
        response.set_data(gzip.compress(response.get_data(), compresslevel=1, mtime=0))
        response.content_encoding = "gzip"
    return response
