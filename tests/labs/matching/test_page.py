import re
from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.support.lab_pages import every_page, link, part_of
from tests.support.pages import HTMX, csrf_token
from tests.support.rosters import roster_of, seed_graph
from webapp.rosters import store as rosters_store
from webapp.site.jobs import runner

LAB = "/labs/matching"
KEYS = [card.weapon.key for card in seed_graph().cards]
# Weapon 0 shares one part with each of 1, 2 and 3, which share nothing. 4 to 9 are one club.
CLAW_AND_CLUB = ["aaa", "abb", "cac", "dda", *(f"{n}z{n}" for n in range(6))]


def state_of(address):
    return {name: value for name, [value] in parse_qs(urlsplit(address).query).items()}


@pytest.fixture
def publish(site):
    def add(roster):
        with site.database.write() as connection:
            rosters_store.add_revision(connection, "test", roster, note="", now=site.now())
        return f"{LAB}?roster=test"

    return add


def test_the_index_leads_to_each_lab(client):
    page = client.get("/labs").text
    assert all(f'href="/labs/{name}"' in page for name in ("matching", "worlds", "seating"))


def test_a_claw_is_connected_and_its_centre_is_the_witness(client, publish):
    page = every_page(client, publish(roster_of(CLAW_AND_CLUB)) + "&cards=w0,w1,w2,w3")
    assert part_of(page, "pick-answers").startswith("Connected? Yes Perfect matching? No")
    assert "Without Weapon 0, these 3 cards have no partner" in part_of(page, "witness")
    assert "at least 2 cards are stranded" in part_of(page, "witness")
    assert "This U proves nothing" in part_of(page, "trial")
    assert "Best clear – impossible" in part_of(page, "outcome-clear")

    wrong = client.get(link(page, "pick-graph-w1")).text
    assert part_of(wrong, "trial").startswith("Odd groups1 ≤ Cards in U1")
    right = client.get(link(page, "pick-graph-w0")).text
    assert part_of(right, "trial").startswith("Odd groups3 > Cards in U1 This U is a witness")
    assert link(page, "show-witness") == link(page, "pick-graph-w0")
    assert "u" not in state_of(link(right, "pick-graph-w0"))


def test_separate_clubs_always_clear_and_a_claw_does_not(client, publish):
    lab = publish(roster_of(CLAW_AND_CLUB)) + "&example=own"
    page = every_page(client, lab + "&cards=w0,w1,w4,w5,w6,w7")
    assert part_of(page, "pick-answers").startswith("Connected? No Perfect matching? Yes")
    assert part_of(page, "clearing-story").startswith("Always clears? Yes")
    page = client.get(lab + "&cards=w0,w1,w2,w3").text
    assert part_of(page, "clearing-story").startswith("Always clears? No")


def test_the_button_finds_a_board_whose_three_scores_differ(client):
    page = every_page(client, link(client.get(LAB + "/outcomes").text, "find-differing"))
    best, clear, worst = (
        int(re.search(r"\d+", part_of(page, f"outcome-{name}"))[0])
        for name in ("best", "clear", "worst")
    )
    assert best > clear > worst


def test_a_link_changes_one_value_and_keeps_the_rest(client):
    state = {
        "roster": "splatoon2",
        "weapon": KEYS[5],
        "method": "pairs",
        "seed": "7",
        "step": "2",
        "cards": ",".join(KEYS[:4]),
        "u": KEYS[1],
        "outcome": "worst",
        "example": "chain",
        "deals": "50",
    }
    page = client.get(LAB + "/deal", query_string=state).text
    assert state_of(link(page, "deal-next")) == state | {"step": "3"}


def test_chance_and_typing_lead_to_a_plain_address(client):
    assert set(state_of(client.get(LAB + "?preset=dealt").location)) == {"cards"}
    assert set(state_of(client.get(LAB + "?deal=new").location)) == {"seed"}
    added = client.get(LAB, query_string={"cards": "", "add": ".52 gal, わかばシューター"})
    assert state_of(added.location) == {"cards": "52-gal,splattershot-jr"}


