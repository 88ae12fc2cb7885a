"""The lab's state, read from its address and written back into every link."""

from collections.abc import Iterable, Sequence
from urllib.parse import urlencode

from flask import url_for

from webapp.game.graph import RosterGraph
from webapp.labs.matching import picking
from webapp.labs.matching.exhibits import standing_exhibit
from webapp.labs.matching.experiment import check_deals
from webapp.labs.matching.forms import CHAPTERS
from webapp.rosters import service as rosters
from webapp.rosters.service import graph_of
from webapp.site.installation import Site
from webapp.web.i18n import use_words


class LabState:
    """A bad value falls back on its default and leaves an error for its chapter to show."""

    def __init__(self, site: Site) -> None:
        self.forms = {chapter: form.from_query() for chapter, form in CHAPTERS.items()}
        self._path = url_for("matching_lab.show")
        self._read_roster(site)
        self._read_cards()
        with self.forms["experiment"].catching():
            check_deals(self.forms["experiment"]["deals"].data)
        # The values that were given and are good, without those that ask for an action.
        self.query = {
            name: value
            for form in self.forms.values()
            for name, value in form.query(add=None, preset=None).items()
            if not form[name].errors
        }

    def url(self, anchor: str = "", **changes: object) -> str:
        """This address with some values changed; None removes one."""
        values = {k: v for k, v in (self.query | changes).items() if v is not None}
        query = urlencode(values, safe=",")
        return self._path + (f"?{query}" if query else "") + (f"#{anchor}" if anchor else "")

    def keys(self, nodes: Iterable[int]) -> str:
        return ",".join(self.graph.cards[node].weapon.key for node in nodes)

    def with_cards(self, anchor: str, cards: Sequence[int], aside: Iterable[int] = ()) -> str:
        set_aside = self.keys(node for node in cards if node in aside)
        return self.url(anchor, cards=self.keys(cards), u=set_aside or None)

    def toggling(self, node: int) -> str:
        return self.with_cards("pick", self.cards, self.aside ^ {node})

    def dropping(self, node: int) -> str:
        return self.with_cards("pick", [card for card in self.cards if card != node], self.aside)

    def _read_roster(self, site: Site) -> None:
        form = self.forms["roster"]
        self.roster, self.weapon = rosters.choose(site), 0
        with form.catching():
            self.roster = rosters.choose(site, form["roster"].data or None)
        self.graph: RosterGraph = graph_of(site, self.roster.revision_id)
        use_words(self.graph.roster.words)
        with form.catching():
            if name := form["weapon"].data.strip():
                self.weapon = picking.find_weapon(self.graph, name, "weapon")
                form["weapon"].data = self.keys([self.weapon])
                form["weapon"].raw_data = [""]  # the box is ready for the next name

    def _read_cards(self) -> None:
        form, graph = self.forms["pick"], self.graph
        if form["cards"].data is None:
            self.cards = standing_exhibit(graph, "differ") or standing_exhibit(graph, "dealt")
        else:
            named = self._weapons(form["cards"].data)
            self.cards = tuple(dict.fromkeys(named))[: picking.MAX_CARDS]
            form["cards"].data = self.keys(self.cards)
            with form.catching():
                picking.check_pick(named, "add")
        self.aside = set(self._weapons(form["u"].data)).intersection(self.cards)
        form["u"].data = self.keys(sorted(self.aside))
        form["add"].errors = form["add"].errors[:1]

    def _weapons(self, names: str) -> list[int]:
        found = []
        for name in picking.split_names(self.graph, names):
            with self.forms["pick"].catching():
                found.append(picking.find_weapon(self.graph, name, "add"))
        return found
