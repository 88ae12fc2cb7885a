"""A home folder that has lost a part is refused, until its owner restores it or starts anew."""

import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.databases import everything, everything_in
from tests.support.released import RELEASES, load_release
from tests.support.server import CHECKOUT, Server, run_command
from tests.support.visitor import Visitor
from webapp.core.errors import InputError
from webapp.settings import Settings
from webapp.site.backup import service as backup
from webapp.site.installation import Site
from webapp.startup import open_site, start_anew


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


def assert_refused(settings, lost):
    before = sorted(settings.home.iterdir())
    for _ in range(2):  # as under Restart=always
        with pytest.raises(InputError, match=r"inkmatch restore.*inkmatch start-anew") as refusal:
            open_site(settings)
        assert lost in str(refusal.value)
    assert sorted(settings.home.iterdir()) == before


@pytest.mark.parametrize("spoil", [Path.unlink, lambda path: path.write_bytes(b"")])
@pytest.mark.parametrize("lost", ["secret", "inkmatch.db"])
def test_a_lost_file_is_refused_until_the_owner_starts_anew(client, site, home, lost, spoil):
    client.get("/")
    site.database.close()
    spoil(home / lost)
    assert_refused(site.settings, str(home / lost))
    start_anew(site.settings)
    again = open_site(site.settings)
    kept = (again.secret == site.secret, len(everything(again.database)["games"]) == 1)
    assert kept == (lost != "secret", lost != "inkmatch.db")
    assert start_anew(site.settings) == (False, False, [])


@pytest.mark.database
def test_a_lost_database_is_noticed_without_a_secret_file(tmp_path, database_url):
    settings = Settings(tmp_path, database_url, secret_key="k" * 64)
    with closing(open_site(settings).database) as database:
        if database_url:
            with database.write() as connection:
                connection.exec_driver_sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    (tmp_path / "inkmatch.db").unlink(missing_ok=True)
    assert_refused(settings, str(database))
    assert start_anew(settings) == (True, False, [])
    open_site(settings).database.close()


def test_after_a_kill_a_removed_database_is_refused_and_can_be_restored(home, tmp_path):
    visitor, saved = Visitor(), tmp_path / "saved.db"
    with Server(home) as server:
        game_id = visitor.new_game(server)
        backup.back_up(Site(Settings(home)), saved)
        later_id = visitor.new_game(server)
        server.kill()
        (home / "inkmatch.db").unlink()
        log = (home / "inkmatch.db-wal").read_bytes()
        refused = run_command(home, "serve", "--port", server.port)
        assert (refused.returncode, "inkmatch start-anew" in refused.stderr) == (1, True)
        [old_log] = backup.restore(Site(Settings(home)), saved).old_logs
        assert old_log.read_bytes() == log
        server.restart()
        assert [visitor.flip(server, game, 0).status for game in (game_id, later_id)] == [200, 404]


def test_a_restore_that_dies_leaves_no_empty_site_to_go_live(site, home, tmp_path, monkeypatch):
    backup.back_up(site, tmp_path / "saved.db")
    site.database.close()
    site.database.path.unlink()
    monkeypatch.setattr("webapp.site.backup.store._replace_rows", lambda *_, **__: sys.exit())
    with pytest.raises(SystemExit):
        backup.restore(Site(site.settings), tmp_path / "saved.db")
    assert_refused(site.settings, "inkmatch.db")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on file size")
def test_a_kill_during_the_copy_before_a_migration_leaves_no_cut_off_bak(tmp_path):
    home = load_release(tmp_path, RELEASES[0])
    dying_copy = (  # the kernel kills it once any file passes 40 KB
        "import resource, signal, sys; from pathlib import Path; from webapp.db import migrate;"
        "database = migrate.Database(Path(sys.argv[1])); migrate.known_schemas();"
        "signal.signal(signal.SIGXFSZ, signal.SIG_DFL);"
        "resource.setrlimit(resource.RLIMIT_CORE, (0, 0));"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000)); migrate.prepare(database, 0)"
    )
    died = subprocess.run([sys.executable, "-c", dying_copy, home / "inkmatch.db"], cwd=CHECKOUT)
    assert died.returncode == -signal.SIGXFSZ
    assert (list(home.glob("*.bak")), bool(list(home.glob(".*")))) == ([], True)
    open_site(Settings(home)).database.close()
    [copy] = home.glob("*.bak")
    assert list(home.glob(".*")) == []
    assert backup.restore(Site(Settings(home)), copy).rows["games"] > 0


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
