"""What users stored with any release opens whole."""

import json

import pytest

from tests.support.databases import everything
from tests.support.released import RELEASES, SECRET, load_release, observe
from webapp.app import create_app
from webapp.db import migrate
from webapp.settings import Settings
from webapp.site.backup import service as backup
from webapp.site.installation import DATABASE_FILE
from webapp.startup import open_site


def as_far_as_known(now, then):
    """Later versions may add fields to an answer."""
    if isinstance(then, dict):
        return {key: as_far_as_known(now.get(key), value) for key, value in then.items()}
    if isinstance(then, list):
        return [as_far_as_known(*pair) for pair in zip(now, then, strict=True)]
    return now


def test_the_current_schema_has_a_database_that_uses_every_table(tmp_path):
    assert RELEASES[-1].stem == migrate.known_schemas()[0]
    rows = everything(open_site(Settings(load_release(tmp_path))).database)
    assert [table for table, held in rows.items() if not held] == []


@pytest.mark.database
@pytest.mark.parametrize("dump", RELEASES, ids=lambda dump: dump.stem)
def test_a_released_database_shows_what_it_showed(dump, tmp_path, database_url):
    record = json.loads(dump.with_suffix(".json").read_text(encoding="utf-8"))
    home = load_release(tmp_path, dump)
    site = open_site(Settings(home, database_url, SECRET), lambda: record["now"])
    if database_url:
        backup.restore(site, home / DATABASE_FILE)
    seen = observe(create_app(site), record["player"], record["seen"])
    site.database.close()
    # The rules that a level deals may change. Its number and the stars that were earned may not.
    for level in record["seen"].get("/api/v1/levels", {}).get("levels", ()):
        del level["mode"], level["names_only"]
    # Verdicts are worked out, not stored. Release 95daa98 wrongly called a forced last pair luck.
    for address, review in record["seen"].items():
        if dump.stem == "0012" and address.endswith("/review"):
            assert review["turns"][-1]["verdict"] == "fluke"
            review["turns"][-1]["verdict"] = "sound"
    assert as_far_as_known(seen, record["seen"]) == record["seen"]
