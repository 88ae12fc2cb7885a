"""Whatever involves chance or typing redirects to a plain address that can be shared."""

from flask import Blueprint, Response, make_response, redirect, render_template, request
from werkzeug.wrappers import Response as Redirect

from webapp.core.errors import InputError
from webapp.labs.matching import deal_steps, experiment, picking, service
from webapp.labs.matching.addresses import LabState
from webapp.labs.matching.exhibits import standing_exhibit
from webapp.labs.matching.forms import Example
from webapp.labs.matching.neighbourhood import neighbourhood
from webapp.labs.matching.ring import ring_around
from webapp.labs.matching.study import Study
from webapp.rosters import service as rosters
from webapp.web.context import current_site, current_visitor, is_htmx

blueprint = Blueprint("matching_lab", __name__, url_prefix="/labs/matching")


@blueprint.get("")
def show() -> Response | Redirect:
    address = LabState(current_site())
    if onward := _act(address):
        return redirect(onward, 303)
    return _page(address)


@blueprint.post("/experiment")
def start_experiment() -> Response | Redirect:
    site = current_site()
    address = LabState(site)
    form = address.forms["experiment"]
    with form.catching():
        if not form.errors:
            deals = form["deals"].data
            job = service.start_experiment(site, current_visitor(), address.graph, deals)
            return redirect(address.url("experiment", job=job), 303)
    return _page(address)


def _act(address: LabState) -> str | None:
    """Do what the query asks, if anything, and give the address of the outcome."""
    graph, asked, pick = address.graph, request.args, address.forms["pick"]
    with pick.catching():
        if "add" in asked:
            names = picking.split_names(graph, asked["add"])
            added = [picking.find_weapon(graph, name, "add") for name in names]
            cards = picking.check_pick([*address.cards, *added], "add")
            return address.with_cards("pick", cards, address.aside)
    if preset := pick["preset"].data:
        chapter = "outcomes" if preset == "differ" else "pick"
        with address.forms[chapter].catching():
            return address.with_cards(chapter, service.preset_board(graph, preset))
    with address.forms["deal"].catching():
        if asked.get("deal") == "failing":
            seed = service.deal_seed(graph, failing=True)
            return address.url("deal", method=None, seed=seed, step=deal_steps.FIRST_CHECK)
        if "deal" in asked:
            return address.url("deal", seed=service.deal_seed(graph, failing=False), step=None)
    return None


def _page(address: LabState) -> Response:
    site, graph = current_site(), address.graph
    status = max(form.status for form in address.forms.values())
    chosen = {field.name: field.data for form in address.forms.values() for field in form}
    frames = []
    with address.forms["deal"].catching():  # a small roster is no fault of the request
        frames = deal_steps.frames(graph, chosen["method"], chosen["seed"])
    step = min(chosen["step"], len(frames))
    pick, add = Study(graph, address.cards), address.forms["pick"]["add"]
    if len(pick.cards) % 2 and not add.errors:
        add.errors = [_odd_count(len(pick.cards))]  # type: ignore[list-item]
    around = neighbourhood(graph, address.weapon)
    example, job_id = chosen["example"], chosen["job"][:40]
    html = render_template(
        "labs/matching/page.html",
        address=address,
        chosen=chosen,
        graph=graph,
        rosters=rosters.offered(site),
        around=around,
        close_up=Study(graph, around.sample),
        ring=ring_around(graph, address.weapon),
        frames=frames,
        step=step,
        dealt=Study(graph, frames[step - 1].nodes) if frames else None,
        pick=pick,
        trial=pick.trial([address.cards.index(node) for node in address.aside]),
        example=pick if example is Example.OWN else Study(graph, standing_exhibit(graph, example)),
        most_deals=experiment.MAX_DEALS,
        job=service.find_experiment(site, job_id) if job_id else None,
    )
    return make_response(html, status, {"HX-Replace-Url": address.url()} if is_htmx() else {})


def _odd_count(count: int) -> InputError:
    return InputError(
        "An odd number of cards (%(count)s) can never all be paired. Add one or remove one.",
        count=count,
    )
