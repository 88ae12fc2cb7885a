"""The base of the forms that hold a story's state in its URL."""

import base64
import zlib

from flask import url_for

from webapp.core.errors import N_
from webapp.game.graph import RosterGraph
from webapp.rosters import service as rosters
from webapp.rosters.store import RosterHead
from webapp.web.context import current_site
from webapp.web.fields import Text
from webapp.web.forms import Form
from webapp.web.i18n import use_words

MAX_URL_LENGTH = 3_000  # nginx allows an answer's headers 4 KB in all
MAX_BYTES = 64_000  # inflated, which is more than any lab's state


def deflate(text: str) -> str:
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def inflate(word: str) -> str:
    """Empty if the word is damaged, cut short or too large.

    >>> inflate(deflate("イカ")), inflate(deflate("イカ")[:-2])
    ('イカ', '')
    """
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(base64.urlsafe_b64decode(word + "=="), MAX_BYTES).decode()
    except (ValueError, zlib.error):
        return ""
    return text if inflater.eof and "\0" not in text else ""


class StoryForm(Form):
    """Every step's state, so that a link which changes one step leaves the others as they are."""

    roster = Text(N_("Roster"), hidden=True)

    def open_roster(self) -> tuple[RosterHead, RosterGraph]:
        """Return the roster that the URL names, or else the default, and use its words."""
        site = current_site()
        head = rosters.choose(site)
        with self.catching():
            key, self.roster.data = self.roster.data, ""
            head = rosters.choose(site, key or None)
            self.roster.data = key
        graph = rosters.graph_of(site, head.revision_id)
        use_words(graph.roster.words)
        return head, graph

    def url(self, scene: str, **changes: object) -> str:
        """Return the URL of one step of the story, with some values changed. None removes one."""
        return url_for(".story", _anchor=scene, **self.query(**changes))
