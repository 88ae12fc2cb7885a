"""Lists that grow with the roster are paged, or cut short."""

import re

import pytest

from tests.support.admin import Admin
from webapp.admin.drafts.store import Upload
from webapp.admin.transfer import service as transfer


@pytest.fixture
def large(app, site):
    """With a draft of 101 bonuses or more."""
    rows = [f"W{n},M{max(0, n // 2 - 2)},S{n % 5},P{n % 7}" for n in range(210)]
    content = "\n".join(["name,main,sub,special", *rows]).encode()
    transfer.import_and_publish(site, "large", Upload("", content), transfer.Options())
    admin = Admin(app, site, "large")
    admin.form("/scores/suggestion", "suggestion").send()
    return admin


def test_each_bonus_is_on_one_page_to_which_a_save_leads_back(large, workspace):
    pages = [large.get(f"/scores?page={number}").text for number in (1, 2)]
    first, second = (re.findall(r'name="origin" value="bonus-main:(\w+)"', it) for it in pages)
    parts = workspace("large").roster.parts["main"].values()
    assert len(first) == 100
    assert sorted(first + second) == sorted(part.key for part in parts if part.bonus)
    mine, theirs = (large.form("/scores?page=2", "bonus-") for _ in range(2))
    assert theirs.send(bonus="1").location.endswith(f"/scores?page=2#bonus-main:{second[0]}")
    assert "Theirs: 1" in mine.send(bonus="2").text


def test_a_long_group_of_changes_is_whole_behind_its_link(large):
    page = large.get("/history/1").text
    assert ("<b>W199</b>" in page, "<b>W200</b>" in page) == (True, False)
    link = re.search(r'href="([^"]+)">Show all 210', page)[1]
    assert "<b>W209</b>" in large.get("/history/1" + link).text
