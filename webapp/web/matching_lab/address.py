"""The lab's state, read from its address and written back into every link."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from urllib.parse import urlencode

from flask import request, url_for

from webapp.core.errors import InputError
from webapp.game.graph import RosterGraph
from webapp.game.lab import picking
from webapp.game.lab.deal_steps import METHODS, SEEDS
from webapp.game.lab.exhibits import standing_exhibit
from webapp.game.lab.experiment import DEFAULT_DEALS, check_deals
from webapp.services import rosters
from webapp.services.site import Site
from webapp.web.context import whole_number

OUTCOMES = ("best", "clear", "worst")
EXAMPLES = ("clique", "islands", "square", "chain", "own")


class LabState:
    """A bad value falls back on its default and leaves an error for its chapter to show."""

    def __init__(self, site: Site) -> None:
        self.errors: dict[str, InputError] = {}  # by the place on the page where each is shown
        self.query: dict[str, str] = {}  # the values that were given and are good
        self._path = url_for("matching_lab.show")

        self.roster = rosters.choose(site)
        with self.reporting("roster"):
            if key := request.values.get("roster"):
                self.roster = rosters.choose(site, key)
                self.query["roster"] = key
        self.graph: RosterGraph = site.graph(self.roster.revision_id)

        self.weapon = 0
        with self.reporting("weapon"):
            if name := request.values.get("weapon", "").strip():
                self.weapon = picking.find_weapon(self.graph, name, "weapon")
                self.query["weapon"] = self.keys([self.weapon])

        self.method = self._choice("method", METHODS, "deal")
        self.seed = self._number("seed", 1, SEEDS, "deal")
        self.step = self._number("step", 1, range(1, 10_000), "deal")
        self.outcome = self._choice("outcome", OUTCOMES, "outcomes")
        self.example = self._choice("example", EXAMPLES, "clearing")
        self._read_cards()

        self.deals = DEFAULT_DEALS
        with self.reporting("deals"):
            if (deals := whole_number("deals")) is not None:
                check_deals(deals)
                self.deals, self.query["deals"] = deals, str(deals)
        if job := request.values.get("job", "")[:40]:
            self.query["job"] = job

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

    @contextmanager
    def reporting(self, place: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.errors.setdefault(place, error)

    def _read_cards(self) -> None:
        if "cards" in request.values:
            named = self._weapons("cards")
            self.cards = tuple(dict.fromkeys(named))[: picking.MAX_CARDS]
            self.query["cards"] = self.keys(self.cards)
            with self.reporting("add"):
                picking.check_pick(named, "add")
        else:
            graph = self.graph
            self.cards = standing_exhibit(graph, "differ") or standing_exhibit(graph, "dealt")
        self.aside = set(self._weapons("u")).intersection(self.cards)
        if self.aside:
            self.query["u"] = self.keys(sorted(self.aside))

    def _weapons(self, name: str) -> list[int]:
        found = []
        for text in picking.split_names(self.graph, request.values.get(name, "")):
            with self.reporting("add"):
                found.append(picking.find_weapon(self.graph, text, "add"))
        return found

    def _choice(self, name: str, options: Sequence[str], place: str) -> str:
        with self.reporting(place):
            if value := request.values.get(name):
                if value not in options:
                    raise InputError("Choose one of: %(options)s.", options=", ".join(options))
                self.query[name] = value
        return self.query.get(name, options[0])

    def _number(self, name: str, default: int, allowed: range, place: str) -> int:
        with self.reporting(place):
            if (value := whole_number(name)) is not None:
                if value not in allowed:
                    raise InputError(
                        "“%(name)s” runs from %(low)s to %(high)s.",
                        name=name,
                        low=allowed[0],
                        high=allowed[-1],
                    )
                self.query[name] = str(value)
        return int(self.query.get(name, default))
