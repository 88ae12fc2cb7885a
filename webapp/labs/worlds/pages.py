"""Builds the worlds lab's pages: the story, which introduces the lab, and the workbench.

`render_story` renders the story. `sections` computes the results that the workbench
shows.
"""

import math
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

import numpy as np
from flask import render_template
from werkzeug.datastructures import MultiDict

from webapp.core.errors import InputError, TooLarge
from webapp.core.spelling import read_whole
from webapp.core.worlds import EXACT_METHODS, Chances
from webapp.labs.pages import stoppable
from webapp.labs.worlds import presets, service, story
from webapp.labs.worlds.forms import QuestionForm, SamplesForm, WalkForm, WorldsStoryForm
from webapp.labs.worlds.grid import Setup
from webapp.labs.worlds.illustrations import frame_at, picture_of
from webapp.labs.worlds.urls import GridLabels, LineLabel, State, url_of
from webapp.rosters.service import graph_of
from webapp.site.jobs import runner
from webapp.site.jobs.store import JobState
from webapp.web.context import current_site, current_visitor
from webapp.web.drawing.chance_text import chance_text
from webapp.web.fields import SEEDS
from webapp.web.forms import Form
from webapp.web.i18n import local_name, use_words

AnyForm = TypeVar("AnyForm", bound=Form)
Section = dict[str, Any]

WORLDS_PER_PAGE = 4
COUNTS_SHOWN = 4  # in the story: the count of worlds now, and before the last few flips


def render_story() -> tuple[str, int]:
    """Render the worlds lab's introductory page, and return its HTML and HTTP status.

    The page uses a partly played board as its example. If the URL names one of the
    visitor's games, that game's board is used. Otherwise a sample board is dealt.
    """
    form = WorldsStoryForm.from_query()
    head, graph = form.open_roster()
    roster_key = head.key
    if form.game.data:
        stored = presets.coached_game(current_site(), current_visitor(), form.game.data)
        graph, roster_key = graph_of(current_site(), stored.revision_id), stored.roster_key
        use_words(graph.roster.words)
        boards = [story.from_game(graph, stored.game)]
    else:
        boards = [story.half_played(graph, form.seed.data)]
    # The game may have gone on since the link was made, so a card that is now seen is skipped.
    flips = []
    for position in map(read_whole, form.flips.data.split(",")):
        if position is not None and position in boards[-1].unseen:
            boards.append(boards[-1].flipped(position))
            flips.append(position)
    form.flips.data = ",".join(map(str, flips))
    board, first = boards[-1], form.first.data
    subs, specials = (
        [LineLabel(local_name(part), part) for part, _ in tally]
        for tally in (board.clues.subs, board.clues.specials)
    )
    is_chosen = form.cell.data in range(len(subs) * len(specials))
    worlds, grid_url = board.imagine(), None
    with suppress(TooLarge):  # a large game may have more subs than the workbench has rows
        grid = presets.grid_of(board.clues, graph, roster_key, local_name)
        grid_url = url_of(grid, "grid", game=None if flips else form.game.data or None)
    html = render_template(
        "labs/worlds/story.html",
        form=form,
        board=board,
        flips=flips,
        counts=[each.count for each in boards[-COUNTS_SHOWN:]],
        labels=GridLabels(subs, specials),
        worlds=worlds[first:] + worlds[:first],
        cell=divmod(form.cell.data, len(specials)) if is_chosen else board.most_open_cell,
        chance_in_words=partial(chance_in_words, board.setup, board.chances),
        shares=story.same_card_shares(form.cards.data),
        samples=story.BIAS_SAMPLES,
        grid_url=grid_url,
        next_seed=_after(form.seed.data),
    )
    return html, form.status


def sections(setup: Setup, state: State) -> tuple[Section, State]:
    """Compute the results that the worlds lab's workbench shows, such as chances and samples.

    `setup` holds the numbers that the visitor entered in the grid. `state` holds the
    URL parameters that are not part of the grid.

    Return two dicts. The first holds the values for the templates. The second is a
    cleaned-up `state`, for use in links that should show the same results.
    """
    shown: Section = {"stock": setup.stock, "exact_methods": EXACT_METHODS}
    held: dict[str, object] = {"game": state.get("game")}
    # Each function returns its section's template values. Under the key "state", it also returns
    # the URL parameters that links must keep.
    for section in (_chances, _steps, _comparison, _export):
        shown |= section(setup, state)
        held |= shown.pop("state")
    shown["stoppable"] = stoppable(shown["survey"], shown["comparison"], shown["export"])
    return shown, {name: str(value) for name, value in held.items() if value is not None}


def read(kind: type[AnyForm], state: State, **current: Any) -> AnyForm:
    """Return a validated form of the class `kind`, filled from the URL parameters in `state`.

    Each keyword argument sets the default value of the field with that name. It
    overrides any default declared in the form class.

    A field keeps its default if its parameter is missing or cannot be parsed. In the
    second case, the field also gets an error for the page to show.
    """
    form = kind(MultiDict(state), data=current)
    form.validate()
    return form


