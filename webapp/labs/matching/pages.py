"""The matching lab's pages: the story, and the workbench's chapters."""

from typing import Any

from flask import Response, make_response, render_template, request

from webapp.core.errors import InputError
from webapp.game.deal import NoBoard
from webapp.labs.forms import MAX_URL_LENGTH
from webapp.labs.matching import deal_steps, experiment, service, story
from webapp.labs.matching.by_hand import hand_frames, read_pairs, write_pairs
from webapp.labs.matching.examples import fixed_example
from webapp.labs.matching.forms import Example, MatchingStoryForm
from webapp.labs.matching.graphs import edge_lists
from webapp.labs.matching.graphs.classics import CLASSICS
from webapp.labs.matching.partners import neighbourhood, ring_around
from webapp.labs.matching.study import Study
from webapp.labs.matching.urls import BenchState
from webapp.labs.pages import stoppable
from webapp.play.chosen import why_unplayable
from webapp.rosters import service as rosters
from webapp.web.context import current_site, is_htmx
from webapp.web.fields import SEEDS
from webapp.web.forms import Form

Values = dict[str, Any]


def render_chapter(bench: BenchState) -> Response:
    """Render one page of the matching lab's workbench.

    `bench` holds the settings that were read from the URL, including which page to show.
    """
    status = max(form.status for form in bench.forms.values())
    chosen = {field.name: field.data for form in bench.forms.values() for field in form}
    drawn = "source", bench.chapter
    html = render_template(
        "labs/matching/page.html",
        bench=bench,
        chosen=chosen,
        other_forms=[form for name, form in bench.forms.items() if name not in drawn],
        graph=bench.graph,
        custom=bench.custom,
        classics=CLASSICS,
        most_vertices=edge_lists.MAX_VERTICES,
        why_unplayable=why_unplayable,
        pick=bench.pick,
        **_CHAPTERS[bench.chapter](bench, chosen),
    )
    return make_response(html, status, _history(bench))


def render_story() -> tuple[str, int]:
    """Render the matching lab's story page, and return its HTML and HTTP status code.

    The URL's parameters say what its interactive examples show, such as the pairs that the visitor
    has made.
    """
    form = MatchingStoryForm.from_query()
    head, graph = form.open_roster()
    puzzle, (dealt, frames) = story.unpairable(graph), story.tempting_deal(graph, form.seed.data)
    tried = _story_pairing(form, puzzle, "tried", "trying")
    scored = _story_pairing(form, dealt, "pairs", "held")
    # Cards that fall into odd groups by themselves have no bottleneck to find.
    if len(puzzle.components) > 1:
        trial = puzzle.trial([]) if tried.is_stuck else None
    else:
        is_lifted = puzzle.blockage and form.aside.data is not None
        trial = puzzle.trial([form.aside.data]) if is_lifted else None
    html = render_template(
        "labs/matching/story.html",
        form=form,
        roster=head,
        tried=tried,
        trial=trial,
        tried_layout=story.lay_out(puzzle, trial),
        frame=frames[form.dealt.data - 1],
        scored=scored,
        dealt_layout=story.lay_out(dealt),
        next_seed=(form.seed.data + 1) % len(SEEDS),
    )
    return html, form.status


def _story_pairing(form: Form, study: Study, pairs_field: str, held_field: str) -> story.Pairing:
    """Read from `form` the pairs that the visitor has made on an example board in the lab's story.

    `study` holds the board. `pairs_field` names the form field that lists the pairs. `held_field`
    names the field for a card that has been clicked and is waiting for a partner.

    Return an object that holds the board, the pairs and the waiting card. If the pairs are not
    valid on this board, they are all dropped, and the form gets an error.
    """
    pairs = []
    with form.catching():
        pairs = read_pairs(form[pairs_field].data, study.weights)
    if any(form[held_field].data in pair for pair in pairs):
        form[held_field].data = None
    form[pairs_field].data = write_pairs(pairs)
    return story.Pairing(study, pairs, form[held_field].data)


def _roster(bench: BenchState, chosen: Values) -> Values:
    if bench.custom:
        return {}
    around = neighbourhood(bench.weapons, bench.weapon)
    return {
        "rosters": rosters.offered(current_site()),
        "around": around,
        "close_up": Study(bench.weapons, around.sample),
        "ring": ring_around(bench.weapons, bench.weapon),
    }


def _deal(bench: BenchState, chosen: Values) -> Values:
    frames, size = [], None
    with bench.forms["deal"].catching():  # a small graph is no fault of the request
        size = deal_steps.deal_size(bench.graph)
        frames = deal_steps.frames(bench.graph, chosen["method"], chosen["seed"], size)
    step = min(chosen["step"], len(frames))
    dealt = Study(bench.graph, frames[step - 1].nodes) if frames else None
    return {"frames": frames, "step": step, "dealt": dealt, "deal_size": size}


def _pick(bench: BenchState, chosen: Values) -> Values:
    add, count = bench.forms["pick"]["add"], len(bench.cards)
    if count % 2 and not add.errors:
        add.errors = [_odd_count(count)]  # type: ignore[list-item]
    return {"trial": bench.pick.trial([bench.cards.index(node) for node in bench.aside])}


def _hand(bench: BenchState, chosen: Values) -> Values:
    return {"hand_frames": hand_frames(bench.pick.weights, bench.pairs, chosen["goal"])}


def _outcomes(bench: BenchState, chosen: Values) -> Values:
    return {"ended": Study(bench.weapons, bench.found) if bench.found else bench.pick}


def _clearing(bench: BenchState, chosen: Values) -> Values:
    if chosen["example"] is Example.OWN:
        return {"example": bench.pick}
    return {"example": Study(bench.weapons, fixed_example(bench.weapons, chosen["example"]))}


def _experiment(bench: BenchState, chosen: Values) -> Values:
    try:
        size = deal_steps.deal_size(bench.graph)
    except NoBoard as refusal:
        return {"too_small": refusal}
    job = service.find_experiment(current_site(), chosen["job"]) if chosen["job"] else None
    shown = {"job": job, "stoppable": stoppable(job)}
    return shown | {"deal_size": size, "most_deals": experiment.MAX_DEALS}


_CHAPTERS = {
    "roster": _roster,
    "deal": _deal,
    "pick": _pick,
    "hand": _hand,
    "outcomes": _outcomes,
    "clearing": _clearing,
    "experiment": _experiment,
}


def _history(bench: BenchState) -> dict[str, str]:
    """Return the response header that makes htmx update the browser's address bar.

    The new URL encodes `bench`, the workbench's current settings. If the visitor changed
    the roster, graph, cards or pairs, the URL is added to the browser's history, so that
    Back undoes the change. Otherwise it replaces the current history entry.

    Return {} if the request is not from htmx, or if the URL is too long.
    """
    if not is_htmx() or len(bench.url()) > MAX_URL_LENGTH:
        return {}
    before = request.headers.get("HX-Current-URL")
    undoable = before and bench.replaces_work_of(before)
    return {"HX-Push-Url" if undoable else "HX-Replace-Url": bench.url()}


def _odd_count(count: int) -> InputError:
    return InputError(
        "An odd number of cards (%(count)s) can never all be paired. Add one or remove one.",
        count=count,
    )
