"""The routes of the seating lab, a demo of balancing poker tables.

Its pages are an introduction, an example tournament with the moves that balance its
tables, a step-by-step run of the Hungarian method, and a tournament simulator.
"""

import math
import random
from dataclasses import replace
from functools import partial
from typing import Any

from flask import Blueprint, Response, render_template, request, url_for

from webapp.core import assignment
from webapp.core.seating import PRESETS
from webapp.labs.pages import stoppable
from webapp.labs.seating import matrices, story, trials
from webapp.labs.seating.forms import MatrixForm, RoomForm, SeatingStoryForm, TrialForm
from webapp.labs.seating.typed_matrix import read_matrix, with_names
from webapp.rosters import service as rosters
from webapp.rosters.pages import use_words_on_offer
from webapp.site.jobs import runner
from webapp.web.context import current_site, current_visitor
from webapp.web.fields import SEEDS
from webapp.web.forms import answer, go_to
from webapp.web.i18n import local_name, use_words

JOB_KIND = "seating-trial"

blueprint = Blueprint("seating_lab", __name__, url_prefix="/labs/seating")


@blueprint.app_template_filter("seating_number")
def decimal(value: float) -> str:
    """Format a cost with up to four decimals and no trailing zeros.

    An infinite cost, which marks a forbidden choice, is shown as ×.
    """
    return "×" if value == math.inf else f"{value + 0:.4f}".rstrip("0").rstrip(".")


@blueprint.app_template_global()
def least_uncovered(steps: list[assignment.Step], index: int) -> float | None:
    """Return the smallest uncovered matrix entry at a step of the Hungarian method.

    The method covers the zeros of its cost matrix by drawing lines through rows and
    columns. An "adjust" step then subtracts the smallest uncovered entry from all the
    uncovered entries.

    `steps` lists the steps that the method took. If `steps[index]` or `steps[index + 1]`
    is an "adjust" step, return the amount that it subtracts. Otherwise return None.
    """
    adjusting = (step for step in steps[index : index + 2] if step.kind == "adjust")
    return next((step.amounts[0] for step in adjusting), None)


@blueprint.get("")
def show() -> tuple[str, int]:
    """Show the seating lab's introduction, or its example tournament.

    The tournament is shown if the URL has any query parameter of `RoomForm`, such as
    `players` or `seats`.
    """
    return room("room") if any(field.name in request.args for field in RoomForm()) else show_story()


@blueprint.get("/story", endpoint="story")
def show_story() -> tuple[str, int]:
    form = SeatingStoryForm.from_query()
    head, graph = form.open_roster()
    cards = story.player_cards(graph)
    matrix = replace(story.broken_table_matrix(), cards=cards[: story.MOVERS])
    solution = assignment.hungarian(matrix.costs)
    page = render_template(
        "labs/seating/story.html",
        form=form,
        roster=head,
        cards=cards,
        field=story.broken_table().field,
        matrix=matrix,
        seating=form.read_seating(matrix.costs),
        greedy=story.seat_greedily(matrix.costs),
        solution=solution,
        index=min(form.step.data, len(solution.steps)) - 1,
        uneven=story.uneven_tables(form.moves.data),
    )
    return page, form.status


@blueprint.get("/<any(room, plan):part>")
def room(part: str) -> tuple[str, int]:
    """Show one of the seating lab's two pages about an example poker tournament.

    If `part` is "room", the page shows the tables. If it is "plan", the page shows the
    moves that would balance them.

    Each move has a cost, made up of factors such as how often the player has been moved
    before. On both pages, the visitor can set the weight of each factor.
    """
    form = RoomForm.from_query()
    shown, policy = form.read_room(), form.policy.data
    form.players.data, form.seats.data = max(shown.start.size, 2), shown.start.seats_per_table
    plan = shown.plan(policy)
    page = _page(
        "room",
        form,
        part=part,
        room=shown,
        field=shown.field,
        policy=policy,
        plan=plan,
        summaries=shown.compare({policy: plan}),
        after=shown.field.apply(plan.moves),
        here=form.query_for(shown),
        more_busts=form.query_for(shown.with_random_busts(3)),
        no_busts=form.query_for(replace(shown, out=())),
        played_on=form.query_for(shown.played_on(plan)) if shown.field.size else None,
    )
    return page, form.status


