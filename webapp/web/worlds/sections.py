"""What each section of the page shows, given the address."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from flask import request

from webapp.core.errors import InputError
from webapp.core.worlds import EXACT_METHODS, Chances
from webapp.formats.hands.grid import Setup
from webapp.services.jobs import runner
from webapp.services.worlds_lab import starting
from webapp.services.worlds_lab.frames import frame_at
from webapp.store.jobs import JobState
from webapp.web.context import current_site, current_visitor, whole_number

WORLDS_PER_PAGE = 4


@dataclass(frozen=True)
class Question:
    """Does `hand` hold at least `k` of `rank`? Places count from 0."""

    hand: int
    rank: int
    k: int
    error: InputError | None = None


def chances_section(setup: Setup) -> dict[str, Any]:
    site = current_site()
    job = None
    if "survey" in request.args:
        job = starting.find_for(site, request.args["survey"], starting.SURVEY, setup)
    if job is None or job.params is None:
        try:
            job = runner.find(site, starting.start_survey(site, current_visitor(), setup))
        except runner.Busy as busy:
            job = runner.Job("busy", JobState.FAILED, error=busy)
    found: dict[str, Any] = {"survey": job, "question": _question(setup)}
    if job.state == "done" and job.result["laws"]:
        laws = job.result["laws"]
        law = request.args.get("law") if request.args.get("law") in laws else next(iter(laws))
        chances = {
            name: Chances(np.array(data["chances"]["table"]), data["chances"]["samples"])
            for name, data in laws.items()
        }
        worlds = list(enumerate(laws[law]["worlds"], 1))
        page = _lenient("page", 0) % math.ceil(len(worlds) / WORLDS_PER_PAGE)
        shown = worlds[page * WORLDS_PER_PAGE :][:WORLDS_PER_PAGE]
        found |= {"law": law, "chances": chances, "page": page, "shown_worlds": shown}
    return found


def steps_section(setup: Setup) -> dict[str, Any]:
    walk = "dealing" if request.args.get("walk") == "dealing" else "greedy"
    seed = abs(_lenient("seed", 1))
    number = _lenient("go", _lenient("step", 0))
    if "again" in request.args:
        seed, number = starting.new_seed(), 0
    found: dict[str, Any] = {"walk": walk, "seed": seed}
    try:
        return found | {"frame": frame_at(setup, walk, seed, number)}
    except InputError as error:
        return found | {"walk_error": error}


def job_sections(setup: Setup) -> dict[str, Any]:
    kinds = {"comparison": starting.COMPARISON, "export": starting.EXPORT}
    return {
        "methods": setup.worlds().methods,
        "exact_methods": EXACT_METHODS,
        "most_exported": starting.most_exported(setup),
        **{
            name: starting.find_for(current_site(), request.args[name], kind, setup)
            for name, kind in kinds.items()
            if name in request.args
        },
    }


def _question(setup: Setup) -> Question:
    unknown = (
        (i, j) for i, j in np.ndindex(len(setup.rows), len(setup.cols)) if _is_open(setup, i, j)
    )
    hand, rank = next(unknown, (0, 0))
    hand, rank = _lenient("who", hand + 1) - 1, _lenient("what", rank + 1) - 1
    if "cell" in request.args:
        hand, rank = divmod(_lenient("cell", 0), len(setup.cols))
    hand, rank = min(max(hand, 0), len(setup.rows) - 1), min(max(rank, 0), len(setup.cols) - 1)
    # Start from a question whose answer is not nearly always yes.
    usual = max(round(sum(setup.rows) / (len(setup.rows) * len(setup.cols))), 1)
    try:
        k = whole_number("k")
        if k is not None and k < 0:
            raise InputError("A hand cannot hold fewer than 0 cards.", field="k")
    except InputError as error:
        return Question(hand, rank, usual, error)
    return Question(hand, rank, usual if k is None else k)


def _is_open(setup: Setup, hand: int, rank: int) -> bool:
    stocked = not setup.stock or setup.stock[hand][rank] > 0
    return stocked and (setup.lower[hand][rank], setup.upper[hand][rank]) == (0, None)


def _lenient(name: str, default: int) -> int:
    """For what only the page's own controls set: anything odd there falls back to the default."""
    try:
        number = whole_number(name)
    except InputError:
        return default
    return default if number is None else number