@pytest.mark.parametrize(
    ("query", "field", "status", "words"),
    [
        ("add=<i>Hose", "add", 400, "no weapon called “<i>Hose”"),
        ("cards=52-gal,hose,96-gal", "add", 400, "no weapon called “hose”"),
        ("add=hydra", "add", 400, "Did you mean “Hydra Splatling”?"),
        ("add=Splatershot", "add", 400, "Did you mean “Splattershot”?"),
        ("weapon=わかば", "weapon", 400, "Did you mean “わかばシューター”?"),
        ("weapon=hose", "weapon", 400, "no weapon called “hose”"),
        ("cards=" + ",".join(KEYS[:3]), "add", 200, "An odd number of cards (3)"),
        ("cards=" + ",".join(KEYS[:40]), "add", 413, "at most 24 cards"),
        (f"cards={','.join(KEYS[:24])}&add={KEYS[30]}", "add", 413, "would make 25"),
        ("deals=20001", "deals", 413, "10 to 20,000 deals"),
        ("deals=-5", "deals", 400, "10 to 20,000 deals"),
        ("deals=many", "deals", 400, "must be a whole number"),
    ],
    ids=range(12),
)
def test_bad_input_gets_a_message_beside_its_field(client, query, field, status, words):
    response = client.get(f"{LAB}?{query}")
    assert response.status_code == status
    assert words in part_of(response.text, f"field-{field}-error")
    assert re.search(rf'name="{field}"[^>]* aria-invalid="true"', response.text)
    assert "<i>Hose" not in response.text


@pytest.mark.parametrize(
    ("query", "chapter", "words"),
    [
        ("roster=x", "roster", "There is no roster “x”"),
        ("method=x", "deal", "must be one of plain, pairs"),
        ("seed=-1", "deal", "“Seed” must be from 0 to"),
        ("step=1.5", "deal", "must be a whole number"),
        ("preset=x", "pick", "must be one of dealt"),
        ("outcome=nodes", "outcomes", "must be one of best"),
        ("example=x", "clearing", "must be one of clique"),
    ],
)
def test_a_mangled_address_still_shows_the_lab_and_says_what_is_wrong(
    client, query, chapter, words
):
    response = client.get(f"{LAB}?{query}", headers=HTMX)
    assert response.status_code == 400
    assert words in part_of(response.text, chapter)
    assert response.headers["HX-Replace-Url"] == f"{LAB}/{chapter}"
    elsewhere = client.get(f"{LAB}/hand?{query}")
    assert elsewhere.status_code == 400 and words in elsewhere.text


def test_a_small_roster_gets_explanations_in_place_of_pictures(client, publish):
    page = every_page(client, publish(roster_of(f"{n}z{n}" for n in range(6))) + "&example=chain")
    assert "no 12 weapons linked" in part_of(page, "deal")
    assert "No such board" in part_of(page, "clearing")


def test_a_large_roster_is_sampled_for_the_ring(client, publish):
    lab = publish(roster_of((n // 3, n % 40, n % 37) for n in range(1000)))
    assert "a sample of 200 weapons" in client.get(lab + "&weapon=w997").text


def test_markup_in_a_name_stays_text(client, publish):
    roster = seed_graph().roster
    weapons = tuple(replace(w, name=f'<i>"{n}') for n, w in enumerate(roster.weapons))
    lab = publish(replace(roster, weapons=weapons))
    for query in "&preset=bottleneck&step=5", "&deal=failing":
        page = every_page(client, lab + query)
        assert "&lt;i&gt;&#34;" in page
        assert '<i>"' not in page


def test_an_oversized_experiment_is_refused_and_keeps_what_was_typed(client):
    form = {"deals": "999999", "csrf_token": csrf_token(client, LAB)}
    response = client.post(LAB + "/experiment", data=form)
    assert response.status_code == 413
    assert "10 to 20,000" in part_of(response.text, "field-deals-error")
    assert 'value="999999"' in response.text


def test_a_busy_lab_refuses_politely(client, monkeypatch):
    monkeypatch.setattr(runner, "MAX_RUNNING", 0)
    monkeypatch.setattr(runner, "MAX_WAITING", 0)
    form = {"deals": "100", "csrf_token": csrf_token(client, LAB)}
    response = client.post(LAB + "/experiment", data=form)
    assert response.status_code == 429
    assert "Please try again in a moment" in part_of(response.text, "experiment")


def test_an_expired_result_offers_to_run_again(client):
    assert "no longer kept" in part_of(client.get(LAB + "?job=old").text, "experiment")


@pytest.mark.parametrize(
    ("back", "location"),
    [(LAB + "?job=1", LAB + "?job=1"), ("//example.com/labs/", "/labs"), ("/labs/\n", "/labs")],
)
def test_stopping_a_job_leads_back_only_to_a_lab(client, back, location):
    form = {"back": back, "csrf_token": csrf_token(client, LAB)}
    assert client.post("/labs/jobs/1/stop", data=form).location == location
