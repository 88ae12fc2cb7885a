"""The three stories as plain requests, which is also how they work without JavaScript."""

import html
import re
from collections import Counter
from dataclasses import replace
from itertools import combinations, permutations

import networkx as nx
import pytest

from tests.labs.matching.test_any_graph import follow
from tests.labs.matching.test_page import publish  # noqa: F401
from tests.labs.worlds.test_board import coached_game
from tests.play.coach.test_coach import flip, new_game
from tests.support.games import game_of
from tests.support.lab_pages import link, part_of
from tests.support.pages import csrf_token
from tests.support.rosters import roster_of, seed_graph
from webapp.game.graph import RosterGraph
from webapp.labs.matching import story as matching
from webapp.labs.seating import story as seating
from webapp.labs.worlds import story as worlds
from webapp.play.games import service as games

LABS = "matching", "worlds", "seating"
ROSTERS = "splatoon1", "splatoon2", "splatoon3"
ODD_ROSTERS = {
    "one club": [f"{n}z{n}" for n in range(6)],
    "one kit": ["aaa"] * 8,
    "a chain": [(n // 2, (n + 1) // 2, n) for n in range(8)],
    "large": [(n // 3, n % 40, n % 37) for n in range(600)],
}


def graph_of(study):
    graph = nx.empty_graph(6)
    graph.add_weighted_edges_from((a, b, study.weights[a][b]) for a, b in study.edges)
    return graph


@pytest.mark.parametrize(
    ("url", "shows"),
    [
        ("matching", "pair-all"),
        ("matching?utm_source=chat", "pair-all"),
        ("matching?roster=splatoon3", "close-up"),
        ("matching?graph=petersen", "close-up"),
        ("matching?weapon=52-gal", "ring-words"),
        ("matching?method=pairs&seed=3&step=2", "deal-graph"),
        ("matching?cards=52-gal,96-gal,kensa-52-gal,splattershot&u=52-gal", "trial"),
        ("matching?graph=trap&pairs=0-1&swap=1", "hand-graph"),
        ("matching?outcome=worst", "outcome-graph"),
        ("matching?example=chain", "clearing-graph"),
        ("matching?deals=50", "experiment-form"),
        ("worlds", "half-played"),
        ("worlds?size=2&size=2&total=3&total=1&fact-1-2=0", "world-count"),
        ("worlds?preset=bridge&who=2&what=1&k=3&law=uniform", "heat-map"),
        ("worlds?who=1&what=1&k=1&page=1&deal=2", "deal-graph"),
        ("worlds?who=1&walk=dealing&seed=2&step=3", "steps-grid"),
        ("worlds?with-facts=1", "run-comparison"),
        ("worlds?method=uniform&count=5&file-seed=1", "export-csv"),
        ("seating", "seat-result"),
        ("seating?field=1-1-2-1.2.3_2-1-2-4..&out=2&blinds=9", "floor"),
    ],
)
def test_a_bare_url_opens_the_story_and_a_parameter_opens_its_workbench_page(client, url, shows):
    page = client.get(f"/labs/{url}")
    assert page.status_code == 200 and f'id="{shows}"' in page.text


@pytest.mark.parametrize("key", ROSTERS)
def test_the_six_cards_are_connected_and_have_one_bottleneck(key):
    study = matching.unpairable(seed_graph(key))
    graph = graph_of(study)
    assert nx.is_connected(graph) and len(nx.max_weight_matching(graph, True)) == 2
    for card in graph:
        groups = nx.connected_components(graph.subgraph(set(graph) - {card}))
        assert (sum(len(group) % 2 for group in groups) > 1) == study.trial([card]).is_witness
    assert len(study.blockage.witness) == 1


def test_every_try_gets_stuck_and_only_the_bottleneck_moves_the_groups_apart(client):
    study = matching.unpairable(seed_graph())
    taps = [f"puzzle-{card}" for pair in study.worst.pairs for card in pair]
    stuck = follow(client, client.get("/labs/matching").text, *taps)
    assert part_of(stuck, "pair-all-result").startswith("Stuck")
    for card in range(6):
        page = follow(client, stuck, f"puzzle-{card}")
        is_bottleneck = card in study.blockage.witness
        assert ("Tutte’s witness" in page) == is_bottleneck == ("Not that one" not in page)
        assert page.count('<g class="is-group-') == 3 * is_bottleneck


@pytest.mark.parametrize("seed", range(3))
def test_the_deal_is_proven_and_its_target_is_the_heaviest_matching(client, seed):
    study, _ = matching.tempting_deal(seed_graph(), seed)
    page = client.get(f"/labs/matching/story?seed={seed}").text
    assert "Proven" not in page and "Proven" in follow(client, page, "grow-next", "growing-4")
    best = nx.max_weight_matching(graph_of(study))
    target = sum(study.weights[a][b] for a, b in best)
    richest = max(study.edges, key=lambda edge: study.weights[edge[0]][edge[1]])
    assert "Nothing scores more" not in follow(client, page, *(f"scoring-{n}" for n in richest))
    page = follow(client, page, *(f"scoring-{card}" for pair in best for card in pair))
    assert part_of(page, "score-result").startswith(f"Your pairs {target} Target {target} Nothing")


def worlds_by_brute_force(board):
    """Every way to give the unseen subs the unseen specials, with enough weapons of each kit."""
    unseen, seen = board.unseen.values(), {card.weapon.key for card in board.faces.values()}
    stock = Counter(
        (card.sub.key, card.special.key)
        for card in board.graph.cards
        if card.weapon.key not in seen
    )
    subs = [card.sub.key for card in unseen]
    orders = permutations(card.special.key for card in unseen)
    kits = (Counter(zip(subs, order, strict=True)) for order in orders)
    return {frozenset(world.items()) for world in kits if world <= stock}


def test_each_flip_lowers_the_count_to_that_of_brute_force(client):
    board, page = worlds.half_played(seed_graph(), 1), client.get("/labs/worlds").text
    counts = []
    for position in [None, *board.unseen]:
        if position is not None:
            board, page = board.flipped(position), follow(client, page, f"flip-{position}")
        fitting = worlds_by_brute_force(board)
        counts.append(int(re.search(r'id="worlds-left-\d"[^>]*>(\d+)', page)[1]))
        assert counts[-1] == len(fitting)
        for world in board.imagine():
            kits = Counter((card.sub.key, card.special.key) for card in world.cards.values())
            assert frozenset(kits.items()) in fitting
            assert sorted(world.cells.values()) == sorted(kits.values())
    assert counts[0] >= 20 and counts[0] > counts[1] and counts == sorted(counts, reverse=True)


def test_a_cells_chance_is_the_share_of_sets_of_weapons_that_fill_it():
    board = worlds.half_played(seed_graph(), 1)
    board = board.flipped(min(board.unseen)).flipped(max(board.unseen))

    def parts(cards):
        return Counter(part for card in cards for part in (card.sub, card.special))

    wanted = parts(board.unseen.values())
    pool = [card for row in board.candidates for cell in row for card in cell]
    pool = [card for card in pool if parts([card]) <= wanted]
    sets = [cards for cards in combinations(pool, 4) if parts(cards) == wanted]
    for i, row in enumerate(board.candidates):
        for j, cell in enumerate(row):
            share = sum(any(card in cell for card in cards) for cards in sets) / len(sets)
            assert board.chances.at_least(i, j, 1) == pytest.approx(share)


@pytest.mark.parametrize("cards", worlds.BIAS_SIZES)
def test_the_shortcuts_miss_the_chance_that_the_exact_sampler_hits(cards):
    # Dealing picks each lone line with chance 1/2, until only the last card is left.
    dealing = sum(4.0**-card for card in range(1, cards)) + 4.0 ** (1 - cards)
    expected = {"shuffle": 1 / cards, "dealing": dealing, "greedy": 1 / 2}
    assert worlds.same_card_shares(cards) == pytest.approx(expected, abs=0.01)


def test_a_players_own_story_owes_nothing_to_their_face_down_cards(client, site, monkeypatch):
    game_id = coached_game(client)
    stored = games.load(site, game_id)
    game, cards = stored.game, list(stored.game.board.cards)
    unseen = [position for position in range(len(cards)) if position not in game.seen]
    url = f"/labs/worlds/story?game={game_id}&flips={unseen[0]},{unseen[1]}"
    page = client.get(url).text
    assert page.count("is-unseen") == len(unseen) - 2 and "Flips here are pretend" in page
    assert link(page, "back-to-game") == f"/games/{game_id}"
    # Other weapons, in other places, that leave the coach's two tallies as they are.
    hidden = [cards[position] for position in unseen]
    for position, card, other in zip(unseen, hidden[::-1], hidden[1:] + hidden[:1], strict=True):
        cards[position] = replace(card, main=cards[0].main, special=other.special)
    changed = replace(stored, game=game._replace(board=replace(game.board, cards=tuple(cards))))
    monkeypatch.setattr(games, "load_own", lambda *given: changed)
    assert client.get(url).text == page


def test_a_card_that_was_seen_and_turned_back_stays_face_down(client, site):
    game_id = new_game(client)
    client.post(f"/games/{game_id}/odds", data={"csrf_token": csrf_token(client)})
    game = game_of(site, game_id)
    free = [position for position in game.remaining if position not in game.seen]
    a, b = next(pair for pair in combinations(free, 2) if not game.board.weights[pair[0]][pair[1]])
    for position in a, b, next(other for other in free if other not in (a, b)):
        flip(client, game_id, position)
    page = client.get(f"/labs/worlds/story?game={game_id}").text
    assert page.count("is-remembered") >= 2
    names = {html.unescape(name) for name in re.findall('class="face-name[^>]*>([^<]*)', page)}
    assert game.board.cards[position].weapon.name in names
    assert not names & {game.board.cards[a].weapon.name, game.board.cards[b].weapon.name}


def test_only_its_player_with_the_coach_on_gets_a_games_story(app, client):
    assert client.get(f"/labs/worlds/story?game={new_game(client)}").status_code == 403
    stranger = app.test_client()
    assert stranger.get(f"/labs/worlds/story?game={coached_game(client)}").status_code == 403


def test_every_seating_is_set_against_the_greedy_and_the_best(client):
    costs, start = seating.broken_table_matrix().costs, client.get("/labs/seating").text
    totals = {
        order: round(sum(row[seat] for row, seat in zip(costs, order, strict=True)))
        for order in permutations(range(3))
    }
    greedy = min(totals, key=lambda order: [costs[n][seat] for n, seat in enumerate(order)])
    best = min(totals.values())
    assert best == seating.broken_table().plan("fair").cost < totals[greedy]
    for order, total in totals.items():
        said = part_of(follow(client, start, *(f"seat-{seat}" for seat in order)), "seat-result")
        assert said.startswith(f"Your cost {total} Greedy {totals[greedy]} Best possible {best}")
        assert ("Nothing is cheaper" in said) == (total == best)
        assert ("That is the greedy way" in said) == (order == greedy)
    assert part_of(follow(client, start, "step-last"), "least-total").startswith(str(best))


def test_the_slider_changes_who_moves_and_the_mover_is_always_cheapest():
    rooms = [seating.uneven_tables(weight) for weight in seating.SLIDER]
    assert len({room.move.player for room in rooms}) == 4
    assert all(room.move.cost == min(move.cost for move in room.options) for room in rooms)


@pytest.mark.parametrize("kits", ODD_ROSTERS.values(), ids=ODD_ROSTERS)
def test_the_stories_work_for_any_roster_that_can_deal(client, publish, kits):  # noqa: F811
    publish(roster_of(kits))
    pages = {lab: client.get(f"/labs/{lab}/story?roster=test") for lab in LABS}
    assert all(page.status_code == 200 and "Weapon " in page.text for page in pages.values())
    study = matching.unpairable(RosterGraph(roster_of(kits)))
    taps = [f"puzzle-{card}" for pair in study.best.pairs for card in pair]
    said = part_of(follow(client, pages["matching"].text, *taps), "pair-all-result")
    if not study.blockage:
        assert said.startswith("All paired No six cards")
    else:
        assert said.startswith("Stuck" if study.blockage.witness else "Two odd groups")
    flips = re.findall(r'id="(flip-\d+)"', pages["worlds"].text)
    assert "Every card is face up" in follow(client, pages["worlds"].text, *flips)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("matching/story?tried=0-0", "do not fit"),
        ("matching/story?roster=x", "There is no roster “x”"),
        ("worlds/story?cards=5", "one of 2, 3, 6, 12"),
        ("seating/story?moves=11", "from 0 to 10"),
    ],
)
def test_a_bad_value_is_named_and_the_story_still_shows(client, url, cause):
    page = client.get(f"/labs/{url}")
    assert page.status_code == 400 and cause in page.text and "scene-picture" in page.text
