"""A visitor of real servers, over HTTP, who keeps cookies."""

import json
import re
import urllib.request
from dataclasses import dataclass
from urllib.parse import urlencode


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
        self._opener = urllib.request.build_opener(cookies, direct)

    def get(self, url):
        return self._send(urllib.request.Request(url))

    def post_json(self, url, **body):
        headers = {"Content-Type": "application/json"}
        return self._send(urllib.request.Request(url, json.dumps(body).encode(), headers))

    def submit(self, page_url, url=None, **fields):
        """Post a form with the CSRF token found on `page_url`."""
        token = re.search(r'name="csrf_token" value="([^"]+)"', self.get(page_url).text)[1]
        body = urlencode({"csrf_token": token, **fields}).encode()
        return self._send(urllib.request.Request(url or page_url, body))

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
