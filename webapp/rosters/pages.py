"""For views: speaking in the words of a published roster."""

from webapp.rosters import service as rosters
from webapp.web.context import current_site
from webapp.web.i18n import use_words


def use_words_of(revision_id: str) -> None:
    use_words(rosters.graph_of(current_site(), revision_id).roster.words)


def use_words_on_offer(key: str | None = None) -> None:
    """Those of the roster that a new game would use: this one if it is offered, or the default."""
    heads = rosters.offered(current_site())
    if head := max(heads, key=lambda head: (head.key == key, head.is_default), default=None):
        use_words_of(head.revision_id)
