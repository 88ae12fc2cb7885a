"""The forms of the Party's pages."""

from typing import Self

from webapp.core.errors import N_
from webapp.play.party.state import ROUNDS, SECONDS, PartySettings
from webapp.web.fields import Choice, Number, Text, Tick
from webapp.web.forms import Form
from webapp.web.i18n import _

FACE_UP, FLIP = "face-up", "flip"
USUAL = {"rounds": (1, 3, 5, 10), "seconds": (30, 60, 90, 120, 180), "cards": (0, 8, 12, 16)}


class CodeForm(Form):
    code = Text(N_("Party code"), required=True)


class PartyNameForm(Form):
    name = Text(N_("Your name"), required=True)


class PartySettingsForm(Form):
    rounds = Number(N_("Rounds"), ROUNDS)
    seconds = Number(N_("Seconds a round"), SECONDS)
    cards = Number(N_("Cards"))  # 0 for boards that grow
    roster = Text(N_("Roster"), default=None)
    kind = Choice(N_("Kind of round"), {FACE_UP: N_("Face up"), FLIP: N_("Flip and swap")})

    @classmethod
    def holding(cls, settings: PartySettings, is_posted: bool = False) -> Self:
        """Build the settings form, filled in with a room's current `settings`.

        If `is_posted` is true, fill it in from the request's POST data, and use `settings`
        only as the fields' defaults.
        """
        kind = FACE_UP if settings.face_up else FLIP
        values = settings._asdict() | {"cards": settings.cards or 0, "kind": kind}
        return cls.posted(**values) if is_posted else cls(data=values)

    def offered(self, field: Number) -> list[tuple[int, str]]:
        """List the (value, label) choices to show for one of a Party's numeric settings.

        `field` is the form field for the number of rounds, the seconds per round or the number of
        cards. The choices are that setting's standard values, plus its current value if that is not
        one of them.
        """
        values = sorted({*USUAL[field.name], field.data})
        return [(value, str(value) if value else _("8 to 12")) for value in values]

    @property
    def settings(self) -> PartySettings:
        rounds, seconds, cards, roster, kind = self.data.values()
        return PartySettings(rounds, seconds, cards or None, roster, kind == FACE_UP)


class PartyActionForm(Form):
    round = Number(N_("Round"))  # the one that the page's button was for
    seat = Number(N_("Player"), default=0)
    screen = Tick(N_("Shared screen"))  # the page to go back to
