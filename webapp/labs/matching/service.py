"""The matching lab's use cases: those that need chance or the worker."""

import random
from functools import partial

from webapp.game.graph import RosterGraph
from webapp.labs.matching import deal_steps, exhibits, experiment
from webapp.site.installation import Site
from webapp.site.jobs import runner
from webapp.site.visitor import Visitor

JOB_KIND = "matching-experiment"


def preset_board(graph: RosterGraph, name: str) -> tuple[int, ...]:
    return exhibits.find_exhibit(graph, name, random.Random())


def deal_seed(graph: RosterGraph, failing: bool) -> int:
    rng = random.Random()
    return deal_steps.failing_seed(graph, rng) if failing else rng.choice(deal_steps.SEEDS)


def start_experiment(site: Site, visitor: Visitor, graph: RosterGraph, deals: int) -> str:
    task = partial(experiment.run_experiment, graph.roster, deals, random.getrandbits(64))
    return runner.start(site, visitor, JOB_KIND, task)


def find_experiment(site: Site, job_id: str) -> runner.Job:
    return runner.find(site, job_id, JOB_KIND)
