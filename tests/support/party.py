"""A party's room with its host and guests, driven through the JSON API."""

from webapp.game.swaps import shortest_way


class Room:
    def __init__(self, new_player, names, settings):
        self._new_player, self.host = new_player, new_player()
        self.code = self.host.api("/rooms", 201, **settings)["code"]
        self.path, self.page = f"/rooms/{self.code}", f"/party/{self.code}"
        self.guests = [self.join(name) for name in names]

    def join(self, name, status=200):
        guest = self._new_player()
        guest.api(f"{self.path}/join", status, name=name)
        return guest

    def do(self, action, status=200, by=None, **body):
        return (by or self.host).api(f"{self.path}/{action}", status, **body)

    def start(self, by=None):
        """Begin the next round, and point each guest at their game in it."""
        self.do("start", by=by)
        for guest in self.guests:
            guest.id = guest.get(self.path)["game"]

    def play_round(self):
        """Play a round that the first guest solves, and that ends at the host's bell."""
        self.start()
        solve(self.guests[0])
        self.do("bell")

    @property
    def json(self):
        return self.host.get(self.path)

    @property
    def totals(self):
        return {player["name"]: player["total"] for player in self.json["players"]}


def best_swaps(game):
    return shortest_way(game.board.weights, game.swap_round.layout)


def solve(player):
    for positions in best_swaps(player.game):
        player.do("swap", positions=positions)
