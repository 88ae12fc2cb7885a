"""Driving pages without a browser."""

import re

HTMX = {"HX-Request": "true"}


def csrf_token(client, path="/"):
    return re.search(r'name="csrf_token" value="([^"]+)"', client.get(path).text)[1]


def game_id_in(html):
    return re.search(r"/games/(\w+)/moves", html)[1]
