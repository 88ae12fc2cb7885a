import sqlite3
import threading
from contextlib import closing
from dataclasses import replace

import pytest

from tests.support.databases import everything, everything_in, run_sql
from tests.support.released import load_release
from tests.support.server import Server, run_command
from tests.support.visitor import Visitor
from webapp.core.errors import InputError
from webapp.play.games import service as games
from webapp.settings import Settings
from webapp.site import visitor as visitors
from webapp.site.backup import service as backup
from webapp.site.installation import Site
from webapp.startup import open_site

VISITOR = visitors.Visitor("player", "127.0.0.1")


@pytest.fixture
def saved(site, tmp_path):
    games.start(site, VISITOR)
    backup.back_up(site, tmp_path / "saved.db")
    return tmp_path / "saved.db"


@pytest.mark.database
def test_a_backup_taken_during_play_restores_on_another_machine(tmp_path, home, database_url):
    file, visitor, playing = tmp_path / "backup.db", Visitor(), threading.Event()
    with Server(home, database_url=database_url) as server:
        game_id = visitor.new_game(server)
        before, statuses = visitor.flip(server, game_id, 3).json["cards"], []

        def keep_playing():
            other = Visitor()
            while playing.is_set() and len(statuses) < 1500:
                statuses.append(other.flip(server, other.new_game(server), 0).status)

        playing.set()
        (thread := threading.Thread(target=keep_playing)).start()
        result = run_command(home, "backup", file, database_url=database_url)
        playing.clear()
        thread.join()
    assert result.returncode == 0, result.stderr
    assert set(statuses) == {200}
    assert file.stat().st_mode & 0o077 == 0

    assert run_command(tmp_path / "new", "restore", file).returncode == 0
    with Server(tmp_path / "new") as server:
        assert visitor.view(server, game_id)["cards"] == before  # with the old cookie


@pytest.mark.database
def test_restore_brings_back_every_table_and_keeps_what_it_replaces(site, saved, tmp_path):
    full = open_site(Settings(load_release(tmp_path / "full")))
    backup.back_up(full, tmp_path / "full.db")
    replaced = everything(site.database)
    kept = backup.restore(site, tmp_path / "full.db").kept
    assert everything(site.database) == everything(full.database) != replaced

    backup.back_up(site, saved)  # an earlier backup may be overwritten
    assert everything_in(saved) == everything(full.database)
    backup.restore(site, kept)
    assert everything(site.database) == replaced


@pytest.mark.parametrize("fault", ["damaged", "newer"])
def test_restore_sets_aside_a_database_that_it_cannot_read(site, saved, fault):
    site.database.close()
    if fault == "damaged":
        site.database.path.write_bytes(b"rubbish" * 1000)
    else:
        run_sql(site.database.path, "UPDATE alembic_version SET version_num = '9999'")
    unreadable = site.database.path.read_bytes()
    assert backup.restore(Site(site.settings), saved).kept.read_bytes() == unreadable
    assert everything(site.database) == everything_in(saved)


@pytest.mark.parametrize("cause", ["empty", "not a database", "damaged", "newer"])
def test_a_bad_backup_is_refused_and_nothing_changes(site, saved, cause):
    whole, before = saved.read_bytes(), everything(site.database)
    if cause == "newer":
        run_sql(saved, "UPDATE alembic_version SET version_num = '9999'")
    else:
        saved.write_bytes(
            {"empty": b"", "not a database": b"x" * 999, "damaged": whole[:-9000]}[cause]
        )
    with pytest.raises(InputError, match=f"Cannot restore from .*{cause}"):
        backup.restore(site, saved)
    assert everything(site.database) == before


def test_a_backup_overwrites_neither_the_database_nor_a_stranger_file(site, tmp_path):
    (essay := tmp_path / "essay.txt").write_text("Years of work")
    for target in site.database.path, essay:
        with pytest.raises(InputError, match="not an earlier backup"):
            backup.back_up(site, target)
    assert essay.read_text() == "Years of work"
    with pytest.raises(InputError, match="no folder"):
        backup.back_up(site, tmp_path / "missing" / "file.db")


def test_a_configured_secret_stays_out_of_the_backup(settings, tmp_path):
    backup.back_up(open_site(replace(settings, secret_key="hunter2" * 6)), tmp_path / "file.db")
    with closing(sqlite3.connect(tmp_path / "file.db")) as file:
        assert file.execute("SELECT secret FROM backup_info").fetchall() == [("",)]
