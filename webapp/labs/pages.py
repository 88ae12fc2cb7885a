"""Data and helpers shared by the pages of the three labs.

- `LABS` holds each lab's title and its list of pages.
- `three_matchings` supplies the example shown on the labs' index page.
- `stoppable` says which jobs the visitor may stop.
"""

import random
from dataclasses import dataclass
from itertools import permutations
from typing import NamedTuple

from flask import request, url_for

from webapp.core.errors import N_
from webapp.core.matching.graph import Matching, matching_of
from webapp.site.jobs.runner import Job
from webapp.web.context import current_visitor


class BenchPage(NamedTuple):
    tab: str
    title: str


@dataclass(frozen=True)
class Lab:
    key: str
    title: str
    question: str
    summary: str
    subject: str  # which matching it is about
    invitation: str  # the label of its link back to the game
    play_path: str
    pages: dict[str, BenchPage]  # of its workbench, by the last part of their URLs

    @property
    def url(self) -> str:
        return f"{url_for('labs.index')}/{self.key}"

    @property
    def play_url(self) -> str:
        return request.script_root + self.play_path


LABS = (
    Lab(
        "matching",
        N_("Matchings"),
        N_("Can every card find a partner?"),
        N_("See the board as a graph, watch it being dealt, and find out why cards get stranded."),
        N_("The game wants the heaviest matching."),
        N_("Find the heaviest in a Puzzle"),
        "/puzzle",
        {
            "roster": BenchPage(N_("Partners"), N_("Who pairs with whom")),
            "deal": BenchPage(N_("Dealing"), N_("Watch a deal")),
            "pick": BenchPage(N_("Bottlenecks"), N_("Try your own cards")),
            "hand": BenchPage(N_("By hand"), N_("Pair by hand")),
            "outcomes": BenchPage(N_("Endings"), N_("Best score, best clear, dead end")),
            "clearing": BenchPage(N_("Safe boards"), N_("Boards that always clear")),
            "experiment": BenchPage(N_("Experiment"), N_("Run an experiment")),
        },
    ),
    Lab(
        "worlds",
        N_("Possible worlds"),
        N_("Which cards are face down?"),
        N_("Count the ways hidden cards could lie, and see which shortcuts get the odds wrong."),
        N_("A deal is a random matching."),
        N_("Play a deal with the Odds coach"),
        "/",
        {
            "grid": BenchPage(N_("Grid"), N_("Set the table")),
            "chances": BenchPage(N_("Chances"), N_("Ask for a chance")),
            "samples": BenchPage(N_("Samples"), N_("See some worlds")),
            "steps": BenchPage(N_("Shortcuts"), N_("Watch two shortcuts")),
            "compare": BenchPage(N_("Comparison"), N_("Compare the four methods")),
            "download": BenchPage(N_("Files"), N_("Take samples with you")),
        },
    ),
    Lab(
        "seating",
        N_("Tournament seats"),
        N_("Who should move, and where?"),
        N_("Balance the tables of a poker tournament fairly, with the Hungarian method."),
        N_("Reseating is the cheapest matching."),
        N_("Weigh up pairs in Tactics"),
        "/tactics",
        {
            "room": BenchPage(N_("The room"), N_("The room")),
            "plan": BenchPage(N_("The plan"), N_("The plan and its cost")),
            "hungarian": BenchPage(N_("The method"), N_("Hungarian method")),
            "simulator": BenchPage(N_("Simulator"), N_("Whole tournaments")),
        },
    ),
)


# Rows are the left side and columns the right; 0 is no edge.
_SIDES = ((9, 2, 0, 0), (3, 5, 7, 0), (0, 8, 4, 1), (0, 0, 2, 6))
_HALF = len(_SIDES)
WEIGHTS = [[0] * _HALF + list(row) for row in _SIDES] + [
    list(column) + [0] * _HALF for column in zip(*_SIDES, strict=True)
]
EDGES = [(a, b) for a in range(_HALF) for b, weight in enumerate(WEIGHTS[a]) if weight]
PLACES = tuple(complex(250 * side, 72 * row) for side in (0, 1) for row in range(_HALF))
_PERFECT = [
    matching_of(WEIGHTS, list(enumerate(mates)))
    for mates in permutations(range(_HALF, 2 * _HALF))
    if all(WEIGHTS[left][right] for left, right in enumerate(mates))
]


@dataclass(frozen=True)
class ThreeMatchings:
    heaviest: Matching
    drawn: Matching
    cheapest: Matching
    count: int  # of perfect matchings


def stoppable(*jobs: Job | None) -> set[str]:
    """Return the ids of the `jobs` that the current visitor may stop.

    A visitor may stop a job that they started and that is still running. Any None among `jobs` is
    ignored.
    """
    running = [job for job in jobs if job and job.state == "running"]
    return {job.id for job in running if job.owner == current_visitor().player}


def three_matchings() -> ThreeMatchings:
    """Return three perfect matchings of the small example graph on the labs' index page.

    They are the one of highest weight, a random one, and the one of lowest weight. The result also
    says how many perfect matchings the graph has.
    """
    by_weight = sorted(_PERFECT, key=lambda matching: matching.weight)
    return ThreeMatchings(by_weight[-1], random.choice(_PERFECT), by_weight[0], len(_PERFECT))