def chance_in_words(
    setup: Setup, chances: Chances, hand: int, rank: int, k: int, places: int = 0
) -> str:
    """Return the chance that `hand` holds at least `k` cards of `rank`, as text like "25.6%".

    The chance is read from `chances` and written with `places` decimals.

    If `chances` was estimated by sampling, a chance of 0 or 1 may not be exact. It is
    then written "≈0%" or "≈100%". The ≈ is left off if the grid's numbers, `setup`, make
    the answer obvious. For example, a hand of 3 cards cannot hold 4 of one rank.
    """
    chance, span = chances.at_least(hand, rank, k), setup.span(hand, rank)
    is_unproven = not chances.exact and chance in (0, 1) and span[0] < k <= span[-1]
    return "≈" * is_unproven + chance_text(chance, places)


def _chances(setup: Setup, state: State) -> Section:
    question = _question(setup, state)
    job = None if question.exact.data else service.glance(setup)
    is_glance = job is not None
    job = job or _survey(setup, state.get("survey"))
    found: Section = {"survey": job, "question": question, "is_glance": is_glance}
    if job.state == "done" and job.result["laws"]:
        laws = job.result["laws"]
        law = question.law.data if question.law.data in laws else next(iter(laws))
        chances = {
            name: Chances(np.array(data["chances"]["table"]), data["chances"]["samples"])
            for name, data in laws.items()
        }
        worlds = list(enumerate(laws[law]["worlds"], 1))
        page = question.page.data % math.ceil(len(worlds) / WORLDS_PER_PAGE)
        found |= {
            "law": law,
            "chances": chances,
            "chance_in_words": partial(chance_in_words, setup),
            "page": page,
            "shown_worlds": worlds[page * WORLDS_PER_PAGE :][:WORLDS_PER_PAGE],
        }
        if "shuffle" in laws and any(setup.rows):
            deals, number = laws["shuffle"]["worlds"], question.deal.data
            found["deal"] = picture_of(setup, deals[number % len(deals)], number)
        question.law.data, question.page.data = law, page
    return found | {"state": question.query(cell=None, survey=None if is_glance else job.id)}


def _survey(setup: Setup, job_id: str | None) -> runner.Job:
    site = current_site()
    job = service.find_for(site, job_id, service.SURVEY, setup) if job_id else None
    if job and job.params:
        return job
    try:
        return runner.find(site, service.start_survey(site, current_visitor(), setup))
    except runner.Busy as busy:
        return runner.Job("busy", JobState.FAILED, error=busy)


def _steps(setup: Setup, state: State) -> Section:
    form = read(WalkForm, state)
    if form.go.data is not None:
        form.step.data = form.go.data
    if form.again.data:
        form.seed.data, form.step.data = _after(form.seed.data), 0
    walk, seed = form.walk.data, form.seed.data
    found: Section = {"walk_form": form, "walk": walk, "next_seed": _after(seed)}
    try:
        found["frame"] = frame = frame_at(setup, walk, seed, form.step.data)
        form.step.data = frame.number
    except InputError as error:  # a large grid is no fault of the request
        found["walk_error"] = error
    return found | {"state": form.query(go=None, again=None)}


def _after(seed: int) -> int:
    return (seed + 1) % SEEDS.stop


def _comparison(setup: Setup, state: State) -> Section:
    job = _job(setup, state.get("comparison"), service.COMPARISON)
    raced = bool(job and job.params and job.params["with_facts"])
    ticked = state.get("with-facts", str(int(raced))) != "0"
    return {
        "comparison": job,
        "with_facts": ticked,
        "methods": setup.worlds().methods,
        "state": {
            "comparison": job and state["comparison"],
            "with-facts": int(ticked) if ticked or raced else None,
        },
    }


def _export(setup: Setup, state: State) -> Section:
    job = _job(setup, state.get("export"), service.EXPORT)
    order = job.params["order"] if job and job.params else {}
    # If the URL names only the job, the form is filled in from the job's order.
    form = read(SamplesForm, state, **{} if "count" in state else order)
    held = form.query(format=None, export=job and state["export"])
    return {
        "export": job,
        "order": order,
        "export_form": form,
        "most_exported": service.most_exported(setup),
        "state": held | ({"count": form.count.data} if job else {}),
    }


def _job(setup: Setup, job_id: str | None, kind: str) -> runner.Job | None:
    return service.find_for(current_site(), job_id, kind, setup) if job_id else None


def _question(setup: Setup, state: State) -> QuestionForm:
    """Return the form that asks "does this hand hold at least this many cards of this rank?".

    Its fields `who` (the hand), `k` (the number) and `what` (the rank) are read from the URL
    parameters in `state`. Missing ones get defaults that suit `setup`, the hands and ranks being
    studied.
    """
    hands, ranks = len(setup.rows), len(setup.cols)
    unknown = ((i, j) for i, j in np.ndindex(hands, ranks) if _is_open(setup, i, j))
    hand, rank = next(unknown, (0, 0))
    # Start from a question whose answer is not nearly always yes.
    usual = max(round(sum(setup.rows) / (hands * ranks)), 1)
    form = read(QuestionForm, state, who=hand + 1, what=rank + 1, k=usual)
    if form.cell.data is not None:
        form.who.data, form.what.data = (place + 1 for place in divmod(form.cell.data, ranks))
    form.who.data = min(max(form.who.data, 1), hands)
    form.what.data = min(max(form.what.data, 1), ranks)
    with form.catching():
        if form.k.data < 0:
            form.k.data = usual
            raise InputError("Nothing can hold fewer than 0 cards.", field="k")
    return form


def _is_open(setup: Setup, hand: int, rank: int) -> bool:
    stocked = not setup.stock or setup.stock[hand][rank] > 0
    return stocked and (setup.lower[hand][rank], setup.upper[hand][rank]) == (0, None)
