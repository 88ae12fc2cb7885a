"""The page on typed and classic graphs, pairing by hand, and the ways back to play."""

import html
import random
import re
from itertools import combinations

import pytest

from tests.labs.matching.test_page import KEYS, LAB, state_of
from tests.labs.worlds.test_page import finished
from tests.support.lab_pages import every_page, link, part_of, tabs_of
from tests.support.pages import HTMX, csrf_token
from webapp.labs.matching import weapon_names
from webapp.labs.matching.experiment import run_experiment
from webapp.labs.matching.forms import FORMS
from webapp.labs.matching.graphs.classics import CLASSICS
from webapp.labs.matching.graphs.edge_lists import read_edges


def submit(client, page, form_id, action=None, headers=None, **typed):
    """As a browser would send the form."""
    tag, body = re.search(rf'(<form id="{form_id}".*?>)(.*?)</form>', page, re.DOTALL).groups()
    hidden = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', body)
    values = {name: html.unescape(value) for name, value in hidden} | typed
    action = action or re.search('action="([^"#]*)', tag)[1]
    if 'method="post"' in tag:
        return client.post(action, data=values, headers=headers)
    return client.get(action, query_string=values, headers=headers)


def follow(client, page, *element_ids):
    for element_id in element_ids:
        page = client.get(link(page, element_id), follow_redirects=True).text
    return page


@pytest.mark.parametrize("key", CLASSICS)
def test_every_chapter_works_on_a_classic(client, key):
    page = every_page(client, f"{LAB}?graph={key}&method=pairs&step=99&swap=99")
    for picture in "close-up", "pick-graph", "hand-graph", "outcome-graph", "clearing-graph":
        drawn = re.search(rf'<figure id="{picture}".*?</figure>', page, re.DOTALL)[0]
        assert drawn.count('class="graph-initial"') == len(CLASSICS[key].graph.cards)
    assert "The check passes" in part_of(page, "deal-story")
    assert "No matching has more" in part_of(page, "hand-story")
    assert "Play this board" not in page


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize(
    "query",
    [
        "graph=cubic&swap=99&step=11",
        "graph=trap&method=pairs&step=99&swap=99",
        "graph=utilities&step=99&held=0",
        "edges=a-b,b-c:5,c-d",
        "edges=a-b,b-c,d-e",
    ],
)
def test_a_graph_has_vertices_and_no_cards(client, query, language):
    page = every_page(client, f"{LAB}?{query}", headers={"Accept-Language": language})
    for chapter in FORMS:
        assert not re.search(r"(?i)\bcards?\b|カード|枚", part_of(page, chapter))


def test_the_experiment_runs_on_a_typed_graph(client):
    """Six vertices make one board only. This path can be cleared, but its best score is not."""
    page = client.get(f"{LAB}/experiment?edges=a-b,b-c:5,c-d,d-e:5,e-f").text
    page = finished(client, submit(client, page, "experiment-form", deals="20").location).text
    found = part_of(page, "experiment")
    assert "No perfect matching 0.0% 0 of 20" in found and "All 64 sets" in found
    assert "Best score leaves vertices 100.0% 20 of 20" in found
    assert "job=" not in link(page, "graph-petersen")


def test_an_experiment_where_no_board_clears_claims_no_second_rate():
    star = read_edges("\n".join(f"hub {leaf}" for leaf in range(8)))
    last = run_experiment(star, 10, 1, lambda _: None, size=6).checkpoints[-1]
    assert (last.unclearable.share, last.best_leaves_cards.total) == (1, 0)


def test_a_small_typed_graph_is_studied_but_too_small_to_deal(client):
    sent = submit(
        client, client.get(LAB + "/hand").text, "edge-form", typed="<i> b 3\nb c 5\nc d 3"
    )
    assert sent.location.startswith(LAB + "/hand?")
    page = every_page(client, sent.location)
    assert part_of(page, "outcome-best").startswith("Best score 6")
    assert part_of(page, "outcome-worst").startswith("Worst dead end 5")
    assert "at least 6 linked vertices, and this graph has 4" in part_of(page, "experiment")
    assert "&lt;i&gt;" in page and "<b><i>" not in page


def test_a_refused_list_keeps_its_text_and_the_graph_before_it(client):
    page = client.get(LAB + "?graph=petersen").text
    response = submit(client, page, "edge-form", headers=HTMX, typed="a b\nb b")
    assert response.status_code == 400
    assert "a b b b" in part_of(response.text, "source") and "Row 2 joins" in response.text
    assert response.headers["HX-Replace-Url"] == LAB + "/roster?graph=petersen"


def test_pairs_made_by_hand_are_improved_along_a_cycle(client):
    page = client.get(LAB + "/hand?graph=trap").text
    page = follow(client, page, *(f"hand-graph-{vertex}" for vertex in range(6)))
    assert part_of(page, "hand-tally").startswith("Points 14 Pairs 3 Unpaired 0")
    page = follow(client, page, "hand-next")
    assert re.match("An alternating cycle.*worth 14.*worth 21", part_of(page, "hand-story"))
    page = follow(client, page, "hand-next")
    assert part_of(page, "hand-story").startswith("No matching has more points It is also perfect")
    assert part_of(follow(client, page, "hand-graph-0"), "hand-tally").startswith(
        "Points 13 Pairs 2"
    )


def test_a_best_matching_that_leaves_vertices_says_why(client):
    story = part_of(client.get(LAB + "?graph=cubic&swap=99").text, "hand-story")
    assert "why it cannot grow. Without A, these 3 groups are cut off" in story
    page = client.get(LAB, query_string={"edges": "a-b,b-c:5,c-d", "swap": 9}).text
    assert "only by losing points" in part_of(page, "hand-story")
    story = part_of(follow(client, page, "hand-grow", "hand-next"), "hand-story")
    assert story.startswith("An augmenting path a ┅ b ━ c ┅ d")


