"""Rendering a game's page and the pages around it, including the HTML that features add.

A slot here is a named place in a page, which a feature fills by defining a macro of that name in
its `slots.html`. Macros for a game's page take the `ShownGame` and the feature's `Panel`;
`templates/play/board/` calls them with `slots.all` and `slots.first`. Macros for other pages take
what the feature's `page_data` loaded, and `page_slot` calls them.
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
from webapp.game.view import CardState, CardView, GameView
from webapp.play.games import service as games
from webapp.play.games.feature import Feature, Panel, ShownGame
from webapp.play.games.store import StoredGame
from webapp.rosters import service as rosters
from webapp.rosters.pages import use_words_of, use_words_on_offer
from webapp.rosters.service import graph_of
from webapp.web.context import current_site, current_visitor, is_htmx
from webapp.web.macro_cache import cached_macro
from webapp.web.serving.compression import compressed


class BoardSlots:
    """Lets the templates of a game's page call the macros of the features in that game.

    Each feature's data, its `Panel`, is loaded up front, before rendering begins.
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
        """Return the joined HTML of every feature's macro named `slot`."""
        return Markup().join(self._drawn(slot))

    def first(self, slot: str) -> Markup:
        """Return the HTML of the first feature whose macro named `slot` renders anything.

        It is empty if none does. Templates use it to let a feature replace their default content.
        """
        return next(self._drawn(slot), Markup())

    def _drawn(self, slot: str) -> Iterator[Markup]:
        for macros, panel in self._features:
            if (macro := getattr(macros, slot, None)) and (
                drawn := macro(self._shown, panel).strip()
            ):
                yield drawn


def page_slot(slot: str, *arguments: object) -> Markup:
    """Call the template macro named `slot` of every feature that has one, and join the HTML.

    Each macro gets its feature's `page_data` and then `arguments`. This is how a feature adds to a
    page that is not its own. Call it from the Flask view, not from a template.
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

    `refusal` is a message that says why a move was refused, and `status` is the HTTP status.
    `chosen` is the position of the card picked first for a swap. `games.show` explains `version`
    and `with_hint`.
    """
    shown = games.show(current_site(), current_visitor(), stored, version, with_hint)
    use_words_of(shown.revision_id)
    view, slots = shown.view, BoardSlots(stored, shown)
    context: dict[str, Any] = {"shown": shown, "view": view, "slots": slots, "refusal": refusal}
    if not view.rows:
        context["card_buttons"] = _card_buttons(view, slots)
    elif view.swap_round:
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


def _card_buttons(view: GameView, slots: BoardSlots) -> Markup:
    """Render a button for each card of the board, and return the joined HTML.

    The buttons are cached, since a flip changes only two or three of them.
    """
    last_turned = view.last_turn.positions if view.last_turn else ()

    def button(seen: CardView) -> Markup:
        mark = "guided" if seen.position == slots.pointed_at else view.mark_on(seen)
        is_last, is_taken = seen.position in last_turned, seen.state == CardState.TAKEN
        owner = "" if seen.owner is None else slots.seat_names[seen.owner]
        is_gone = is_taken and not is_last  # It is laid out again in the rows.
        looks = mark, is_last, slots.locked or is_taken, view.rules.face_up, owner, is_gone
        return cached_macro("play/board/card_button.html", "card_button", seen, *looks)

    return Markup("".join(map(button, view.cards)))


def _guided_swap(shown: ShownGame) -> tuple[int, ...]:
    """Return the positions of two cards to suggest to a player who is new to the swap round.

    Return () once the player has swapped, or if no suggestion is allowed. The suggestion is a
    lesson and does not count as a hint, so games played against others never have it.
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
    """Redirect to a game's page. With `after`, it shows the game after `after + 1` moves."""
    return make_response(redirect(url_for("play.show", game_id=stored.id, after=after), 303))


def or_no_board(mode: str, respond: Callable[[], Response], **choices: object) -> Response:
    """Return `respond()`, or a 400 page that explains why it failed if it raises `NoBoard`.

    That page may offer the form for a new game of `mode`; `choices` are extra variables for its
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

    `asked` is the key that the request named. It is returned as it is, and remembered in the
    session if that roster is on offer. Without it, return the remembered key if its roster is still
    on offer.
    """
    key = asked or session.get("roster")
    if key and key in [head.key for head in rosters.offered(current_site())]:
        if key != session.get("roster"):
            session["roster"] = key
        return key
    return asked
