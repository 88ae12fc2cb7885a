"""Picks random example boards and seeds for the matching lab, and starts its background jobs."""

import hashlib
import random
from functools import partial

from webapp.game.graph import RosterGraph
from webapp.labs.matching import deal_steps, examples, experiment
from webapp.labs.matching.graphs.custom import CustomGraph, LabGraph
from webapp.site.installation import Site
from webapp.site.jobs import runner
from webapp.site.visitor import Visitor

JOB_KIND = "matching-experiment"


def preset_board(graph: RosterGraph, name: str) -> tuple[int, ...]:
    return examples.find_example(graph, name, random.Random())


def deal_seed(graph: LabGraph, failing: bool) -> int:
    """Return a random seed for the lab's animation of how a board is dealt from `graph`.

    The animation shows a naive method that adds one card at a time, and starts again if
    the cards cannot all be paired. With `failing`, pick a seed for which that method's
    first attempt fails, and raise `NoBoard` if no such seed is found.
    """
    rng = random.Random()
    if failing:
        return deal_steps.failing_seed(graph, rng, deal_steps.deal_size(graph))
    return rng.choice(deal_steps.SEEDS)


def start_experiment(site: Site, visitor: Visitor, graph: LabGraph, deals: int) -> str:
    source, size = (
        graph if isinstance(graph, CustomGraph) else graph.roster,
        deal_steps.deal_size(graph),
    )
    task = partial(experiment.run_experiment, source, deals, random.getrandbits(64), size=size)
    asked = {"graph": hashlib.sha256(repr(source).encode()).hexdigest(), "deals": deals}
    return runner.start(site, visitor, JOB_KIND, task, asked)


def find_experiment(site: Site, job_id: str) -> runner.Job:
    return runner.find(site, job_id, JOB_KIND)
