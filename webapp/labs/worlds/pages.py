"""What each section of the page shows, given the address."""

import math
from typing import Any

import numpy as np
from flask import request

from webapp.core.errors import InputError
from webapp.core.worlds import EXACT_METHODS, Chances
from webapp.labs.worlds import service
from webapp.labs.worlds.forms import QuestionForm, SamplesForm, WalkForm
from webapp.labs.worlds.frames import frame_at
from webapp.labs.worlds.grid import Setup
from webapp.site.jobs import runner
from webapp.site.jobs.store import JobState
from webapp.web.context import current_site, current_visitor

WORLDS_PER_PAGE = 4


def chances_section(setup: Setup) -> dict[str, Any]:
    site = current_site()
    job = None
    if "survey" in request.args:
        job = service.find_for(site, request.args["survey"], service.SURVEY, setup)
    if job is None or job.params is None:
        try:
            job = runner.find(site, service.start_survey(site, current_visitor(), setup))
        except runner.Busy as busy:
            job = runner.Job("busy", JobState.FAILED, error=busy)
    question = _question(setup)
    found: dict[str, Any] = {"survey": job, "question": question}
    if job.state == "done" and job.result["laws"]:
        laws = job.result["laws"]
        law = question.law.data = (
            question.law.data if question.law.data in laws else next(iter(laws))
        )
        chances = {
            name: Chances(np.array(data["chances"]["table"]), data["chances"]["samples"])
            for name, data in laws.items()
        }
        worlds = list(enumerate(laws[law]["worlds"], 1))
        page = question.page.data % math.ceil(len(worlds) / WORLDS_PER_PAGE)
        shown = worlds[page * WORLDS_PER_PAGE :][:WORLDS_PER_PAGE]
        found |= {"law": law, "chances": chances, "page": page, "shown_worlds": shown}
    return found


def steps_section(setup: Setup) -> dict[str, Any]:
    form = WalkForm.from_query()
    walk, seed = form.walk.data, form.seed.data
    number = form.step.data if form.go.data is None else form.go.data
    if form.again.data:
        seed, number = service.new_seed(), 0
    found: dict[str, Any] = {"walk_form": form, "walk": walk, "seed": seed}
    try:
        return found | {"frame": frame_at(setup, walk, seed, number)}
    except InputError as error:  # a large grid is no fault of the request
        return found | {"walk_error": error}


def job_sections(setup: Setup) -> dict[str, Any]:
    jobs = {
        name: service.find_for(current_site(), request.args[name], kind, setup)
        for name, kind in (("comparison", service.COMPARISON), ("export", service.EXPORT))
        if name in request.args
    }
    order = export.params["order"] if (export := jobs.get("export")) and export.params else {}
    return {
        "methods": setup.worlds().methods,
        "exact_methods": EXACT_METHODS,
        "most_exported": service.most_exported(setup),
        "order": order,
        "export_form": SamplesForm(data=order),
        **jobs,
    }


def _question(setup: Setup) -> QuestionForm:
    """Does hand `who` hold at least `k` of rank `what`? All three end up with a usable value."""
    hands, ranks = len(setup.rows), len(setup.cols)
    unknown = ((i, j) for i, j in np.ndindex(hands, ranks) if _is_open(setup, i, j))
    hand, rank = next(unknown, (0, 0))
    # Start from a question whose answer is not nearly always yes.
    usual = max(round(sum(setup.rows) / (hands * ranks)), 1)
    form = QuestionForm.from_query(who=hand + 1, what=rank + 1, k=usual)
    if form.cell.data is not None:
        form.who.data, form.what.data = (place + 1 for place in divmod(form.cell.data, ranks))
    form.who.data = min(max(form.who.data, 1), hands)
    form.what.data = min(max(form.what.data, 1), ranks)
    with form.catching():
        if form.k.data < 0:
            form.k.data = usual
            raise InputError("A hand cannot hold fewer than 0 cards.", field="k")
    return form


def _is_open(setup: Setup, hand: int, rank: int) -> bool:
    stocked = not setup.stock or setup.stock[hand][rank] > 0
    return stocked and (setup.lower[hand][rank], setup.upper[hand][rank]) == (0, None)
