"""Every lab reads numbers, and refuses them, in the same way."""

import html
import re

import pytest

from tests.support.pages import csrf_token
from webapp.labs.worlds.grid import Grid, Line
from webapp.site.jobs import runner

JAPANESE = {"Accept-Language": "ja"}
NUMBERS = {
    "matching/deal": "seed step deals vertex held swap",
    "worlds/steps": "seed step go who what k cell page",
    "seating/room": "seed players seats position blinds moves size server to_button short_stacks",
    "matching/story": "seed trying aside dealt held best",
    "worlds/story": "seed first cell",
    "seating/hungarian": "seed step",
    "seating/simulator": "seed players seats busts tournaments",
}


@pytest.fixture(autouse=True)
def tasks(monkeypatch):
    """The jobs that were asked for. None runs."""
    asked = []
    monkeypatch.setattr(runner, "start", lambda *given, **more: asked.append(given[3]) or "job")
    return asked


def alerts(page):
    return html.unescape(" ".join(re.findall(r'role="alert"[^>]*>(.*?)</p>', page.text)))


def post(client, path, headers=None, **typed):
    return client.post(path, data={"csrf_token": csrf_token(client), **typed}, headers=headers)


@pytest.mark.parametrize("lab", NUMBERS)
def test_a_bad_seed_shows_the_lab_with_its_default_and_names_the_label(client, lab):
    def links(page):
        return re.findall(r'href="(/labs/[^"]*)"', page.text)

    page = client.get(f"/labs/{lab}?seed=abc")
    assert page.status_code == 400
    assert re.search("“(Seed|First seed)” must be a whole number, not “abc”", alerts(page))
    assert links(page) == links(client.get(f"/labs/{lab}"))


@pytest.mark.parametrize("lab", NUMBERS)
def test_a_seed_may_have_commas(client, lab):
    page = client.get(f"/labs/{lab}?seed=100,000")
    assert page.status_code == 200
    assert lab == "seating/simulator" or "seed=100000" in page.text


@pytest.mark.parametrize("lab", NUMBERS)
def test_no_refusal_shows_an_internal_name(client, lab):
    query = dict.fromkeys(NUMBERS[lab].split(), "1 0")
    page = client.get(f"/labs/{lab}", query_string=query, headers=JAPANESE)
    assert page.status_code == 400 and "1 0" in alerts(page)
    assert not re.search("[a-z]", alerts(page))


def test_an_export_is_refused_by_its_labels(client):
    typed = {"count": "x", "file-seed": "x"}
    said = alerts(post(client, "/labs/worlds/export", **typed))
    assert "“How many worlds” must" in said and "“Seed” must" in said
    assert not re.search(
        "count|seed", alerts(post(client, "/labs/worlds/export", JAPANESE, **typed))
    )


def test_jobs_take_numbers_as_the_hints_write_them(client, tasks):
    post(client, "/labs/matching/experiment", deals="2,000")
    post(client, "/labs/worlds/export", count="100,000")
    post(client, "/labs/seating/simulator", seed="2,000")
    experiment, export, trial = (task.args for task in tasks)
    assert (experiment[1], export[1].count, trial[0].seed) == (2000, 100_000, 2000)


def test_grid_cells_may_have_commas():
    setup = Grid((Line("", "1,000"),), (Line("", "1,000"),), {(0, 0): "1,000+"}).read()
    assert (setup.rows, setup.cols, setup.lower) == ([1000], [1000], [[1000]])
