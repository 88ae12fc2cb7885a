"""Helpers for keeping a lab's inputs in its URL.

`deflate` compresses text to fit in a URL, and `inflate` restores it. `StoryForm` is the
base class for forms that read a story page's URL parameters.
"""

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
MAX_BYTES = 64_000  # the most that a word may inflate to; no lab's state is larger


def deflate(text: str) -> str:
    """Compress text with zlib and encode it as URL-safe base64, for use in a URL.

    The compression is needed because proxies refuse long URLs and headers.
    """
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def inflate(word: str) -> str:
    """Decompress the URL-safe string `word`, which `deflate` made, back into the original text.

    Return "" if the string is damaged or the text would be too large.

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
    """The base form for the URL parameters of a lab's story.

    It holds the state of every section of the story, so that a link can change one section and keep
    the others.
    """

    roster = Text(N_("Roster"), hidden=True)

    def open_roster(self) -> tuple[RosterHead, RosterGraph]:
        """Load the roster that the URL names, or else the site's default roster.

        Return (its summary, such as key and name; the graph of which cards pair). Also make the
        page use that roster's own terms for weapon, main, sub and special.
        """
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
        """Return a link to one section of the lab's story page, with this form's query parameters.

        `scene` is the section's HTML anchor. `changes` overrides parameters, and a value of None
        removes one.
        """
        return url_for(".story", _anchor=scene, **self.query(**changes))
