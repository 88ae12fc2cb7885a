"""Players choose a roster by its name, so no two may share one, in either language."""

from typing import Protocol

from webapp.admin.drafts import store
from webapp.core.errors import InputError
from webapp.core.spelling import fold
from webapp.db.database import Connection
from webapp.rosters import store as rosters_store

_FIELDS = ("name", "name_ja")


class HasNames(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def name_ja(self) -> str: ...


def taken_names(connection: Connection, key: str, roster: HasNames, *held: HasNames) -> list[str]:
    """The fields whose name another roster has, or will have once its draft is published.

    The names of `held` are this roster's already, whoever else has them.
    """
    new = [field for field in _FIELDS if fold(getattr(roster, field)) not in _folded(*held) | {""}]
    if not new:
        return []
    heads = [head for head in rosters_store.heads(connection) if head.key != key]
    drafts = [draft.roster for head in heads if (draft := store.load(connection, head.key))]
    return [field for field in new if fold(getattr(roster, field)) in _folded(*heads, *drafts)]


def check_names_free(connection: Connection, key: str, roster: HasNames, *held: HasNames) -> None:
    for field in taken_names(connection, key, roster, *held):
        name = getattr(roster, field)
        raise InputError("Another roster is already called “%(name)s”.", field=field, name=name)


def _folded(*rosters: HasNames) -> set[str]:
    return {fold(getattr(roster, field)) for roster in rosters for field in _FIELDS}
