from contextlib import closing

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from tests.support.databases import everything
from tests.support.rosters import roster_of, seed_graph
from webapp.db import migrate
from webapp.db.database import Database
from webapp.db.schema import metadata
from webapp.rosters import service as rosters
from webapp.rosters.service import graph_of
from webapp.rosters.store import add_revision
from webapp.settings import Settings
from webapp.site.installation import DATABASE_FILE
from webapp.startup import open_site


@pytest.fixture
def old_home(tmp_path):
    """A database of the very first schema, holding one roster."""
    with closing(Database(tmp_path / DATABASE_FILE)) as database, database.write() as connection:
        migrate.upgrade(connection, migrate.known_schemas()[-1])
        for row in (
            "rosters VALUES ('mine', 1, 1, 0)",
            "revisions (id, roster_key, number, name, name_ja, fixed_points, note, created_at) "
            "VALUES ('first', 'mine', 1, 'Mine', '', '{}', '', 0)",
        ):
            connection.execute(sa.text(f"INSERT INTO {row}"))
    (tmp_path / "secret").write_text("k" * 64)
    return tmp_path


def schema_and_tables(path):
    with closing(Database(path)) as database, database.read() as connection:
        return migrate.schema_of(connection), sa.inspect(connection).get_table_names()


@pytest.mark.database
def test_the_migrations_build_exactly_the_declared_tables(site):
    assert all(table.primary_key for table in metadata.sorted_tables)  # backups page by it
    with site.database.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


@pytest.mark.database
def test_the_first_start_seeds_and_a_restart_keeps_edits(site, settings):
    assert rosters.choose(site).key == "splatoon2"
    for head in rosters.offered(site):
        assert graph_of(site, head.revision_id).roster == seed_graph(head.key).roster
    with site.database.write() as connection:
        add_revision(connection, "splatoon2", roster_of(["ax1"]), note="", now=0)
    edited = everything(site.database)
    with closing(open_site(settings).database) as restarted:
        assert everything(restarted) == edited


def test_an_upgrade_first_copies_the_sqlite_file(old_home):
    before = schema_and_tables(old_home / DATABASE_FILE)
    assert [head.key for head in rosters.offered(open_site(Settings(old_home)))] == ["mine"]
    [copy] = old_home.glob("*.bak")
    assert schema_and_tables(copy) == before != schema_and_tables(old_home / DATABASE_FILE)


def test_an_upgrade_that_fails_leaves_no_trace(old_home, monkeypatch):
    before, upgrade = schema_and_tables(old_home / DATABASE_FILE), migrate.upgrade
    monkeypatch.setattr(migrate, "upgrade", lambda connection: (upgrade(connection), 1 / 0))
    with pytest.raises(ZeroDivisionError):
        open_site(Settings(old_home))
    assert schema_and_tables(old_home / DATABASE_FILE) == before
