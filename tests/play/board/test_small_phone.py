"""Twenty cards on the smallest phone, with everything else that wants room."""

import pytest
from flask import get_template_attribute
from playwright.sync_api import expect

from tests.support.browser import PHONE, tap
from tests.support.games import game_of, two_cards
from webapp.game.rules import STALEMATE_TURNS
from webapp.rosters import service as rosters
from webapp.web.drawing.faces import card_face

SMALL_PHONE = {"width": 320, "height": 568}


def deal(page, **options):
    page.goto("/")
    return page.request.post("/api/v1/games", data={"cards": 20, **options}).json()["id"]


def assert_playable(page):
    assert page.locator("#card-19").bounding_box()["height"] >= 44
    for part in "#scoreboard", "#card-19", "#tools":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_the_longest_names_are_whole(new_page, server_site):
    page = new_page(viewport=SMALL_PHONE)
    page.goto(f"/games/{deal(page, opening=True)}")
    cards = [
        card
        for head in rosters.offered(server_site)
        for card in rosters.graph_of(server_site, head.revision_id).roster.cards.values()
    ]
    names = {named.name for card in cards for named in (card.weapon, card.sub, card.special)}
    cut = page.evaluate(
        """async (names) => {
            await document.fonts.ready;
            const lines = [...document.querySelectorAll(".open-cards b")];
            lines[1].textContent = "Suction-Bomb Launcher";
            return names.filter((name) => {
                lines[0].textContent = name;
                return lines.some((line) => line.scrollWidth > line.clientWidth);
            });
        }""",
        sorted(names),
    )
    assert cut == []


@pytest.mark.parametrize("note", [False, True])
def test_the_coach_leaves_the_cards_and_the_tools_free(new_page, note):
    page = new_page(viewport=SMALL_PHONE)
    page.goto("/")
    while True:  # About one board in twenty has the note that its best score leaves cards behind.
        view = page.request.post("/api/v1/games", data={"cards": 20, "opening": True}).json()
        if (view["best_clear"] < view["target"]) == note:
            break
    page.goto(f"/games/{view['id']}")
    page.locator("#odds").evaluate("coach => (coach.style.maxHeight = '95px')")
    tap(page, "#odds-toggle")
    tap(page, "#odds-on")
    expect(page.locator(".odds-tally")).to_have_count(2)
    assert_playable(page)
    # A board with more kinds of part has a higher coach. Above this, the scoreboard gives way.
    highest_with_scoreboard = 95 if note else 119
    for height in 95, 119, 143:
        page.locator("#odds").evaluate(f"coach => (coach.style.minHeight = '{height}px')")
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        page.wait_for_function(
            """() => {
                const box = (id) => document.getElementById(id).getBoundingClientRect();
                return box("tools").bottom <= box("odds").top;
            }"""
        )
        assert page.locator("#card-19").bounding_box()["height"] >= 44
        for part in "#prompt", "#board", "#tools":
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        if height <= highest_with_scoreboard:
            assert_playable(page)
    tap(page, "#odds-close")
    expect(page.locator(".modes")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("viewport", [PHONE, SMALL_PHONE])
def test_names_only_breaks_no_name_inside_a_word(new_page, app, server_site, viewport):
    page = new_page(viewport=viewport)
    page.goto(f"/games/{deal(page, mode='puzzle', names_only=True)}")
    with app.test_request_context():
        label_face = get_template_attribute("play/board/card_button.html", "label_face")
        faces = [
            str(label_face(weapon))
            for head in rosters.offered(server_site)
            for weapon in rosters.graph_of(server_site, head.revision_id).roster.weapons
        ]
    broken = page.evaluate(
        """async (faces) => {
            await document.fonts.ready;
            const front = document.querySelector(".card-front");
            return faces.flatMap((face) => {
                front.innerHTML = face;
                const text = front.querySelector(".label-face > span").firstChild;
                const words = [...text.data.matchAll(/[^ -]+/g)].filter((word) => {
                    const range = new Range();
                    range.setStart(text, word.index);
                    range.setEnd(text, word.index + word[0].length);
                    return range.getClientRects().length > 1;
                });
                return words.map(String);
            });
        }""",
        faces,
    )
    assert len(faces) > 300 and broken == []


def test_the_result_and_its_next_step_are_in_sight_below_the_table(new_page, server_site):
    page = new_page(viewport=SMALL_PHONE)
    game_id = deal(page, mode="tactics")
    for position in [*two_cards(game_of(server_site, game_id), pairing=False)] * 20:
        page.request.post(
            f"/api/v1/games/{game_id}/moves", data={"action": "flip", "position": position}
        )
    page.goto(f"/games/{game_id}")
    for part in "#board", "#why", "#again":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_a_warning_leaves_the_cards_large_enough_to_touch(new_page, server_site):
    page = new_page(viewport=SMALL_PHONE)
    game_id = deal(page, mode="versus", opponent="local")
    for position in [*two_cards(game_of(server_site, game_id), pairing=False)] * STALEMATE_TURNS:
        page.request.post(
            f"/api/v1/games/{game_id}/moves", data={"action": "flip", "position": position}
        )
    page.goto(f"/games/{game_id}")
    expect(page.locator("#stalemate-warning")).to_be_visible()
    assert_playable(page)


@pytest.mark.parametrize("locale", ["en-US", "ja-JP"])
def test_the_short_name_of_a_main_is_whole_on_a_card_of_any_shape(
    new_page, app, server_site, locale
):
    page = new_page(locale=locale)
    page.goto("/")
    with app.test_request_context(headers={"Accept-Language": locale}):
        app.preprocess_request()
        faces = [
            card_face(card)
            for head in rosters.offered(server_site)
            for card in rosters.graph_of(server_site, head.revision_id).roster.cards.values()
        ]
    cut = page.evaluate(
        """async ([faces, shapes]) => {
            document.body.innerHTML = faces.map((face) => `<div>${face}</div>`).join("");
            const cards = [...document.body.children];
            document.body.offsetHeight;
            await document.fonts.ready;
            return shapes.filter(([width, height]) => {
                const size = `flex: none; width: ${width}px; height: ${height}px`;
                for (const card of cards) card.style.cssText = `container-type: size; ${size}`;
                return [...document.querySelectorAll(".face-short")].some((name) => {
                    const box = name.getBoundingClientRect();
                    const cell = name.parentElement.getBoundingClientRect();
                    return box.bottom > cell.bottom + 1 || name.scrollWidth > cell.width + 2;
                });
            });
        }""",
        [faces, [(98, 72), (122, 46), (126, 75), (142, 58), (170, 60), (170, 74)]],
    )
    assert cut == []


@pytest.mark.parametrize("locale", ["en-US", "ja-JP"])
def test_a_newcomer_s_first_board_fits_a_phone_on_its_side(new_page, locale):
    page = new_page(viewport={"width": 640, "height": 360}, locale=locale)
    page.goto("/")
    for part in "#card-11", "#tools":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    learn, tools = (page.locator(part).bounding_box() for part in ("#learn", "#tools"))
    assert learn["y"] + learn["height"] <= tools["y"]
