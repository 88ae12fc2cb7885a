import math

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, axe_violations, scrolls_sideways
from webapp.core.seating import PRESETS, Weights, rebalance
from webapp.labs.seating.room import opening

ROOM = opening()
ARROW_ENDS = """() => [...document.querySelectorAll("[data-arrow]")].map((arrow) => {
  const line = arrow.querySelector(".arrow-line");
  const at = (length) => line.getPointAtLength(length).matrixTransform(line.getScreenCTM());
  return [at(0), at(line.getTotalLength())].map(({ x, y }) => [x, y]);
})"""

LABELS_CROSSED = """() => [...document.querySelectorAll(".felt > *")].filter((label) => {
  const box = label.getBoundingClientRect();
  return [...document.querySelectorAll(".arrow-line")].some((line) => {
    for (let length = 0; length < line.getTotalLength(); length += 2) {
      const { x, y } = line.getPointAtLength(length).matrixTransform(line.getScreenCTM());
      if (x > box.left && x < box.right && y > box.top && y < box.bottom) return true;
    }
  });
}).map((label) => label.textContent)"""


def expect_plan(page, plan):
    expect(page.locator("#room-status b")).to_have_text(f"Cost {plan.cost:g}")
    for mark in "leaving", "arriving":
        expect(page.locator(f"[data-{mark}]")).to_have_count(len(plan.moves))
    for move in plan.moves:
        for mark, (table, seat) in ("leaving", move[1:3]), ("arriving", move[3:5]):
            place = page.get_by_label(f"Table {table}").locator(f".place-{seat}")
            expect(place.locator(f"[data-{mark}]")).to_contain_text(move.player)
    expect(page.locator("[data-arrow]")).to_have_count(len(plan.moves))


def plan_for(policy="fair", weights="default", field=ROOM.field):
    return rebalance(field, policy, ROOM.seed, weights=weights)


def test_each_arrow_joins_its_two_seats_and_misses_the_labels_at_any_width(page):
    page.goto("/labs/seating/room")
    plan = plan_for()
    expect_plan(page, plan)
    for viewport in (DESKTOP, PHONE):
        page.set_viewport_size(viewport)
        page.evaluate("new Promise((r) => requestAnimationFrame(() => requestAnimationFrame(r)))")
        assert page.evaluate(LABELS_CROSSED) == []
        ends = page.evaluate(ARROW_ENDS)
        for move, points in zip(plan.moves, ends, strict=True):
            for (table, seat), point in zip((move[1:3], move[3:5]), points, strict=True):
                chair = page.get_by_label(f"Table {table}").locator(f".place-{seat} .chair")
                box = chair.bounding_box()
                centre = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
                assert math.dist(point, centre) < box["width"] / 2 + 15


def test_quick_busts_all_count_survive_a_reload_and_can_be_played_on(page):
    page.goto("/labs/seating/room")
    victims = list(ROOM.field.table(2).players.values())[:4]
    for player in victims:
        page.click(f"#out-{player}")
    plan = plan_for(field=ROOM.field.without(*victims))
    expect_plan(page, plan)
    expect(page.locator(f"#out-{victims[-1]}")).to_be_focused()
    expect(page.locator(".breaking")).to_have_count(1)
    page.reload()
    expect_plan(page, plan)
    page.click("#play-on")
    expect(page.locator(".poker-table")).to_have_count(3)
    expect(page.locator("[data-arrow]")).to_have_count(0)
    page.click("#more-busts")
    expect(page.locator(".busted a")).to_have_count(3)
    page.locator(".busted a").first.press("Enter")
    expect(page.locator("#room-status")).to_contain_text("22 players left")
    page.click("#no-busts")
    expect(page.locator(".busted a")).to_have_count(0)


def test_policies_presets_and_a_dragged_weight_change_the_plan(page):
    page.goto("/labs/seating/room")
    page.click("#policy-tda")
    expect_plan(page, plan_for("tda"))
    page.get_by_role("link", name="Few server hops").click()
    expect_plan(page, plan_for(weights="few-hops"))
    expect(page.locator("#policy-fair")).to_be_checked()

    slider = page.locator("#weight-blinds")
    slider.hover()
    page.mouse.down()
    page.mouse.move(DESKTOP["width"] - 1, slider.bounding_box()["y"] + 10, steps=5)
    dragged = plan_for(weights=Weights(1, 50, 1, 0, 50))
    expect_plan(page, dragged)  # before the button is let go
    page.mouse.up()
    expect(page.locator(".presets [aria-current]")).to_have_count(0)

    page.get_by_text("Openly unfair").click()
    page.get_by_role("link", name="Short stacks into the blinds").click()
    rigged = plan_for(weights=PRESETS["short-stacks"])
    expect_plan(page, rigged)
    page.click("#page-plan")
    expect(page.locator(".move-seats")).to_have_text(
        [
            f"From table {m.from_table}, seat {m.from_seat} to table {m.to_table}, seat {m.to_seat}"
            for m in rigged.moves
        ]
    )
    expect(page.locator(".move").first.locator(".terms b")).to_have_text(
        [f"+{term:g}" for term in rigged.moves[0].terms]
    )
    page.get_by_role("link", name="Step through this plan’s matrix").click()
    page.locator(".stepper-jumps a").last.click()
    expect(page.locator("#least-total")).to_have_text(f"{rigged.cost:g}")


def test_the_room_works_without_javascript(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("/labs/seating/room")
    page.click(f"#out-{ROOM.field.players[0]}")
    page.get_by_role("button", name="Update the plan").click()
    expect(page.locator("#room-status")).to_contain_text("27 players left")


def test_a_typed_matrix_is_stepped_through_by_keyboard(page):
    page.goto("/labs/seating/hungarian")
    page.get_by_label("Costs", exact=True).fill("4 1 3\n2 0 5\n3 2 2")
    page.get_by_role("button", name="Step through it").click()
    expect(page.locator(".cell")).to_have_count(9)
    page.focus("#step-next")
    for heading, values, covered in (
        ("Reduce the rows", "302205100", 0),
        ("Reduce the columns", "202105000", 0),
        ("Cover the zeros", "202105000", 5),
        ("Make a new zero", "101004010", 5),
        ("Cover the zeros", "101004010", 9),
        ("Read off the assignment", "413205322", 0),
    ):
        page.keyboard.press("Enter")
        expect(page.locator("#step-heading")).to_have_text(heading)
        expect(page.locator(".value")).to_have_text(list(values))
        expect(page.locator(".across, .down")).to_have_count(covered)
    expect(page.locator(".circled .value")).to_have_text(["1", "2", "2"])
    expect(page.locator("#least-total")).to_have_text("5")


@pytest.mark.parametrize(("viewport", "locale"), [(DESKTOP, "en-US"), (PHONE, "ja")])
def test_every_page_is_accessible_and_fits(new_page, viewport, locale):
    page = new_page(viewport=viewport, locale=locale)

    def check():
        assert axe_violations(page) == []
        assert not scrolls_sideways(page)

    page.goto("/labs/seating?to_blinds=20")
    check()
    page.goto("/labs/seating/plan?to_blinds=20")
    check()
    page.goto("/labs/seating/hungarian?step=4&costs=" + "%0A".join(["1+2+3+4+5+6+7+8+9"] * 9))
    check()
    page.goto("/labs/seating/simulator?players=27&tournaments=3")
    page.click("form .primary")
    expect(page.locator("#verdict-blind_change b")).to_contain_text("−", timeout=60_000)
    expect(page.locator("#results .chart")).to_have_count(7)
    check()
