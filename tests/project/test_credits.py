"""Other people's work is shipped with its licence, and credited where the licence asks."""

import re

from tests.support.server import CHECKOUT


def test_each_credited_folder_exists_and_holds_its_licence():
    credits = (CHECKOUT / "docs/credits.md").read_text(encoding="utf-8")
    folders = set(re.findall(r"`((?:static|data)/(?:\S+/)?)`", credits))
    vendored = {f"static/vendor/{path.name}/" for path in (CHECKOUT / "static/vendor").iterdir()}
    assert folders >= vendored | {"data/"}
    assert [folder for folder in folders if not (CHECKOUT / folder / "LICENSE").is_file()] == []


def test_the_footer_links_to_the_glyphs_licence(client):
    for language in "en", "ja":
        page = client.get("/nothing", headers={"Accept-Language": language}).text
        assert '<a href="https://creativecommons.org/licenses/by/3.0/"' in page
