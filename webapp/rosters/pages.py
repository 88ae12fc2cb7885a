"""Makes the current request's page use one roster's own terms, such as "animal" for "weapon".

A published roster may have its own terms for "weapon", "main", "sub" and "special". They then
replace those four in every translated message.
"""

from webapp.rosters import service as rosters
from webapp.web.context import current_site
from webapp.web.i18n import use_words


def use_words_of(revision_id: str) -> None:
    use_words(rosters.graph_of(current_site(), revision_id).roster.words)


def use_words_on_offer(key: str | None = None) -> None:
    """Make this request's messages use the terms of the roster `key` for weapons and parts.

    If that roster is not open to players, use the terms of the default roster.
    """
    heads = rosters.offered(current_site())
    if head := max(heads, key=lambda head: (head.key == key, head.is_default), default=None):
        use_words_of(head.revision_id)
