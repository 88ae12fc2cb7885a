"""Backups with the wrong home, on a full disk, or killed half way."""

import errno
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace

import psutil
import pytest
import sqlalchemy as sa

from tests.support.databases import everything, everything_in
from tests.support.released import load_release
from tests.support.server import CHECKOUT, run_command
from webapp.core.errors import InputError
from webapp.db import migrate
from webapp.play.games import service as games
from webapp.settings import Settings
from webapp.site.backup import service as backup
from webapp.site.installation import Site
from webapp.site.visitor import Visitor
from webapp.startup import open_site


@pytest.fixture
def saved(site, tmp_path):
    games.start(site, Visitor("player", "127.0.0.1"))
    (tmp_path / "backups").mkdir()
    backup.back_up(site, tmp_path / "backups" / "saved.db")
    return tmp_path / "backups" / "saved.db"


def test_a_mistyped_home_makes_no_site_and_the_right_one_is_named(home, saved, tmp_path):
    before = saved.read_bytes()
    refused = run_command(tmp_path / "hoem", "backup", saved)
    assert refused.returncode == 1
    assert f"no site at {tmp_path / 'hoem'}" in refused.stderr
    assert (saved.read_bytes(), (tmp_path / "hoem").exists()) == (before, False)

    done = run_command(home, "backup", saved)
    assert f"{home / 'inkmatch.db'} to {saved}. It holds 1 game, 0 tournaments, 3" in done.stdout
    assert (done.stderr, list(saved.parent.iterdir())) == ("", [saved])


def test_a_restore_into_a_mistyped_home_does_not_claim_to_have_replaced_a_site(saved, tmp_path):
    done = run_command(tmp_path / "hoem", "restore", saved)
    assert (done.returncode, "There was no site there" in done.stdout) == (0, True)
    assert {file.name for file in (tmp_path / "hoem").iterdir()} == {"inkmatch.db", "secret"}


def test_a_backup_is_not_written_where_the_database_would_delete_it(site, home):
    site.database.close()
    with pytest.raises(InputError, match="is taken"):
        backup.back_up(site, home / "inkmatch.db-wal")


def test_an_empty_postgres_database_is_no_site(settings, new_postgres, tmp_path):
    site = Site(replace(settings, database_url=new_postgres()))
    with pytest.raises(InputError, match="no site"):
        backup.back_up(site, tmp_path / "saved.db")
    with site.database.read() as connection:
        assert sa.inspect(connection).get_table_names() == []


def test_the_backup_of_another_site_is_kept(saved, tmp_path):
    before = saved.read_bytes()
    other = open_site(Settings(tmp_path / "tried-once"))
    assert backup.back_up(other, saved).kept.read_bytes() == before
    assert everything_in(saved) == everything(other.database)


def test_a_backup_upgrades_nothing(tmp_path):
    site = Site(Settings(load_release(tmp_path / "old")))
    before = site.database.path.read_bytes()
    rows = backup.back_up(site, tmp_path / "saved.db").rows
    site.database.close()
    assert site.database.path.read_bytes() == before
    restored = Site(Settings(tmp_path / "new"))
    assert backup.restore(restored, tmp_path / "saved.db").rows["games"] == rows["games"] > 0
    with restored.database.read() as connection:
        assert migrate.schema_of(connection) == migrate.known_schemas()[0]


@contextmanager
def files_limited_to(size):
    process = psutil.Process()
    before = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        process.rlimit(psutil.RLIMIT_FSIZE, before)


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs Linux's prlimit")
@pytest.mark.database
def test_a_full_disk_is_the_one_that_was_written_to(site, home, saved):
    before = saved.read_bytes(), everything(site.database)
    for action, folder in (backup.back_up, saved.parent), (backup.restore, home):
        with pytest.raises(OSError, match="disk is full") as full, files_limited_to(50_000):
            action(site, saved)
        assert (full.value.errno, full.value.filename) == (errno.ENOSPC, str(folder))
        assert list(folder.glob(".*")) == []
    assert (saved.read_bytes(), everything(site.database)) == before


HALF_WAY = """
import pathlib, sys
from webapp.site.backup.scratch import scratch_file
with scratch_file(pathlib.Path(sys.argv[1])):
    print(flush=True)
    input()
"""


def test_a_killed_backup_is_cleared_away_and_a_running_one_is_not(site, saved):
    command, pipe = [sys.executable, "-c", HALF_WAY, saved.parent], subprocess.PIPE
    with subprocess.Popen(command, cwd=CHECKOUT, stdin=pipe, stdout=pipe) as other:
        other.stdout.readline()
        backup.back_up(site, saved)
        assert len(list(saved.parent.glob(".*"))) == 1
        other.kill()
    backup.back_up(site, saved)
    assert list(saved.parent.iterdir()) == [saved]
