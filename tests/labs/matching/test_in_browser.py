import re

import psutil
import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, axe_violations, scrolls_sideways
from tests.support.job_tasks import wait_for
from tests.support.server import Server

LAB = "/labs/matching"
SLOW = 90_000  # the worker yields to everything else on the machine


def test_quick_clicks_step_through_a_deal_and_a_reload_keeps_the_place(page):
    page.goto(LAB + "/deal")
    page.evaluate("for (let i = 0; i < 3; i++) document.getElementById('deal-next').click()")
    expect(page.locator("#deal .stepper")).to_contain_text("Step 4 of 13")
    page.reload()
    expect(page.locator("#deal-graph .graph-card")).to_have_count(4)
    page.click("#deal-failing")
    expect(page.locator("#deal-story")).to_contain_text("The check fails")
    page.click("#method-pairs")
    page.click("#deal-last")
    expect(page.locator("#deal-story")).to_contain_text("The check passes")


def test_cards_are_typed_in_and_put_in_u_by_mouse_and_keyboard(page):
    page.goto(LAB + "?cards=")
    field = page.get_by_label("Add a weapon")
    field.fill("Hose")
    field.press("Enter")
    expect(page.locator("#field-add-error")).to_contain_text("no weapon called “Hose”")
    expect(field).to_have_value("Hose")
    field.fill(".52 Gal, Kensa .52 Gal")
    field.press("Enter")
    expect(page.locator("#pick-graph .graph-card")).to_have_count(2)
    expect(field).to_have_value("")
    expect(field).to_be_focused()

    page.click("#pick-graph summary")
    card = page.locator("#pick-graph-52-gal")
    card.click()
    expect(page).to_have_url(re.compile("&u=52-gal$"))
    expect(page.locator("#pick-graph .graph-card.is-group-0")).to_contain_text("Kensa")
    expect(page.locator("#pick-graph dl")).to_be_visible()
    card.press("Enter")
    expect(card).to_have_attribute("aria-label", "Put .52 Gal in U")
    expect(card).to_be_focused()


def test_the_experiment_shows_progress_and_can_be_stopped(page):
    page.goto(LAB + "?deals=20000")
    page.get_by_role("button", name="Run").click()
    expect(page.locator(".job progress[value]")).to_be_visible(timeout=SLOW)
    page.get_by_role("button", name="Stop").click()
    expect(page.locator(".job")).to_have_text("The calculation was stopped.")
    assert "cards=" not in page.url  # a post takes in the page's other fields too


def test_the_lab_and_its_experiment_work_without_javascript(new_page):
    page = new_page(java_script_enabled=False)
    page.goto(LAB + "/pick?deals=10")
    page.click("#preset-bottleneck")
    page.click("#show-witness")
    expect(page.locator("#trial")).to_contain_text("This U is a witness")
    page.click("#page-experiment")
    page.get_by_role("button", name="Run").click()
    expect(page.locator(".rates")).to_contain_text("of 10 boards", timeout=SLOW)
    page.click("#page-pick")
    expect(page.locator("#trial")).to_contain_text("This U is a witness")


@pytest.mark.parametrize(("viewport", "locale"), [(DESKTOP, "en-US"), (PHONE, "ja")])
def test_the_labs_are_accessible_and_fit_the_screen(new_page, viewport, locale):
    page = new_page(viewport=viewport, locale=locale)
    page.goto("/labs")
    assert (axe_violations(page), scrolls_sideways(page)) == ([], False)
    page.goto(LAB + "?deals=50&step=6&preset=bottleneck")
    page.click("#show-witness")
    expect(page.locator("#trial.error")).to_be_visible()
    assert (axe_violations(page), scrolls_sideways(page)) == ([], False)
    for chapter in ("roster", "outcomes") if viewport is DESKTOP else ("deal", "clearing"):
        page.click(f"#page-{chapter}")
        page.wait_for_selector(f"#{chapter}")
        assert (axe_violations(page), scrolls_sideways(page)) == ([], False)
    if viewport is PHONE:
        page.click("#page-experiment")
        page.click("#experiment-form button")
        expect(page.locator(".rates")).to_be_visible(timeout=SLOW)
        assert (axe_violations(page), scrolls_sideways(page)) == ([], False)


def test_the_worker_dies_with_a_killed_server(new_page, home):
    with Server(home) as server:
        page = new_page(base_url=server.url)
        page.goto(LAB + "?deals=20000")
        servers = server.processes()
        page.get_by_role("button", name="Run").click()
        expect(page.locator(".job progress[value]")).to_be_visible(timeout=SLOW)
        [worker] = set(server.processes()) - set(servers)
        for process in servers:
            process.kill()

        def worker_is_dead():
            try:
                return worker.status() == psutil.STATUS_ZOMBIE
            except psutil.NoSuchProcess:
                return True

        assert wait_for(worker_is_dead, seconds=5)


def test_a_typed_graph_is_paired_by_keyboard_and_back_undoes_each_change(page):
    page.goto(LAB + "/hand?cards=52-gal,96-gal")
    page.click("#graph-choice > summary")
    page.click("#edge-list summary")
    page.get_by_label("Edge list").fill("a b 3\nb c 5\nc d 3")
    page.get_by_role("button", name="Draw this graph").click()
    page.get_by_role("link", name="Find a partner for b").press("Enter")
    page.get_by_role("link", name="Pair b with c").press("Enter")
    page.click("#hand-next")
    expect(page.locator("#hand-story")).to_contain_text("An augmenting path")
    assert axe_violations(page) == []
    page.click("#graph-petersen")
    expect(page.get_by_label("Edge list")).to_have_value(re.compile("\nA B\nA E"))
    page.go_back()
    expect(page.locator("#hand-story")).to_contain_text("An augmenting path")
    page.click("#graph-choice > summary")
    page.click("#graph-weapons")
    expect(page.locator("#hand-graph .graph-card")).to_have_count(2)
    page.click("#page-outcomes")
    page.click("#find-differing")
    expect(page.locator("#outcome-graph .graph-card")).to_have_count(8)
    expect(page).to_have_url(re.compile("cards=52-gal,96-gal&found="))
    page.go_back()
    expect(page.locator("#outcome-graph .graph-card")).to_have_count(2)


def test_a_doubtful_edge_list_is_confirmed_by_keyboard(page):
    page.goto(LAB + "/hand?edges=u+v%0Aa+b%0Ab+c")
    expect(page.locator("#source")).to_contain_text("Row 1, “u v”, may be titles")
    page.press("#edges-sure", "Enter")
    expect(page.locator("#source-story")).to_contain_text("Vertices: 5. Edges: 3.")
