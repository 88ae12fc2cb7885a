"""The Flask routes of the matching lab.

After a visitor types a graph or asks for something random, they are redirected to a URL that
encodes the result, so that the page can be shared.
"""

from flask import Blueprint, Response, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.wrappers import Response as Redirect

from webapp.labs.matching import deal_steps, pages, service, weapon_names
from webapp.labs.matching.forms import CHAPTERS, BoardForm, ChapterForm
from webapp.labs.matching.graphs import edge_lists
from webapp.labs.matching.urls import BenchState, chapter_asked_for, check_length, parameters_of
from webapp.play import chosen
from webapp.play.board.pages import redirect_to
from webapp.rosters import service as rosters
from webapp.rosters.store import RosterHead
from webapp.web.context import current_site, current_visitor

blueprint = Blueprint("matching_lab", __name__, url_prefix="/labs/matching")


@blueprint.get("")
def show() -> ResponseReturnValue:
    """Serve the matching lab's root URL, choosing the page from the query string.

    If the query has parameters that a workbench page uses, show that page. Otherwise show the lab's
    story.
    """
    chapter = chapter_asked_for(request.args)
    return workbench(chapter) if chapter else story()


@blueprint.get("/story")
def story() -> tuple[str, int]:
    return pages.render_story()


@blueprint.get(f"/<any({', '.join(CHAPTERS)}):chapter>")
def workbench(chapter: str) -> Response | Redirect:
    bench = BenchState(current_site(), chapter)
    return _act(bench) or pages.render_chapter(bench)


@blueprint.post("/graph")
def read_graph() -> Response | Redirect:
    """Parse the list of edges that a visitor typed, and redirect to the page for that graph.

    If the list is faulty, show the form again with the error. The form uses POST, since the list
    can be longer than a proxy lets a URL be.
    """
    bench = BenchState(current_site(), ChapterForm.posted().checked().chapter.data)
    form = bench.forms["source"]
    with form.catching():
        graph = edge_lists.read_edges(form["typed"].data, sure="sure" in request.form)
        if bench.custom and (graph.cards, graph.matrix) == (
            bench.custom.cards,
            bench.custom.matrix,
        ):
            return _go(bench.url("source"))
        return _go(bench.with_graph(**parameters_of(graph)))
    return pages.render_chapter(bench)


@blueprint.post("/experiment")
def start_experiment() -> Response | Redirect:
    site = current_site()
    bench = BenchState(site, "experiment")
    form = bench.forms["experiment"]
    with form.catching():
        if not form.errors:
            deals = form["deals"].data
            job = service.start_experiment(site, current_visitor(), bench.graph, deals)
            return _go(bench.url("experiment", job=job))
    return pages.render_chapter(bench)


@blueprint.post("/play")
def play() -> Response:
    return redirect_to(chosen.start(current_site(), current_visitor(), *_posted_board()))


@blueprint.post("/challenge")
def challenge() -> Redirect:
    challenge_id = chosen.challenge(current_site(), current_visitor(), *_posted_board())
    return _go(url_for("challenges.show", challenge_id=challenge_id))


def _posted_board() -> tuple[RosterHead, tuple[int, ...]]:
    site, form = current_site(), BoardForm.posted().checked()
    head = rosters.choose(site, form.roster.data or None)
    graph = rosters.graph_of(site, head.revision_id)
    nodes, refusal = weapon_names.find_weapons(graph, form.cards.data, "cards")
    if refusal:
        raise refusal
    return head, nodes


def _go(url: str) -> Redirect:
    return redirect(check_length(url), 303)


def _act(bench: BenchState) -> Redirect | None:
    """Carry out the action that the URL asks for, and return a redirect to the result.

    `bench` is the current state of the matching lab's workbench. Each action has its own
    query parameter:

    - `add` adds the named weapons to the board.
    - `preset` names a type of example, and searches the roster for a board of that type.
    - `deal` picks a new random seed for the animation that shows how a board is dealt.

    Return None if the URL asks for no action. If the action fails, put the error on one of
    `bench.forms` and return None.
    """
    weapons, asked, pick = bench.weapons, request.args, bench.forms["pick"]
    with pick.catching():
        if "add" in asked and not bench.custom:
            added, refusal = weapon_names.find_weapons(weapons, asked["add"], "add")
            if refusal:
                raise refusal
            return _go(
                bench.with_cards("pick", weapon_names.check_pick(bench.cards + added, "add"))
            )
    if preset := pick["preset"].data:
        with bench.forms["outcomes" if preset == "differ" else "pick"].catching():
            board = service.preset_board(weapons, preset)
            if preset == "differ":
                return _go(bench.url("outcomes", found=bench.keys(board)))
            return _go(bench.with_cards("pick", board))
    with bench.forms["deal"].catching():
        if asked.get("deal") == "failing":
            seed = service.deal_seed(bench.graph, failing=True)
            first_check = deal_steps.deal_size(bench.graph) + 1
            return _go(bench.url("deal", method=None, seed=seed, step=first_check))
        if "deal" in asked:
            seed = service.deal_seed(bench.graph, failing=False)
            return _go(bench.url("deal", seed=seed, step=None))
    return None
