"""Reads the matching workbench's settings from its URL, and builds links that keep them.

The settings include the graph being studied, and the cards and pairs that the visitor has chosen.
"""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from itertools import combinations
from typing import Any
from urllib.parse import parse_qsl, quote_plus, urlencode, urlsplit

from flask import url_for

from webapp.core.errors import InputError, TooLarge
from webapp.core.matching.graph import Pair
from webapp.game.graph import RosterGraph
from webapp.labs.forms import MAX_URL_LENGTH, deflate, inflate
from webapp.labs.matching import by_hand, weapon_names
from webapp.labs.matching.examples import fixed_example
from webapp.labs.matching.experiment import check_deals
from webapp.labs.matching.forms import CHAPTERS, FORMS, Example
from webapp.labs.matching.graphs import edge_lists
from webapp.labs.matching.graphs.classics import CLASSICS
from webapp.labs.matching.graphs.custom import CustomGraph, LabGraph
from webapp.labs.matching.study import Study
from webapp.rosters import service as rosters
from webapp.rosters.service import graph_of
from webapp.site.installation import Site
from webapp.web.i18n import use_words

READABLE_LENGTH = 400
JOB_ID_LENGTH = 40

_ACTIONS = dict.fromkeys(("add", "preset", "typed"))
_SOURCE = "graph", "edges", "packed"
_ON_THE_BOARD = "u", "pairs", "held", "swap", "found"
# A change to any of these replaces the visitor's own work, so Back must bring it back.
_WORK = "roster", "cards", "pairs", "found", *_SOURCE