@pytest.mark.parametrize("pairs", ["0-2", "0-1,1-2", "0-99", "x", "1-1"])
def test_pairs_that_are_no_matching_are_refused(client, pairs):
    response = client.get(f"{LAB}?graph=trap&pairs={pairs}")
    assert response.status_code == 400 and "do not fit" in part_of(response.text, "hand")


def test_the_worst_dead_end_has_the_fewest_points(client):
    page = every_page(client, LAB + "?cards=52-gal,52-gal-deco,dualie-squelchers,aerospray-rg")
    assert part_of(page, "outcome-worst").startswith("Worst dead end 37")
    assert "and it has 4" in part_of(page, "pick-terms")


def test_a_found_board_leaves_the_readers_cards_alone(client):
    mine = ",".join(KEYS[:4])
    found = client.get(
        link(client.get(f"{LAB}/outcomes?cards={mine}").text, "find-differing")
    ).location
    assert state_of(found.partition("#")[0])["cards"] == mine
    page = client.get(found).text
    assert state_of(link(page, "found-leave")) == {"cards": mine}
    assert state_of(link(page, "found-keep"))["cards"].count(",") == 7


@pytest.mark.parametrize("name", ["cards", "u", "add", "found"])
@pytest.mark.parametrize(("count", "status", "searches"), [(2000, 413, 0), (24, 400, 1)])
def test_limits_come_before_the_spelling_search(client, monkeypatch, name, count, status, searches):
    searched = []
    monkeypatch.setattr(weapon_names, "_likely_name", lambda _, text: searched.append(text))
    response = client.get(f"{LAB}?{name}=" + ",".join(f"x{n}" for n in range(count)))
    assert (response.status_code, len(searched)) == (status, searches)


@pytest.mark.parametrize(
    ("alphabet", "status"), [(range(97, 123), 303), (range(0x20000, 0x2A000), 413)]
)
def test_the_longest_edge_list_makes_no_long_header(client, alphabet, status):
    rng = random.Random(1)
    names = ["".join(map(chr, rng.choices(alphabet, k=20))) for _ in range(24)]
    typed = "\n".join(f"{a} {b} {rng.randint(1, 9999)}" for a, b in combinations(names, 2))
    form = {"typed": typed, "cards": ",".join(KEYS[:24]), "csrf_token": csrf_token(client, LAB)}
    response = client.post(LAB + "/graph", data=form, headers=HTMX)
    assert response.status_code == status
    assert max(len(value) for _, value in response.headers) <= 3000


def test_every_board_of_weapons_leads_to_a_game_or_says_why_not(client):
    page = every_page(client, LAB + "/pick")
    assert page.count('class="play-board"') == page.count("<figure id=") == 6
    game = client.get(submit(client, page, "pick-board").location)
    assert "Practice" in game.text
    sent = submit(client, page, "pick-board", LAB + "/challenge").location
    assert "Send this link" in client.get(sent).text
    assert "Play these cards" in client.application.test_client().get(sent).text
    refused = submit(client, page, "pick-board", cards=",".join(KEYS[:5]))
    assert refused.status_code == 400 and "it has 5" in refused.text


@pytest.mark.parametrize("start", ["/roster", "?graph=trap"])
def test_after_any_actions_the_address_holds_all_that_is_on_screen(client, start):
    def on_screen(page):
        live = re.search('<div id="live".*</section>', page, re.DOTALL)[0]
        # A search that found nothing says so, and changes nothing.
        passing = '<p [^>]*>All of [0-9]+ plain deals.*?</p>|name="csrf_token" value="[^"]*"'
        return re.sub(passing, "", live).split()

    rng, address = random.Random(start), LAB + start
    page, stranger = client.get(address).text, client.application.test_client()
    for _ in range(15):
        address = rng.choice(list(tabs_of(page).values())[:-1])
        page, headers = client.get(address).text, HTMX | {"HX-Current-URL": address}
        source, chapter = re.findall("<section id=.*?</section>", page, re.DOTALL)
        section = source if rng.random() < 0.2 else chapter
        links = re.findall(r'<a [^>]*href="([^"#]+)[^>]* data-live', section)
        if "edge-form" in section and rng.random() < 0.5:
            typed = f"a-b:{rng.randint(1, 9)}, b-c, c-d, d-e, e-f, f-a, a-g"
            links = [submit(client, page, "edge-form", typed=typed).location]
        elif "add-form" in section and rng.random() < 0.5:
            links = [submit(client, page, "add-form", add=rng.choice(KEYS)).location]
        asked = html.unescape(rng.choice(links or [address]))
        response = client.get(asked, headers=headers, follow_redirects=True)
        page, address = (
            response.text,
            response.headers.get("HX-Push-Url") or response.headers["HX-Replace-Url"],
        )
        assert response.status_code == 200 or "plain deals passed" in page
        assert on_screen(stranger.get(address).text) == on_screen(page)


def test_a_doubtful_list_is_drawn_once_its_writer_confirms_it(client):
    page, typed = client.get(LAB + "/hand").text, "1 2 5\n2 3 7\n3 4 1"
    asked = submit(client, page, "edge-form", typed=typed).text
    assert "looks like an adjacency list" in asked and 'id="edges-sure"' in asked
    assert 'id="edges-sure"' not in submit(client, page, "edge-form", typed="a b\nb b").text
    link = submit(client, asked, "sure-form").location
    assert "Vertices: 4. Edges: 3." in client.get(link).text
