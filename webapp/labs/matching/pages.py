"""The lab's one page: what each chapter shows for an address."""

from typing import Any

from flask import Response, make_response, render_template, request

from webapp.core.errors import InputError
from webapp.labs.matching import deal_steps, experiment, service
from webapp.labs.matching.addresses import MAX_LENGTH, LabState
from webapp.labs.matching.by_hand import hand_frames
from webapp.labs.matching.exhibits import standing_exhibit
from webapp.labs.matching.forms import Example
from webapp.labs.matching.graphs import edge_lists
from webapp.labs.matching.graphs.classics import CLASSICS
from webapp.labs.matching.neighbourhood import neighbourhood
from webapp.labs.matching.ring import ring_around
from webapp.labs.matching.study import Study
from webapp.play.chosen.service import why_unplayable
from webapp.rosters import service as rosters
from webapp.web.context import current_site, is_htmx


def render(address: LabState) -> Response:
    site, weapons, pick = current_site(), address.weapons, address.pick
    status = max(form.status for form in address.forms.values())
    chosen = {field.name: field.data for form in address.forms.values() for field in form}
    add = address.forms["pick"]["add"]
    if len(pick.cards) % 2 and not add.errors:
        add.errors = [_odd_count(len(pick.cards))]  # type: ignore[list-item]
    example = chosen["example"]
    html = render_template(
        "labs/matching/page.html",
        address=address,
        chosen=chosen,
        graph=address.graph,
        plain=address.plain,
        classics=CLASSICS,
        most_vertices=edge_lists.MAX_VERTICES,
        why_unplayable=why_unplayable,
        **({} if address.plain else _roster(address)),
        **_deal(address, chosen),
        pick=pick,
        trial=pick.trial([address.cards.index(node) for node in address.aside]),
        hand_frames=hand_frames(pick.weights, address.pairs, chosen["goal"]),
        ended=Study(weapons, address.found) if address.found else pick,
        example=pick
        if example is Example.OWN
        else Study(weapons, standing_exhibit(weapons, example)),
        most_deals=experiment.MAX_DEALS,
        job=service.find_experiment(site, chosen["job"]) if chosen["job"] else None,
    )
    return make_response(html, status, _history(address))


def _roster(address: LabState) -> dict[str, Any]:
    around = neighbourhood(address.weapons, address.weapon)
    return {
        "rosters": rosters.offered(current_site()),
        "around": around,
        "close_up": Study(address.weapons, around.sample),
        "ring": ring_around(address.weapons, address.weapon),
    }


def _deal(address: LabState, chosen: dict[str, Any]) -> dict[str, Any]:
    frames, size = [], None
    with address.forms["deal"].catching():  # a small graph is no fault of the request
        size = deal_steps.deal_size(address.graph)
        frames = deal_steps.frames(address.graph, chosen["method"], chosen["seed"], size)
    step = min(chosen["step"], len(frames))
    dealt = Study(address.graph, frames[step - 1].nodes) if frames else None
    return {"frames": frames, "step": step, "dealt": dealt, "deal_size": size}


def _history(address: LabState) -> dict[str, str]:
    """Without a header, the browser stands at the address that it asked for."""
    if not is_htmx() or len(address.url()) > MAX_LENGTH:
        return {}
    before = request.headers.get("HX-Current-URL")
    undoable = before and address.replaces_work_of(before)
    return {"HX-Push-Url" if undoable else "HX-Replace-Url": address.url()}


def _odd_count(count: int) -> InputError:
    return InputError(
        "An odd number of cards (%(count)s) can never all be paired. Add one or remove one.",
        count=count,
    )
