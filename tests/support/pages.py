"""Driving pages without a browser."""

import re
from html.parser import HTMLParser

HTMX = {"HX-Request": "true"}


class _Forms(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms, self._open = [], None

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        if tag == "form":
            self._open = {}
            self.forms.append((found.get("action"), self._open))
        elif tag == "input" and self._open is not None and "name" in found:
            kind = found.get("type")
            if kind != "file" and (kind not in ("checkbox", "radio") or "checked" in found):
                self._open[found["name"]] = found.get("value") or ""

    def handle_endtag(self, tag):
        if tag == "form":
            self._open = None


def forms_in(html):
    """Each form's action, and the values that its inputs hold."""
    parser = _Forms()
    parser.feed(html)
    return parser.forms


def csrf_token(client, path="/"):
    return re.search(r'name="csrf_token" value="([^"]+)"', client.get(path).text)[1]


def game_id_in(html):
    return re.search(r"/games/(\w+)/moves", html)[1]
