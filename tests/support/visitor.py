"""A visitor of real servers, over HTTP, who keeps cookies."""

import json
import urllib.request
from dataclasses import dataclass
from urllib.parse import urlencode, urljoin, urlsplit

from tests.support.pages import forms_in


@dataclass
class Answer:
    status: int
    text: str
    url: str

    @property
    def json(self):
        return json.loads(self.text)


class Visitor:
    def __init__(self):
        cookies, direct = urllib.request.HTTPCookieProcessor(), urllib.request.ProxyHandler({})
        self.cookies = cookies.cookiejar
        self._opener = urllib.request.build_opener(cookies, direct)

    def get(self, url):
        return self._send(urllib.request.Request(url))

    def post_json(self, url, **body):
        headers = {"Content-Type": "application/json"}
        return self._send(urllib.request.Request(url, json.dumps(body).encode(), headers))

    def submit(self, page, action="", via=None, **typed):
        """Send the page's last form whose action ends so, perhaps to another server."""
        target, values = [form for form in forms_in(page.text) if (form[0] or "").endswith(action)][
            -1
        ]
        url = urljoin(page.url, target)
        if via:
            url = urlsplit(url)._replace(netloc=f"127.0.0.1:{via.port}").geturl()
        return self._send(urllib.request.Request(url, urlencode(values | typed).encode()))

    def sign_in(self, server, password):
        return self.submit(self.get(f"{server.url}/admin/sign-in"), password=password)

    def draft_import(self, server, roster, text):
        """Paste a list into the admin's importer, and return the page that offers to publish."""
        files = self.get(f"{server.url}/admin/rosters/{roster}/files")
        return self.submit(self.submit(files, "/files", text=text))

    def new_game(self, server, **body):
        answer = self.post_json(f"{server.url}/api/v1/games", **body)
        assert answer.status == 201, answer.text
        return answer.json["id"]

    def view(self, server, game_id):
        return self.get(f"{server.url}/api/v1/games/{game_id}").json

    def flip(self, server, game_id, position):
        url = f"{server.url}/api/v1/games/{game_id}/moves"
        return self.post_json(url, action="flip", position=position)

    def _send(self, request):
        try:
            response = self._opener.open(request, timeout=60)
        except urllib.error.HTTPError as error:
            response = error
        with response:
            return Answer(response.status, response.read().decode(errors="replace"), response.url)
