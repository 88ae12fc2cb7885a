"""A home folder that has lost a part is never made new in silence."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.databases import everything, everything_in
from webapp.core.errors import InputError
from webapp.settings import Settings
from webapp.site.backup import service as backup
from webapp.site.installation import Site
from webapp.startup import open_site


def test_an_emptied_database_is_refused_with_its_log_and_can_be_restored(site, home, tmp_path):
    backup.back_up(site, tmp_path / "saved.db")
    site.database.close()
    site.database.path.write_bytes(b"")
    (log := home / "inkmatch.db-wal").write_bytes(b"the last games")
    with pytest.raises(InputError, match=r"inkmatch\.db: The file is empty.*inkmatch restore"):
        open_site(site.settings)
    with pytest.raises(InputError, match="The file is empty"):
        backup.back_up(Site(site.settings), tmp_path / "saved.db")
    assert (site.database.path.read_bytes(), log.read_bytes()) == (b"", b"the last games")
    backup.restore(Site(site.settings), tmp_path / "saved.db")
    assert everything(open_site(site.settings).database) == everything_in(tmp_path / "saved.db")


@pytest.mark.parametrize(
    ("lost", "harm"), [("secret", "players will not find"), ("inkmatch.db", "a new site begins")]
)
def test_a_lost_file_is_warned_of(home, capsys, lost, harm):
    (home / lost).unlink()
    open_site(Settings(home))
    warning = capsys.readouterr().err
    assert all(words in warning for words in (str(home / lost), harm, "inkmatch restore"))
    open_site(Settings(home))
    assert capsys.readouterr().err == ""


def test_servers_that_start_together_find_nothing_lost(tmp_path, capsys):
    with ThreadPoolExecutor(4) as pool:
        sites = list(pool.map(open_site, [Settings(tmp_path / "new")] * 4))
    assert len({site.secret for site in sites}) == 1
    assert capsys.readouterr().err == ""


def test_an_old_sqlite_is_named_at_start_and_can_still_be_backed_up(home, tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    with pytest.raises(InputError, match=r"needs SQLite 3\.35 or newer.*has 3\.34\.1"):
        open_site(Settings(home))
    assert backup.back_up(Site(Settings(home)), tmp_path / "saved.db").rows["rosters"] == 3
