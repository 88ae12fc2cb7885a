"""The seating lab's URL parameters and their limits.

The poker tables and their players (a `Room`) are held in the URL, and are never stored.
"""

from typing import Any

from webapp.core.errors import N_
from webapp.core.seating import POLICIES, PRESETS, Weights
from webapp.labs.forms import StoryForm
from webapp.labs.seating import room
from webapp.labs.seating.room import Room
from webapp.labs.seating.story import MOVERS, SLIDER, Seating
from webapp.labs.seating.trials import Trial
from webapp.web.fields import Choice, Number, Seed, Several, Text
from webapp.web.forms import Form

WEIGHTS = range(51)
SIMULATED_PLAYERS = range(12, 181)
SIMULATED_SEATS = range(6, 11)  # smaller tables break too often to finish within a job's time
BUSTS = range(1, 10)
TOURNAMENTS = range(2, 101)

_USUAL = Weights()


def _weight(label: str, default: float) -> Number:
    return Number(label, WEIGHTS, default=default, hidden=True)


class RoomForm(Form):
    players = Number(N_("Players"), room.ROOM_PLAYERS, default=36)
    seats = Number(N_("Seats per table"), room.SEATS, default=9)
    field = Text(N_("The room"), default=None, hidden=True)
    out = Several(N_("Players"))
    seed = Seed(default=room.OPENING_SEED, hidden=True)
    policy = Choice(N_("Policy"), POLICIES, default="fair", hidden=True)
    position = _weight(N_("Position"), _USUAL.position)
    blinds = _weight(N_("Hands to big blind"), _USUAL.blinds)
    moves = _weight(N_("Earlier moves"), _USUAL.moves)
    size = _weight(N_("Table size"), _USUAL.size)
    server = _weight(N_("Server"), _USUAL.server)
    to_button = _weight(N_("Pull to the button"), _USUAL.to_button)
    to_blinds = _weight(N_("Pull to the blinds"), _USUAL.to_blinds)
    short_stacks = _weight(N_("Short stacks into the blinds"), _USUAL.short_stacks)

    def read_room(self) -> Room:
        """Return the example poker tournament that the URL describes.

        If the URL describes none, or an invalid one, return the lab's default tournament.
        """
        seed, weights = self.seed.data, Weights(**{name: self[name].data for name in vars(_USUAL)})
        with self.catching():
            if self.players.raw_data and not (self.players.errors or self.seats.errors):
                return Room(room.draw(self.players.data, self.seats.data, seed), (), weights, seed)
            if self.field.data is not None:
                start, out = room.decode(self.field.data, seed), tuple(dict.fromkeys(self.out.data))
                start.without(*out)  # refuses a player who has no seat
                return Room(start, out, weights, seed)
        return Room(room.opening().start, room.opening().out, weights, seed)

    def query_for(self, shown: Room) -> dict[str, Any]:
        """Return the URL parameters for a link that opens the poker tournament `shown` in the lab.

        The parameters include the weights, which set how the cost of moving a player is
        calculated. The link keeps this form's weights, and ignores `shown.weights`.
        """
        weights = {name: value for name, value in self.query().items() if name in vars(_USUAL)}
        return {"field": room.encode(shown.start), "out": shown.out, "seed": shown.seed} | weights


class MatrixForm(RoomForm):
    costs = Text(N_("Costs"), default=None)
    roster = Text(N_("Roster"), default=None, hidden=True)
    teams = Text(N_("Two teams"), default=None, hidden=True)
    step = Number(N_("Step"), default=1, hidden=True)


class TrialForm(Form):
    players = Number(N_("Players"), SIMULATED_PLAYERS, default=Trial.players)
    seats = Number(N_("Seats per table"), SIMULATED_SEATS, default=Trial.seats)
    tournaments = Number(N_("Tournaments"), TOURNAMENTS, default=Trial.tournaments)
    busts = Number(N_("Busts at a time"), BUSTS, default=Trial.busts)
    seed = Seed(N_("First seed"), default=Trial.seed)
    preset = Choice(N_("Weights for Fair"), tuple(PRESETS), default=Trial.preset)


class SeatingStoryForm(StoryForm):
    seat1 = Number(N_("Seat"), range(MOVERS), hidden=True)
    seat2 = Number(N_("Seat"), range(MOVERS), hidden=True)
    seat3 = Number(N_("Seat"), range(MOVERS), hidden=True)
    held = Number(N_("Players"), range(MOVERS), hidden=True)
    step = Number(N_("Step"), range(1, 100), default=1, hidden=True)
    moves = Number(N_("Earlier moves"), SLIDER, default=0, hidden=True)

    def read_seating(self, costs: list[list[float]]) -> Seating:
        """Return the visitor's progress in the story's exercise of seating three poker players.

        The result holds the seats chosen so far, and the player to seat next. It also carries
        `costs`, where `costs[player][seat]` is the cost of putting that player in that seat.

        If the form gives two players the same seat, only the lower-numbered player gets it.
        """
        seats: dict[int, int] = {}
        for player, field in enumerate((self.seat1, self.seat2, self.seat3)):
            if field.data in seats.values():
                field.data = None
            elif field.data is not None:
                seats[player] = field.data
        standing = [player for player in range(MOVERS) if player not in seats]
        held = self.held.data if self.held.data in standing else next(iter(standing), None)
        return Seating(costs, seats, held)
