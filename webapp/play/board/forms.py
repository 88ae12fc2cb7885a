"""What the board's pages send, and what their addresses hold."""

from webapp.core.errors import N_
from webapp.game.rules import Action, Mode
from webapp.web.fields import Choice, Number, Text, Tick
from webapp.web.forms import Form


class NewGameForm(Form):
    mode = Choice(N_("Mode"), Mode, default=Mode.CLASSIC)
    roster = Text(N_("Roster"), default=None)
    cards = Number(N_("Cards"))
    opponent = Text(N_("Opponent"), default=None)
    day = Text(N_("Day"), default=None)
    names_only = Tick(N_("Names only"))


class MoveForm(Form):
    action = Choice(N_("Action"), Action, default=Action.FLIP)
    position = Number(N_("Card"))
    version = Number(N_("Move number"))
    ranked = Tick(N_("Ranked"))  # what the page told the player


class NewsQuery(Form):
    """What the asker has seen of a game for two."""

    after = Number(N_("Move number"))
    stage = Text(N_("Stage"), default=None)
