"""Whatever involves chance or typing redirects to a plain address that can be shared."""

from flask import Blueprint, Response, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.wrappers import Response as Redirect

from webapp.labs.matching import deal_steps, pages, picking, service
from webapp.labs.matching.addresses import LabState, chapter_asked_for, check_length
from webapp.labs.matching.forms import CHAPTERS, BoardForm, ChapterForm
from webapp.labs.matching.graphs import edge_lists, packing
from webapp.play.board.pages import redirect_to
from webapp.play.chosen import service as chosen
from webapp.rosters import service as rosters
from webapp.rosters.store import RosterHead
from webapp.web.context import current_site, current_visitor

blueprint = Blueprint("matching_lab", __name__, url_prefix="/labs/matching")


@blueprint.get("")
def show() -> ResponseReturnValue:
    """Show the story, unless the URL has a workbench parameter: then show its chapter."""
    chapter = chapter_asked_for(request.args)
    return workbench(chapter) if chapter else story()


@blueprint.get("/story")
def story() -> tuple[str, int]:
    return pages.render_story()


@blueprint.get(f"/<any({', '.join(CHAPTERS)}):chapter>")
def workbench(chapter: str) -> Response | Redirect:
    address = LabState(current_site(), chapter)
    return _act(address) or pages.render_chapter(address)


@blueprint.post("/graph")
def read_graph() -> Response | Redirect:
    """A post, since a pasted list can be longer than a proxy lets an address be."""
    address = LabState(current_site(), ChapterForm.posted().checked().chapter.data)
    form = address.forms["source"]
    with form.catching():
        graph = edge_lists.read_edges(form["typed"].data)
        if address.plain and (graph.cards, graph.matrix) == (
            address.plain.cards,
            address.plain.matrix,
        ):
            return _go(address.url("source"))
        return _go(address.with_graph(**packing.parameters_of(graph)))
    return pages.render_chapter(address)


@blueprint.post("/experiment")
def start_experiment() -> Response | Redirect:
    site = current_site()
    address = LabState(site, "experiment")
    form = address.forms["experiment"]
    with form.catching():
        if not form.errors:
            deals = form["deals"].data
            job = service.start_experiment(site, current_visitor(), address.graph, deals)
            return _go(address.url("experiment", job=job))
    return pages.render_chapter(address)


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
    nodes, refusal = picking.find_weapons(graph, form.cards.data, "cards")
    if refusal:
        raise refusal
    return head, nodes


def _go(address: str) -> Redirect:
    return redirect(check_length(address), 303)


def _act(address: LabState) -> Redirect | None:
    """Do what the query asks, if anything, and go to the address of the outcome."""
    weapons, asked, pick = address.weapons, request.args, address.forms["pick"]
    with pick.catching():
        if "add" in asked and not address.plain:
            added, refusal = picking.find_weapons(weapons, asked["add"], "add")
            if refusal:
                raise refusal
            return _go(address.with_cards("pick", picking.check_pick(address.cards + added, "add")))
    if preset := pick["preset"].data:
        with address.forms["outcomes" if preset == "differ" else "pick"].catching():
            board = service.preset_board(weapons, preset)
            if preset == "differ":
                return _go(address.url("outcomes", found=address.keys(board)))
            return _go(address.with_cards("pick", board))
    with address.forms["deal"].catching():
        if asked.get("deal") == "failing":
            seed = service.deal_seed(address.graph, failing=True)
            first_check = deal_steps.deal_size(address.graph) + 1
            return _go(address.url("deal", method=None, seed=seed, step=first_check))
        if "deal" in asked:
            seed = service.deal_seed(address.graph, failing=False)
            return _go(address.url("deal", seed=seed, step=None))
    return None
