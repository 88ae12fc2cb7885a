"""The metadata that every table joins. Each module of the store declares its own tables."""

import importlib
import pkgutil

from sqlalchemy import MetaData, Table

from webapp import store

metadata = MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_N_name)s",
        "pk": "pk_%(table_name)s",
    }
)


def all_tables() -> list[Table]:
    """Every table, each after those it refers to."""
    for module in pkgutil.iter_modules(store.__path__):
        importlib.import_module(f"{store.__name__}.{module.name}")
    return metadata.sorted_tables
