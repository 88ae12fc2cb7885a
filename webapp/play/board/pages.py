"""Renders a game's page and the pages around it, including the HTML that features add to them.

A feature, such as the ladder, adds HTML through slots. A slot here is a named place in a page,
which the feature fills by defining a Jinja macro of that name in its `slots.html`.

On a game's page, the templates in `templates/play/board/` call the macros through `slots.all` and
`slots.first`. Each macro gets the game as displayed (`ShownGame`) and the feature's data for that
game (`Panel`). On other pages, `page_slot` calls the macros, and each gets whatever its feature's
`page_data` method loaded.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from flask import (
    Response,
    current_app,
    make_response,
    redirect,
    render_template,
    request,
    session,
    url_for,
)
from markupsafe import Markup

from webapp.game.deal import OFFERED_SIZES, NoBoard
from webapp.game.rules import Mode
from webapp.game.swaps import shortest_way
from webapp.game.view import GameView
from webapp.play.games import service as games
from webapp.play.games.feature import Feature, Panel, ShownGame
from webapp.play.games.store import StoredGame
from webapp.rosters import service as rosters
from webapp.rosters.pages import use_words_of, use_words_on_offer
from webapp.rosters.service import graph_of
from webapp.web.context import current_site, current_visitor, is_htmx
from webapp.web.serving.compression import compressed


class BoardSlots:
    """Lets a game's page include the HTML that the game's features, such as the ladder, add to it.

    A slot here is a named place in the page, which a feature fills by defining a Jinja macro of
    that name. The data that each feature's macros need is loaded up front, before rendering begins.
    """

    def __init__(self, stored: StoredGame, shown: ShownGame) -> None:
        site, visitor = current_site(), current_visitor()
        self._shown = shown
        self._features: list[tuple[object, Panel]] = [
            (_macros_of(feature), feature.panel(site, visitor, stored, shown))
            for feature in games.features_in(site, stored)
        ]
        panels = [panel for _, panel in self._features]
        self.locked = shown.view.over or any(panel.locked for panel in panels)
        self.pointed_at = next((p.pointed_at for p in panels if p.pointed_at is not None), None)
        self.seat_names = next((panel.seat_names for panel in panels if panel.seat_names), ("",))

    def all(self, slot: str) -> Markup:
        """Return all the HTML that features, such as the ladder, add at one place in a game's page.

        `slot` names the place. A feature fills it by defining a Jinja macro of that name, and the
        outputs of those macros are joined.
        """
        return Markup().join(self._drawn(slot))

    def first(self, slot: str) -> Markup:
        """Return the HTML that a feature supplies for one named place in a game's page.

        A feature fills the place by defining a template macro whose name is `slot`. If several do,
        the first output that is not blank is used. If none does, the result is empty. Templates use
        this to let a feature replace their default content.
        """
        return next(self._drawn(slot), Markup())

    def _drawn(self, slot: str) -> Iterator[Markup]:
        for macros, panel in self._features:
            if (macro := getattr(macros, slot, None)) and (
                drawn := macro(self._shown, panel).strip()
            ):
                yield drawn


def page_slot(slot: str, *arguments: object) -> Markup:
    """Return the HTML that the site's features add to a page at the place named `slot`.

    A feature adds HTML by defining a template macro with that name. Each such macro is passed the
    data that its feature's `page_data` method loads, followed by `arguments`, and their outputs are
    joined. Call this from the Flask view, not from a template.
    """
    site, visitor = current_site(), current_visitor()
    return Markup().join(
        macro(feature.page_data(site, visitor, slot), *arguments)
        for feature in site.features
        if (macro := getattr(_macros_of(feature), slot, None))
    )


def _macros_of(feature: Feature) -> object:
    return current_app.jinja_env.get_template(feature.slots).module if feature.slots else None


def render_page(template: str, tab: str, **context: Any) -> str:
    """Render a template with the site's navigation tabs. `tab` names the current one, or is ""."""
    return render_template(template, tab=tab, tabs=page_slot("tab", tab), **context)


def render(
    stored: StoredGame,
    version: int | None = None,
    refusal: str = "",
    status: int = 200,
    with_hint: bool = False,
    chosen: int | None = None,
) -> Response:
    """Render a game as a whole page or, for an htmx request, as the playing area alone.

    With `version`, a two-player game is shown as it stood after that many moves. Set `with_hint`
    when answering a request for a hint, so that the page includes it. `refusal` is a message that
    says why a move was refused, and `status` is the HTTP status. `chosen` is the position of the
    card picked first for a swap.
    """
    shown = games.show(current_site(), current_visitor(), stored, version, with_hint)
    use_words_of(shown.revision_id)
    view, slots = shown.view, BoardSlots(stored, shown)
    context: dict[str, Any] = {"shown": shown, "view": view, "slots": slots, "refusal": refusal}
    context["changed"] = view.changed if _page_is_one_move_behind(view, slots) else None
    if view.swap_round:
        context["chosen"] = chosen if chosen in view.layout else None
        context["guide"] = _guided_swap(shown)
    if not is_htmx():
        tab = slots.first("current_tab") or "play"
        page = render_page("play/board/page.html", tab, **context, **_around_the_table(shown))
        response = make_response(page, status)
        # Compressed beside a stranger's nickname, the CSRF token would show in the page's size.
        return response if shown.conditions.watchable or view.over else compressed(response)
    response = make_response(render_template("play/board/table.html", **context), status)
    if view.over:  # Reloading `/` would deal a new game and lose the result.
        response.headers["HX-Replace-Url"] = url_for("play.show", game_id=shown.id)
    return compressed(response)


