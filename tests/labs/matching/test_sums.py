import random
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from scipy.stats import binomtest

from tests.support.rosters import seed_graph
from webapp.core.errors import InputError, TooLarge
from webapp.game.deal import NoBoard
from webapp.game.graph import RosterGraph
from webapp.labs.matching import deal_steps, weapon_names
from webapp.labs.matching.examples import find_example, fixed_example
from webapp.labs.matching.experiment import Rate, run_experiment
from webapp.labs.matching.partners import neighbourhood
from webapp.labs.matching.plain_deal import grow_plainly
from webapp.labs.matching.study import Study

GRAPH = seed_graph()


def as_networkx(nodes, graph=GRAPH):
    return nx.Graph(np.array(graph.weights([graph.cards[node] for node in nodes])))


def most_pairs(graph):
    return len(nx.max_weight_matching(graph, maxcardinality=True))


@pytest.mark.parametrize("text", ["52-gal", ".52 Gal", "  .52  GAL ", "．５２ガロン"])
def test_a_weapon_is_found_by_key_or_by_name_in_either_language(text):
    assert GRAPH.cards[weapon_names.find_weapon(GRAPH, text, "add")].weapon.key == "52-gal"


def test_an_unknown_weapon_is_named_in_the_refusal():
    with pytest.raises(InputError, match="Water Pistol") as refusal:
        weapon_names.find_weapon(GRAPH, "Water Pistol", "add")
    assert refusal.value.field == "add"


def test_a_name_with_a_comma_is_not_split():
    first, *others = GRAPH.roster.weapons
    graph = RosterGraph(replace(GRAPH.roster, weapons=(replace(first, name="Gal, Jr."), *others)))
    assert weapon_names.split_names(graph, "gal, jr.") == ["gal, jr."]
    assert weapon_names.split_names(graph, "a,b、c,") == ["a", "b", "c"]


def test_a_pick_drops_repeats_and_stops_at_24_cards():
    assert weapon_names.check_pick([3, 1, 3], "add") == (3, 1)
    with pytest.raises(TooLarge, match="would make 25"):
        weapon_names.check_pick(range(25), "add")


def test_a_neighbourhood_lists_exactly_the_weapons_that_score_with_its_own():
    for node in range(0, len(GRAPH.cards), 9):
        found = neighbourhood(GRAPH, node)
        scoring = {
            other
            for other, card in enumerate(GRAPH.cards)
            if other != node
            and set(enumerate(card.weapon.kit)) & set(enumerate(GRAPH.cards[node].weapon.kit))
        }
        assert {other for group in found.partners.values() for other in group} == scoring
        assert all(set(group) & set(found.sample) for group in found.partners.values())
        assert len(set(found.sample[1:]) - scoring) == 2


@pytest.mark.parametrize("method", deal_steps.DealMethod)
def test_every_frame_of_a_deal_is_connected_by_real_pairs(method):
    for seed in range(5):
        frames = deal_steps.frames(GRAPH, method, seed)
        for frame in frames:
            drawn = nx.Graph([*frame.links, *frame.pairs])
            drawn.add_nodes_from(range(frame.shown))
            assert len(drawn) == frame.shown
            assert nx.is_connected(drawn)
            assert all(frame.nodes[a] in GRAPH.neighbours(frame.nodes[b]) for a, b in drawn.edges)
        assert most_pairs(as_networkx(frames[-1].nodes)) == 6


def test_a_failing_seed_makes_the_plain_method_start_again():
    frames = deal_steps.frames(GRAPH, "plain", deal_steps.failing_seed(GRAPH, random.Random(1)))
    assert most_pairs(as_networkx(frames[12].nodes)) < 6
    assert frames[13].shown == 1


@pytest.mark.parametrize("roster", ["splatoon1", "splatoon2", "splatoon3"])
def test_every_exhibit_has_the_shape_it_is_named_for(roster):
    graph = seed_graph(roster)
    shapes = {
        "clique": nx.complete_graph(6),
        "islands": nx.disjoint_union(nx.complete_graph(4), nx.complete_graph(4)),
        "odd-islands": nx.disjoint_union(nx.complete_graph(3), nx.complete_graph(3)),
        "square": nx.cycle_graph(4),
        "chain": nx.path_graph(4),
    }
    for name, shape in shapes.items():
        assert nx.is_isomorphic(as_networkx(fixed_example(graph, name), graph), shape)
    bottleneck = as_networkx(fixed_example(graph, "bottleneck"), graph)
    assert nx.is_connected(bottleneck)
    assert most_pairs(bottleneck) < 4
    differ = Study(graph, fixed_example(graph, "differ"))
    assert differ.best.weight > differ.clear.weight > differ.worst.weight


def test_a_roster_without_such_a_board_says_so():
    one_sub = tuple(w for w in GRAPH.roster.weapons if w.sub == "splat-bomb")
    graph = RosterGraph(replace(GRAPH.roster, weapons=one_sub))
    with pytest.raises(NoBoard, match="No such board"):
        find_example(graph, "chain", random.Random(1))
    assert fixed_example(graph, "chain") == ()


def test_only_a_set_that_leaves_too_many_odd_groups_is_a_witness():
    study = Study(GRAPH, fixed_example(GRAPH, "bottleneck"))
    assert not study.trial([]).is_witness
    assert study.trial(study.blockage.witness).is_witness


@pytest.mark.parametrize(("count", "total"), [(0, 10), (37, 2000), (10, 10)])
def test_error_margins_are_wilson_intervals(count, total):
    rate = Rate.of(count, total)
    expected = binomtest(count, total).proportion_ci(method="wilson")
    assert (rate.low, rate.high) == pytest.approx(tuple(expected), abs=1e-6)


def test_the_experiment_counts_what_networkx_counts():
    reported = []
    experiment = run_experiment(GRAPH.roster, 155, 7, reported.append, size=8)
    rng = random.Random(7)
    boards = [as_networkx(grow_plainly(GRAPH, 8, rng)[0]) for _ in range(155)]
    clearable = [board for board in boards if most_pairs(board) == 4]

    def weight(board, **options):
        return sum(board.edges[pair]["weight"] for pair in nx.max_weight_matching(board, **options))

    leaving = sum(weight(board) > weight(board, maxcardinality=True) for board in clearable)
    result = experiment.checkpoints[-1]
    assert (result.unclearable.count, result.unclearable.total) == (155 - len(clearable), 155)
    assert (result.best_leaves_cards.count, result.best_leaves_cards.total) == (
        leaving,
        len(clearable),
    )
    assert reported == sorted(reported)
