import re

import pytest

from webapp import paths


def bundled_characters():
    rules = (paths.STATIC / "shared/fonts/fonts.css").read_text()
    runs = re.findall(r"U\+(\w+)(?:-(\w+))?", rules)
    return {chr(code) for a, b in runs for code in range(int(a, 16), int(b or a, 16) + 1)}


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("path", ["/puzzle", "/daily", "/daily/leaderboard", "/labs", "/desk"])
def test_a_page_reads_on_a_computer_with_no_japanese_font(client, language, path):
    page = client.get(path, headers={"Accept-Language": language}, follow_redirects=True)
    japanese = set(re.findall("[\u3000-\u9fff]", page.text))
    assert page.status_code == 200 and japanese
    assert japanese - bundled_characters() == set()
