"""`.ci/run` installs the project from its git URL and names that command in a setting."""

import os

import pytest

from tests.support.server import Server
from tests.support.visitor import Visitor
from webapp import paths

INSTALLED = os.environ.get("INKMATCH_TEST_INSTALLED")


@pytest.mark.skipif(not INSTALLED, reason="INKMATCH_TEST_INSTALLED is not set")
def test_an_installed_copy_serves_every_page_and_file_without_the_checkout(tmp_path):
    with Server(tmp_path / "home", command=[INSTALLED], cwd=tmp_path) as server:
        visitor = Visitor()
        assert visitor.get(server.url).text.count('data-state="down"') == 10  # and the opening
        assert "クラシック" in visitor.get(server.url + "/language/ja").text
        pages = ["daily", "labs/matching", "labs/worlds", "labs/seating", "desk", "admin"]
        files = [path for path in paths.STATIC.rglob("*") if path.is_file()]
        addresses = pages + [f"static/any/{path.relative_to(paths.STATIC)}" for path in files]
        assert [a for a in addresses if visitor.get(f"{server.url}/{a}").status != 200] == []
