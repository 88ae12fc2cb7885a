"""A player of any mode, through the JSON API and the pages, who may peek at the stored game."""

from tests.support.games import (
    deal_old_daily,
    game_of,
    pairs_that_fall_short,
    two_cards,
    way_to_target,
)
from tests.support.pages import csrf_token


class Player:
    def __init__(self, app, site):
        self.client, self.site, self.id = app.test_client(), site, None

    def api(self, path, status=200, method="POST", **body):
        response = self.client.open(
            f"/api/v1{path}", method=method, json=None if method == "GET" else body
        )
        assert response.status_code == status, response.text
        return response.json if response.data else None

    def get(self, path, status=200):
        return self.api(path, status, "GET")

    def post_form(self, path, headers=None, **values):
        values["csrf_token"] = csrf_token(self.client, "/versus")
        return self.client.post(path, data=values, headers=headers)

    def start(self, mode, **options):
        view = self.api("/games", 201, mode=mode, **options)
        self.id = view["id"]
        return view

    def join(self, game_id, status=200):
        self.id = game_id
        return self.api(f"/games/{game_id}/join", status)

    @property
    def game(self):
        return game_of(self.site, self.id)

    @property
    def view(self):
        return self.get(f"/games/{self.id}")

    def do(self, action, status=200, **body):
        return self.api(f"/games/{self.id}/moves", status, action=action, **body)

    def flip(self, *positions):
        return [self.do("flip", position=position) for position in positions][-1]

    def miss(self):
        return self.flip(*two_cards(self.game, pairing=False))

    def take_best(self, count=None):
        """Take this many pairs of the best matching, or all that are left."""
        game, view = self.game, None
        for pair in [pair for pair in game.board.pairs if pair[0] not in game.taken][:count]:
            view = self.flip(*pair)
            view = self.do("take") if view["offer"] else view
        return view

    def take_highest(self):
        """Take the highest pair left until the end, which on a Puzzle's board falls short."""
        while not ((game := self.game).over or game.swap_round):
            left = game.remaining
            view = self.flip(*max((game.board.weights[a][b], a, b) for a in left for b in left)[1:])
        return view

    def fall_short(self):
        """Take low pairs that miss the target, so that the swap round begins."""
        for pair in pairs_that_fall_short(self.game):
            self.flip(*pair)
        return self.view

    def swap_to_target(self):
        return [self.do("swap", positions=swap) for swap in way_to_target(self.game)][-1]

    def run_out(self):
        """Spend the rest of the turn budget on two cards, without taking them."""
        view, cards = self.view, self.game.remaining[:2]
        while view["status"] != "over":
            view = self.flip(*cards) if view["turns_left"] else self.do("leave")
        return view

    def play_daily(self, pairs=6, misses=0):
        """Play today's Daily. Fewer than six pairs need a day that has the rules of Tactics."""
        if pairs < 6:
            deal_old_daily(self.site)
        self.start("daily")
        for _ in range(misses):
            self.miss()
        self.take_best(pairs)
        return self.view if pairs == 6 else self.run_out()
