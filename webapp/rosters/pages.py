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
    """Make this request's messages use a roster's own terms, such as "animal" for "weapon".

    Use the roster whose key is `key`, if players are allowed to choose it. Otherwise, or
    if `key` is None, use the default roster.
    """
    heads = rosters.offered(current_site())
    if head := max(heads, key=lambda head: (head.key == key, head.is_default), default=None):
        use_words_of(head.revision_id)
