"""Building tournaments, and directing one through its pages without a browser."""

import html
import random
import re

from tests.support.pages import csrf_token
from webapp.desk.service import reading
from webapp.desk.tournament import actions, draw


def names(count):
    return [f"Player {number}" for number in range(1, count + 1)]


def drawn(count, seats=9, policy="tda", seed=0):
    return draw.start("Friday", names(count), seats, policy, random.Random(seed)).tournament


def bust_seats(tournament, table, *seats):
    for seat in seats:
        tournament = actions.bust(tournament, tournament.tables[table][seat]).tournament
    return tournament


def sizes(tournament):
    return {number: len(seats) for number, seats in tournament.tables.items()}


def text_of(response):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


class Director:
    """One device: a cookie jar of its own, and a tournament's secret link."""

    def __init__(self, app, key=None):
        self.app, self.client, self.key = app, app.test_client(), key
        self.token = csrf_token(self.client, "/desk")

    def submit_list(self, **form):
        return self.client.post("/desk", data={"csrf_token": self.token, "seats": 9} | form)

    def start(self, players, **form):
        listed = names(players) if isinstance(players, int) else players
        response = self.submit_list(names="\n".join(listed), **form)
        assert response.status_code == 303, text_of(response)
        self.key = response.location.rpartition("/")[2]
        return self

    def other_device(self):
        return Director(self.app, self.key)

    @property
    def stored(self):
        return reading.desk(self.app.extensions["inkmatch"], self.key).stored

    @property
    def tournament(self):
        return self.stored.tournament

    def get(self, path="", **options):
        return self.client.get(f"/desk/{self.key}{path}", **options)

    def post(self, path="", headers=None, **form):
        data = {"csrf_token": self.token} | form
        return self.client.post(f"/desk/{self.key}{path}", data=data, headers=headers)

    def do(self, path="", **form):
        """Post a form that must succeed, and give the page that it leads to."""
        response = self.post(path, **form)
        assert response.status_code == 303, text_of(response)
        return self.client.get(response.location)

    def value(self, name, path=""):
        """What the page would send under this name."""
        return re.search(rf'name="{name}" value="([^"]*)"', self.get(path).text)[1]

    def bust(self, table, *seats):
        for seat in seats:
            self.do(bust=self.tournament.tables[table][seat])

    def preview(self, big=5, **blinds):
        asked = re.findall(r'name="(big-\d+)"', self.do("/balance", do="begin").text)
        form = dict.fromkeys(asked, big) | blinds
        return self.do("/balance", do="blinds", plan=self.value("plan", "/balance"), **form)

    def apply(self):
        return self.do("/balance", do="apply", plan=self.value("plan", "/balance"))
