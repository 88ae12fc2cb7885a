"""The forms that read the worlds lab's parameters. The grid itself is read elsewhere.

`QuestionForm` holds a question such as "What is the chance that hand 1 holds at least 2
cards of rank 3?" Here its field `who` is 1, `k` is 2 and `what` is 3. Hands and ranks
are numbered from 1.
"""

import re

from webapp.core.errors import N_
from webapp.core.worlds import EXACT_METHODS, METHODS
from webapp.labs.forms import StoryForm
from webapp.labs.worlds.illustrations import Shortcut
from webapp.labs.worlds.pasted import Source
from webapp.labs.worlds.service import EXPORTED_WORLDS
from webapp.labs.worlds.story import BIAS_SIZES, FRAMES
from webapp.labs.worlds.tasks import SampleFormat
from webapp.web.fields import Choice, Number, Seed, Text, Tick
from webapp.web.forms import Form


class GridEditForm(Form):
    drop_hand = Number(N_("Hand"), name="drop-hand", default=-1)
    drop_rank = Number(N_("Rank"), name="drop-rank", default=-1)
    cell = Number(N_("Cell"))


class CellsForm(Form):
    pasted = Text(N_("Copied cells"), id="field-pasted")


class PastedQuery(Form):
    """The URL parameters that record how a table pasted into the worlds lab was read.

    After a paste, the next page uses them to show the visitor a notice. The notice says
    where the hand sizes and rank totals were taken from, and which rows and columns were
    ignored.
    """

    sizes = Choice(N_("Hand size"), Source, name="sizes-from")
    totals = Choice(N_("Cards of the rank"), Source, name="totals-from")
    left_out = Text(N_("Copied cells"), name="left-out")
    notes = Text(N_("Copied cells"))

    @property
    def columns_left_out(self) -> str:
        letters = re.fullmatch(r"[A-Z]{1,2}(, [A-Z]{1,2})*", self.notes.data)
        return letters[0] if letters else ""

    @property
    def rows_left_out(self) -> str:
        return self.left_out.data if re.fullmatch(r"[-\d, …]{1,200}", self.left_out.data) else ""


class QuestionForm(Form):
    who = Number(N_("Hand"), id="field-who")
    k = Number(N_("At least"), id="field-k")
    what = Number(N_("Rank"), id="field-what")
    law = Choice(N_("Law"), EXACT_METHODS)
    cell = Number(N_("Cell"), hidden=True)
    page = Number(N_("Show others"), default=0, hidden=True)
    deal = Number(N_("Show another deal"), default=0, hidden=True)
    exact = Number(N_("Count exactly"), default=0, hidden=True)


class WalkForm(Form):
    walk = Choice(N_("Shortcut"), Shortcut, default=Shortcut.GREEDY, hidden=True)
    seed = Seed(default=1, hidden=True)
    step = Number(N_("Step"), default=0, hidden=True)
    go = Number(N_("Step"), hidden=True)  # overrides `step`
    again = Tick(N_("Another run"))


class SamplesForm(Form):
    method = Choice(N_("Method"), METHODS, default="shuffle", id="field-method")
    count = Number(N_("How many worlds"), EXPORTED_WORLDS, default=1000, id="field-count")
    file_seed = Seed(name="file-seed", id="field-file-seed")
    format = Choice(N_("Format"), SampleFormat, default=SampleFormat.CSV, hidden=True)


class WorldsStoryForm(StoryForm):
    game = Text(N_("Back to the game"), hidden=True)
    seed = Seed(default=1, hidden=True)
    flips = Text(N_("Flip a card"), hidden=True)  # positions, separated by commas
    first = Number(N_("Another world"), range(FRAMES), default=0, hidden=True)
    cell = Number(N_("Cell"), hidden=True)
    cards = Choice(N_("Cards face down"), BIAS_SIZES, default=6, hidden=True)
