import re

import pytest

from tests.support.players import Player
from webapp import paths


def bundled_characters(without=None):
    lines = (paths.STATIC / "shared/fonts/fonts.css").read_text().splitlines()
    rules = "".join(line for line in lines if not (without and without in line))
    runs = re.findall(r"U\+(\w+)(?:-(\w+))?", rules)
    return {chr(code) for a, b in runs for code in range(int(a, 16), int(b or a, 16) + 1)}


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("path", ["/puzzle", "/daily", "/daily/leaderboard", "/labs", "/desk"])
def test_a_page_reads_on_a_computer_with_no_japanese_font(client, language, path):
    page = client.get(path, headers={"Accept-Language": language}, follow_redirects=True)
    japanese = set(re.findall("[\u3000-\u9fff]", page.text))
    assert page.status_code == 200 and japanese
    assert japanese - bundled_characters() == set()


def test_the_first_turn_in_japanese_needs_only_the_boards_fonts(app, site):
    player = Player(app, site)
    player.start("classic", swaps=True, opening=True)
    player.miss()
    page = player.client.get("/", headers={"Accept-Language": "ja"}).text
    assert set(re.findall("[\u3000-\u9fff]", page)) - bundled_characters(without="rest-") == set()
