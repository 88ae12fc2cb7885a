"""Looking at a whole database."""

import sqlite3
from contextlib import closing

from webapp.db.database import Database
from webapp.db.schema import metadata


def everything(database):
    """Every row of every table, by table name."""
    with database.snapshot() as connection:
        return {
            table.name: sorted(map(tuple, connection.execute(table.select())), key=repr)
            for table in metadata.sorted_tables
        }


def everything_in(url_or_path):
    with closing(Database(url_or_path)) as database:
        return everything(database)


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)
