"""Helpers that make a view's messages use the words of a published roster."""

from webapp.rosters import service as rosters
from webapp.web.context import current_site
from webapp.web.i18n import use_words


def use_words_of(revision_id: str) -> None:
    use_words(rosters.graph_of(current_site(), revision_id).roster.words)


def use_words_on_offer(key: str | None = None) -> None:
    """Use the words of this roster if it is offered, and otherwise those of the default one."""
    heads = rosters.offered(current_site())
    if head := max(heads, key=lambda head: (head.key == key, head.is_default), default=None):
        use_words_of(head.revision_id)
