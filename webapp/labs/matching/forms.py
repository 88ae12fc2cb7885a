"""The forms that parse URL parameters for the matching lab's story and chapters."""

from enum import StrEnum

from webapp.core.errors import N_
from webapp.labs.forms import StoryForm
from webapp.labs.matching.by_hand import Goal
from webapp.labs.matching.deal_steps import DealMethod
from webapp.labs.matching.examples import EXAMPLES
from webapp.labs.matching.experiment import DEFAULT_DEALS
from webapp.labs.matching.graphs.classics import CLASSICS
from webapp.labs.matching.graphs.edge_lists import MAX_VERTICES
from webapp.labs.matching.story import CARDS
from webapp.web.fields import Choice, Number, Seed, Text
from webapp.web.forms import Form

Ending = StrEnum("Ending", "BEST CLEAR WORST")
Example = StrEnum("Example", "CLIQUE ISLANDS SQUARE CHAIN OWN")


class SourceForm(Form):
    graph = Choice(N_("Classic graphs"), tuple(CLASSICS), hidden=True)
    edges = Text(N_("Edge list"))
    packed = Text(N_("Edge list"))
    typed = Text(N_("Edge list"), default=None, id="field-typed")


class PartnersForm(Form):
    roster = Text(N_("Roster"), hidden=True)
    weapon = Text(N_("Look up a weapon"), id="field-weapon")
    vertex = Number(N_("Vertex"), range(MAX_VERTICES), default=0, hidden=True)


class WatchForm(Form):
    method = Choice(N_("Way of dealing"), DealMethod, default=DealMethod.PLAIN, hidden=True)
    seed = Seed(default=1, hidden=True)
    step = Number(N_("Step"), range(1, 10_000), default=1, hidden=True)


class PickForm(Form):
    cards = Text(N_("Your cards"), default=None)
    u = Text(N_("Cards in U"))
    add = Text(N_("Add a weapon"), default=None, id="field-add")
    preset = Choice(N_("Ready-made boards"), tuple(EXAMPLES), hidden=True)


class HandForm(Form):
    pairs = Text(N_("Your pairs"), hidden=True)
    held = Number(N_("Vertex"), range(MAX_VERTICES), hidden=True)
    goal = Choice(N_("Goal"), Goal, default=Goal.POINTS, hidden=True)
    swap = Number(N_("Step"), range(10_000), default=0, hidden=True)


class EndingForm(Form):
    found = Text(N_("A board where all three differ"))
    outcome = Choice(N_("Endings"), Ending, default=Ending.BEST, hidden=True)


class ExampleForm(Form):
    example = Choice(N_("Examples"), Example, default=Example.CLIQUE, hidden=True)


class ExperimentForm(Form):
    deals = Number(N_("Number of deals"), default=DEFAULT_DEALS, id="field-deals")
    job = Text(N_("Run an experiment"))


class BoardForm(Form):
    roster = Text(N_("Roster"), hidden=True)
    cards = Text(N_("Your cards"), hidden=True)


FORMS: dict[str, type[Form]] = {
    "source": SourceForm,
    "roster": PartnersForm,
    "deal": WatchForm,
    "pick": PickForm,
    "hand": HandForm,
    "outcomes": EndingForm,
    "clearing": ExampleForm,
    "experiment": ExperimentForm,
}
CHAPTERS = tuple(FORMS)[1:]  # each has a page, and the source is chosen on all of them


class ChapterForm(Form):
    """The form that says which chapter a visitor was on when they submitted a graph.

    It has one hidden field, so that the response can show the same chapter again.
    """

    chapter = Choice(N_("Chapters"), CHAPTERS, default=CHAPTERS[0], hidden=True)


class MatchingStoryForm(StoryForm):
    tried = Text(N_("Your pairs"), hidden=True)
    trying = Number(N_("Your cards"), range(CARDS), hidden=True)
    aside = Number(N_("Your cards"), range(CARDS), hidden=True)
    seed = Seed(default=1, hidden=True)
    dealt = Number(N_("Step"), range(1, CARDS // 2 + 1), default=1, hidden=True)
    pairs = Text(N_("Your pairs"), hidden=True)
    held = Number(N_("Your cards"), range(CARDS), hidden=True)
    best = Number(N_("Best score"), range(2), default=0, hidden=True)
