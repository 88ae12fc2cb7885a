"""Which page of a player's games is wanted."""

from webapp.core.errors import N_
from webapp.play.my_games.store import Shelf
from webapp.web.fields import Choice, Text
from webapp.web.forms import Form


class ShelfQuery(Form):
    shelf = Choice(N_("List of games"), Shelf)
    before = Text(N_("Place in the list"), default=None)