def _page_is_one_move_behind(view: GameView, slots: BoardSlots) -> bool:
    """Say whether the browser shows the game as it stood just before the last move in `view`.

    With each htmx request, the script `changes.js` sends an `Inkmatch-Showing` header
    such as "7 open". It gives the number of moves that the page shows, and whether its
    board is "open" or "locked" to moves.

    Return True only if that number is one less than in `view`, and the word agrees with
    `slots.locked`, which says whether the board is locked now. The word matters because
    locking or unlocking the board changes how every card is drawn.
    """
    expected = f"{view.version - 1} {'locked' if slots.locked else 'open'}"
    return is_htmx() and request.headers.get("Inkmatch-Showing") == expected


def _guided_swap(shown: ShownGame) -> tuple[int, ...]:
    """Return the positions of two cards to swap, as a lesson for a player new to the swap round.

    The swap is the first of a shortest series of swaps that reaches the target. `shown`
    is the game as the player sees it. Return () if no lesson is due: outside the swap
    round, in a game that forbids hints, once the player has taken a hint, or if they have
    already played a swap round or made a swap.

    The lesson does not count as taking a hint. It would be an unfair advantage in a game
    played against others, so those games get () too.
    """
    view, conditions = shown.view, shown.conditions
    if not (view.swap_round and view.par) or view.over or view.par.swaps or view.par.hints:
        return ()
    if conditions.ranked or conditions.final or not conditions.hints:
        return ()
    if games.knows_swaps(current_site(), current_visitor()):
        return ()
    return shortest_way(view.swap_round.points, view.layout)[0]


def _around_the_table(shown: ShownGame) -> dict[str, object]:
    site, view = current_site(), shown.view
    first_look = view.mode == Mode.CLASSIC and not view.version
    return deal_choices(view.mode) | {
        "whole_page": True,
        "graph": graph_of(site, shown.revision_id),
        "newcomer": first_look and games.is_newcomer(site, current_visitor()),
        "menu_links": page_slot("menu_link"),
        "learn_url": page_slot("learn_url"),
    }


def redirect_to(stored: StoredGame, after: int | None = None) -> Response:
    """Redirect to a game's page.

    `after` is the number of moves that the visitor has already seen. If it is given, the page shows
    the game as it stood one move later, so that the visitor can step through an opponent's flips.
    """
    return make_response(redirect(url_for("play.show", game_id=stored.id, after=after), 303))


def or_no_board(mode: str, respond: Callable[[], Response], **choices: object) -> Response:
    """Call `respond`, which starts a game, and show an error page if no board can be dealt for it.

    Return the response of `respond()`, or a 400 page with the reason if it raises `NoBoard`. That
    page may offer the form for a new game of `mode`; `choices` are extra variables for its
    template. A HEAD request gets an empty response without calling `respond`.
    """
    if request.method == "HEAD":  # A link checker or a monitor should not deal and store a game.
        return Response(iter(()))
    try:
        return respond()
    except NoBoard as error:
        use_words_on_offer(request.values.get("roster"))
        context = deal_choices(mode) | choices
        return make_response(
            render_page("play/board/no_board.html", mode, error=error, **context), 400
        )


def deal_choices(mode: str) -> dict[str, object]:
    """Return the template variables of the new-game form: the mode, rosters and board sizes.

    The roster that this browser last chose is marked as the default.
    """
    heads = rosters.offered(current_site())
    if (last := session.get("roster")) in [head.key for head in heads]:
        heads = [replace(head, is_default=head.key == last) for head in heads]
    return {"mode": mode, "rosters": heads, "sizes": OFFERED_SIZES}


def choose_roster(asked: str | None = None) -> str | None:
    """Return the key of the roster to deal from, or None for the site's default.

    If the request named a roster's key, in `asked`, return that key unchecked. If players may
    choose that roster, also remember the key in the session. If the request named none, return the
    remembered key, provided that players may still choose its roster.
    """
    key = asked or session.get("roster")
    if key and key in [head.key for head in rosters.offered(current_site())]:
        if key != session.get("roster"):
            session["roster"] = key
        return key
    return asked