@blueprint.get("/hungarian")
def hungarian() -> tuple[str, int]:
    usual = {} if "field" in request.args else {"seed": matrices.OPENING_SEED}
    form = MatrixForm.from_query(**usual)
    found: dict[str, Any] = {}
    with form.catching():
        matrix, query = _chosen_matrix(form)
        try:
            solution = assignment.hungarian(matrix.costs)
        except assignment.NoAssignment as proof:
            start = assignment.Step("start", tuple(map(tuple, matrix.costs)))
            found = {"matrix": matrix, "steps": [start], "impossible": with_names(proof, matrix)}
        else:
            index = min(max(form.step.data, 1), len(solution.steps)) - 1
            found = {"matrix": matrix, "solution": solution, "index": index, "query": query}
        if form.costs.data is None:
            form.costs.raw_data = ["\n".join(" ".join(map(decimal, row)) for row in matrix.costs)]
    return _page("hungarian", form, **found), form.status


@blueprint.get("/teams")
def draw_teams() -> Response:
    """Pick two random teams of weapons, and redirect to the Hungarian method's page for them.

    That page pairs each weapon of one team with a weapon of the other, for the most points
    in total. Its URL names the weapons, so that it can be shared.
    """
    head = rosters.choose(current_site(), MatrixForm.from_query().roster.data)
    keys = matrices.draw_teams(rosters.graph_of(current_site(), head.revision_id), random.Random())
    return go_to(url_for(".hungarian", roster=head.key, teams=",".join(keys)))


@blueprint.get("/simulator")
def simulator() -> tuple[str, int]:
    form, job_id = TrialForm.from_query(), request.args.get("job")
    job = runner.find(current_site(), job_id, JOB_KIND) if job_id else None
    return _page("simulator", form, job=job, stoppable=stoppable(job)), form.status


@blueprint.post("/simulator")
def simulate() -> Response:
    def start() -> Response:
        task = partial(trials.run, trials.Trial(**form.data))
        site, visitor = current_site(), current_visitor()
        job_id = runner.start(site, visitor, JOB_KIND, task, params=form.data, reuse=True)
        return go_to(url_for(".simulator", job=job_id, _anchor="results", **form.data))

    form = TrialForm.posted()
    return answer(form, lambda: _page("simulator", form), start)


def _chosen_matrix(form: MatrixForm) -> tuple[matrices.Matrix, dict[str, Any]]:
    """Return (cost matrix, URL parameters) for the page on the Hungarian method.

    The URL parameters make a link that shows the same matrix again. The matrix is built
    from the first of these that `form` holds: costs typed by the visitor, two teams of
    weapons, or a poker tournament. If it holds none, a random tournament is used.
    """
    use_words_on_offer()
    if form.costs.data is not None:
        return read_matrix(form.costs.data), {"costs": form.costs.data}
    if form.teams.data is not None:
        head = rosters.choose(current_site(), form.roster.data)
        graph = rosters.graph_of(current_site(), head.revision_id)
        use_words(graph.roster.words)
        chosen = matrices.named_teams(graph, form.teams.data)
        names = [local_name(card.weapon) for card in chosen.cards]
        return matrices.of_teams(chosen, names), {"roster": head.key, "teams": form.teams.data}
    if form.field.data is not None:
        shown = form.read_room()
        return matrices.of_room(shown), form.query_for(shown)
    return matrices.of_room(matrices.breaking_table(form.seed.data)), {"seed": form.seed.data}


def _page(name: str, form: RoomForm | TrialForm, **shown: Any) -> str:
    shared = {
        "presets": PRESETS,
        "matrices": matrices,
        "next_seed": (form.seed.data + 1) % len(SEEDS),
    }
    return render_template(f"labs/seating/{name}.html", form=form, **shared, **shown)
