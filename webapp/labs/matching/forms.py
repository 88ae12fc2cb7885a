"""What each chapter reads from the address."""

from enum import StrEnum

from webapp.core.errors import N_
from webapp.labs.matching.deal_steps import DealMethod
from webapp.labs.matching.exhibits import EXHIBITS
from webapp.labs.matching.experiment import DEFAULT_DEALS
from webapp.web.fields import Choice, Number, Seed, Text
from webapp.web.forms import Form

Ending = StrEnum("Ending", "BEST CLEAR WORST")
Example = StrEnum("Example", "CLIQUE ISLANDS SQUARE CHAIN OWN")


class PartnersForm(Form):
    roster = Text(N_("Roster"), hidden=True)
    weapon = Text(N_("Look up a weapon"), id="field-weapon")


class WatchForm(Form):
    method = Choice(N_("Way of dealing"), DealMethod, default=DealMethod.PLAIN, hidden=True)
    seed = Seed(default=1, hidden=True)
    step = Number(N_("Step"), range(1, 10_000), default=1, hidden=True)


class PickForm(Form):
    cards = Text(N_("Your cards"), default=None)
    u = Text(N_("Cards in U"))
    add = Text(N_("Add a weapon"), default=None, id="field-add")
    preset = Choice(N_("Ready-made boards"), tuple(EXHIBITS), hidden=True)


class EndingForm(Form):
    outcome = Choice(N_("Endings"), Ending, default=Ending.BEST, hidden=True)


class ExampleForm(Form):
    example = Choice(N_("Examples"), Example, default=Example.CLIQUE, hidden=True)


class ExperimentForm(Form):
    deals = Number(N_("Number of deals"), default=DEFAULT_DEALS, id="field-deals")
    job = Text(N_("Run an experiment"))


CHAPTERS: dict[str, type[Form]] = {
    "roster": PartnersForm,
    "deal": WatchForm,
    "pick": PickForm,
    "outcomes": EndingForm,
    "clearing": ExampleForm,
    "experiment": ExperimentForm,
}