class BenchState:
    """The settings that all the matching workbench's pages share, as read from the URL.

    An invalid value is replaced by its default, and leaves an error for the page to show.

    `weapons` is the graph of the roster's weapons. `custom` is a graph that the visitor typed or
    picked from the well-known examples, if any. `graph` is the one that the pages study: `custom`
    if there is one, or else `weapons`.
    """

    def __init__(self, site: Site, chapter: str) -> None:
        self.chapter = chapter
        self.forms = {name: form.from_query() for name, form in FORMS.items()}
        self._read_roster(site)
        self._read_source()
        self.graph: LabGraph = self.custom or self.weapons
        self._read_cards()
        self._read_pairs()
        experiment = self.forms["experiment"]
        experiment["job"].data = experiment["job"].data[:JOB_ID_LENGTH]
        with experiment.catching():
            check_deals(experiment["deals"].data)
        # The values that were given and are good, without those that ask for an action.
        self.query = {
            name: value
            for form in self.forms.values()
            for name, value in form.query(**_ACTIONS).items()
            if not form[name].errors
        }

    def page_url(self, chapter: str, **changes: object) -> str:
        """Return the URL of the workbench page `chapter`, keeping the current query parameters.

        `changes` adds or overrides parameters, and a value of None removes one.
        """
        values = {k: v for k, v in (self.query | changes).items() if v is not None}
        query = urlencode(values, safe=",")
        return url_for("matching_lab.workbench", chapter=chapter) + (f"?{query}" if query else "")

    def url(self, anchor: str = "", **changes: object) -> str:
        """Return a link to the matching workbench that keeps the current URL parameters.

        `changes` overrides some of the parameters. `anchor`, if given, is appended as `#anchor`. If
        it is the name of a chapter, the link leads to that chapter's page, and otherwise to the
        current page.
        """
        page = self.page_url(anchor if anchor in CHAPTERS else self.chapter, **changes)
        return f"{page}#{anchor}" if anchor else page

    def replaces_work_of(self, url: str) -> bool:
        """Say whether this page's URL differs from `url` in its roster, graph, cards or pairs.

        `url` is the address of the visitor's previous page. If the result is True, the caller
        adds an entry to the browser's history, so that the Back button can undo the change.
        """
        before = dict(parse_qsl(urlsplit(url).query, keep_blank_values=True))
        return any(before.get(name) != self.query.get(name) for name in _WORK)

    def keys(self, nodes: Iterable[int]) -> str:
        return ",".join(self.weapons.cards[node].weapon.key for node in nodes)

    def with_graph(self, anchor: str = "source", **source: object) -> str:
        """Return the URL of the matching workbench with a different graph on display.

        `source` holds the URL parameters that describe the new graph. If there are none, the graph
        of the roster's weapons is shown. The cards that the visitor has picked for the board stay
        in the URL, but settings tied to the old graph, such as the selected vertex, are dropped.
        `anchor` is the part of the URL after "#".
        """
        stale = *_SOURCE, *_ON_THE_BOARD, "vertex", "step", "example", "job"
        return self.url(anchor, **dict.fromkeys(stale) | source)

    def with_roster(self, key: str) -> str:
        stale = *_ON_THE_BOARD, "weapon", "cards", "job"
        return self.url("roster", roster=key, **dict.fromkeys(stale))

    def with_cards(self, anchor: str, cards: Sequence[int]) -> str:
        """Return a workbench URL that shows a board made of `cards`.

        `cards` are indices in the graph of the roster's weapons. `anchor` names the chapter or
        section that the URL leads to.

        Cards that are already on the current board keep their settings. Two that the visitor
        has paired stay paired, and one that was set aside for a witness stays set aside.

        If the current graph does not come from a roster, the URL switches to the roster's graph
        and carries over no such settings.
        """
        changes: dict[str, Any] = dict.fromkeys(_ON_THE_BOARD) | {"cards": self.keys(cards)}
        if self.custom:
            return self.with_graph(anchor, **changes)
        moved = {old: cards.index(node) for old, node in enumerate(self.cards) if node in cards}
        pairs = ((moved[a], moved[b]) for a, b in self.pairs if a in moved and b in moved)
        changes["pairs"] = by_hand.write_pairs(pairs) or None
        changes["u"] = self._names(self.aside.intersection(cards)) or None
        return self.url(anchor, **changes)

    def with_aside(self, nodes: Iterable[int]) -> str:
        return self.url("pick", **self._pinned(), u=self._names(nodes) or None)

    def with_pairs(self, pairs: Iterable[Pair], held: int | None = None, **more: object) -> str:
        changes = {"pairs": by_hand.write_pairs(pairs) or None, "held": held, "swap": None}
        return self.url("hand", **self._pinned(), **changes, **more)

    def choosing(self, pairs: Iterable[Pair], vertex: int) -> str:
        """Return the URL that a click on `vertex` leads to, while the visitor is making pairs.

        The visitor pairs two vertices by clicking one, which selects it, and then the other.
        `pairs` are the pairs made so far. The URL describes the state after the click:

        - If an edge joins `vertex` to the selected vertex, the two are paired, and any
          earlier pair of either is removed.
        - Otherwise, if `vertex` is in a pair, that pair is removed.
        - Otherwise `vertex` is selected, or deselected if it already was.
        """
        return self.with_pairs(*by_hand.chosen(self.pick.weights, pairs, self.held, vertex))

    def toggling(self, node: int) -> str:
        """Return this page's URL with the vertex `node` switched between removed and present.

        The visitor removes vertices from the graph to try to build a witness.
        """
        return self.with_aside(self.aside ^ {node})

    def dropping(self, node: int) -> str:
        """Return the current workbench URL, changed to take one card off the board.

        `node` is that card's index in the graph being studied.
        """
        return self.with_cards("pick", [card for card in self.cards if card != node])

    def _pinned(self) -> dict[str, str]:
        """Return {"cards": text}, a URL query parameter that lists the cards of the current board.

        A link that includes it shows the same cards even if the default board changes. Return {} if
        the lab is showing a graph that does not come from a roster.
        """
        return {} if self.custom else {"cards": self.keys(self.cards)}

    def _names(self, nodes: Iterable[int]) -> str:
        ordered = sorted(nodes)
        return ",".join(map(str, ordered)) if self.custom else self.keys(ordered)

    def _read_roster(self, site: Site) -> None:
        form = self.forms["roster"]
        self.roster, self.weapon = rosters.choose(site), 0
        with form.catching():
            self.roster = rosters.choose(site, form["roster"].data or None)
        self.weapons: RosterGraph = graph_of(site, self.roster.revision_id)
        use_words(self.weapons.roster.words)
        with form.catching():
            if name := form["weapon"].data.strip():
                self.weapon = weapon_names.find_weapon(self.weapons, name, "weapon")
                form["weapon"].data = self.keys([self.weapon])
                form["weapon"].raw_data = [""]  # the box is ready for the next name

    def _read_source(self) -> None:
        form = self.forms["source"]
        self.classic = CLASSICS.get(form["graph"].data)
        self.custom: CustomGraph | None = self.classic.graph if self.classic else None
        edges, packed = form["edges"].data, form["packed"].data
        form["edges"].data = form["packed"].data = ""
        if not self.classic and (edges or packed):
            with form.catching():
                self.custom = (
                    edge_lists.read_edges(edges, from_url=True) if edges else unpack(packed)
                )
                for name, value in parameters_of(self.custom).items():
                    form[name].data = value
        if form["typed"].data is None:
            form["typed"].data = edge_lists.write_edges(self.custom) if self.custom else edges
        example, vertex = self.forms["clearing"]["example"], self.forms["roster"]["vertex"]
        if self.custom:
            example.default = Example.OWN
            example.data = example.data if example.raw_data else Example.OWN
        if not self.custom or vertex.data >= len(self.custom.cards):
            vertex.data = 0

    def _read_cards(self) -> None:
        form, weapons = self.forms["pick"], self.weapons
        if form["cards"].data is not None:
            self.cards = self._weapons("pick", "cards", "add")
        elif not self.custom:
            self.cards = fixed_example(weapons, "differ") or fixed_example(weapons, "dealt")
        if self.custom:
            self.cards = tuple(range(len(self.custom.cards)))
            named = set(form["u"].data.split(","))
            self.aside = {vertex for vertex in self.cards if str(vertex) in named}
        else:
            self.aside = set(self._weapons("pick", "u", "add")).intersection(self.cards)
        form["u"].data = self._names(self.aside)
        form["add"].errors = form["add"].errors[:1]
        self.pick = Study(self.graph, self.cards)
        self.found = self._weapons("outcomes", "found", "")

    def _read_pairs(self) -> None:
        form = self.forms["hand"]
        self.pairs: list[Pair] = []
        with form.catching():
            self.pairs = by_hand.read_pairs(form["pairs"].data, self.pick.weights)
        form["pairs"].data = by_hand.write_pairs(self.pairs)
        free = set(range(len(self.cards))).difference(*self.pairs)
        self.held = (
            form["held"].data if form["held"].data in free and not form["swap"].data else None
        )
        form["held"].data = self.held

    def _weapons(self, chapter: str, name: str, blamed: str) -> tuple[int, ...]:
        """Look up the weapons typed in a form field, and return their indices in the roster graph.

        The field is `self.forms[chapter][name]`. Its text is replaced with the keys of the
        weapons that were found.

        An error, such as an unknown weapon, is stored in the form and is not raised. `blamed`
        is the name of the field that should display the error, which may be another field.
        """
        form = self.forms[chapter]
        nodes, refusal = weapon_names.find_weapons(self.weapons, form[name].data, blamed)
        form[name].data = self.keys(nodes)
        with form.catching():
            if refusal:
                raise refusal
        return nodes


def chapter_asked_for(names: Collection[str]) -> str | None:
    """Return the name of the workbench page that a URL's query parameters belong to.

    `names` are the names of the parameters. If they belong to several pages, choose the
    page that comes last in the workbench's order. If they belong to none, return None.
    As an exception, a parameter called "deal" always selects the page "deal".
    """
    if "deal" in names:
        return "deal"
    for chapter, form in reversed(FORMS.items()):
        if any(field.name in names for field in form()):
            return chapter if chapter in CHAPTERS else CHAPTERS[0]
    return None


def check_length(url: str) -> str:
    if len(url) > MAX_URL_LENGTH:
        raise TooLarge("That is too much for one address. Use shorter names, or fewer of them.")
    return url


def parameters_of(graph: CustomGraph) -> dict[str, str]:
    """Encode a visitor's own graph for use in a URL, and return {parameter name: value}.

    The one parameter is `edges`, a readable list of edges, if that list is short and parses back to
    the same graph. Otherwise it is `packed`, a compressed form.
    """
    text = edge_lists.write_edges(graph)
    with suppress(InputError):  # a name may read as something else in another place of the list
        if len(quote_plus(text)) <= READABLE_LENGTH and edge_lists.read_edges(text) == graph:
            return {"edges": text}
    weights = (graph.matrix[a][b] for a, b in combinations(range(len(graph.cards)), 2))
    return {"packed": deflate("\n".join([*graph.cards, " ".join(map(str, weights))]))}


def unpack(word: str) -> CustomGraph:
    """Decode a graph from `word`, the compressed text in a URL's `packed` parameter.

    This reverses the compression done by `parameters_of`. Raise `InputError` if the text is
    damaged.
    """
    # Each vertex's name has a line. The last line has the weights above the matrix's diagonal.
    *names, weights = inflate(word).split("\n")
    with suppress(ValueError):
        if _are_names(names):
            pairs = map(frozenset, combinations(names, 2))
            edges = dict(zip(pairs, map(int, weights.split()), strict=True))
            if min(edges.values()) >= 0 and max(edges.values()) in edge_lists.WEIGHTS:
                return CustomGraph.of(names, edges)
    raise InputError("The graph in this address is damaged. The link may have been cut short.")


def _are_names(names: list[str]) -> bool:
    fitting = {name for name in names if 0 < len(name) <= edge_lists.MAX_NAME}
    return len(fitting) == len(names) <= edge_lists.MAX_VERTICES
