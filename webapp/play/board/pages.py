"""Renders the game's pages, including the HTML that features add to them.

A page has named places, called slots, where a feature such as the ladder can add
HTML. To fill a slot, the feature defines a Jinja macro of the same name in its
`slots.html`.

`BoardSlots` calls the macros for slots that are about one game. `page_slot` calls
those for the other slots, such as the navigation tabs.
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
    """Render the game `stored` as a whole page, or only its playing area for an htmx request.

    - `version`: show a two-player game as it stood after this many moves.
    - `refusal`: a message to show, saying why the player's move was refused.
    - `status`: the response's HTTP status.
    - `with_hint`: True if the player has just asked for a hint, so that it is shown.
    - `chosen`: the position of a card that the player has selected to swap, while they
      have yet to select the other card.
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
    """Say whether the browser's page is exactly one move behind `view`.

    If so, only the cards that the move changed need to be redrawn. The browser reports
    what its page shows in the `Inkmatch-Showing` header of each htmx request.

    Return False for any other kind of request. Also return False if the board has become
    locked or unlocked since the page was drawn, because that changes every card. A locked
    board accepts no moves, and `slots.locked` says whether it is locked now.
    """
    # `changes.js` sends the number of moves shown and the board's state, such as "7 open".
    expected = f"{view.version - 1} {'locked' if slots.locked else 'open'}"
    return is_htmx() and request.headers.get("Inkmatch-Showing") == expected


def _guided_swap(shown: ShownGame) -> tuple[int, ...]:
    """Return the positions of two cards to suggest for a player's first ever swap.

    The suggested swap is on a shortest route to the target. It teaches the swap round,
    and does not count as a hint. `shown` is the game as the player sees it.

    Return () in any of these cases:

    - The game is not in its swap round.
    - The player has made a swap or finished a swap round before, in any game.
    - The game forbids hints, or the player has already taken one in it.
    - The result is compared with other people's, as in a ranked game or a challenge.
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

    `after` lets a visitor watch an opponent's flips one at a time in a two-player game.
    It is the number of moves already watched. With `after=4`, the page shows the game as
    it stood after move 5. Leave it out for the game's usual page.
    """
    return make_response(redirect(url_for("play.show", game_id=stored.id, after=after), 303))


def or_no_board(mode: str, respond: Callable[[], Response], **choices: object) -> Response:
    """Return `respond()`, or an error page if no board can be dealt.

    `respond` is a function that starts a game and returns a response. If it raises
    `NoBoard`, return a page that gives the reason, with status 400.

    `choices` are extra template variables for the error page. With `offers_form=True`,
    the page includes a form to start another game in the game mode `mode`.

    For a HEAD request, return an empty response without calling `respond`.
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

    `asked` is the roster key in the request, if any. When given, it is always returned,
    even if no such roster exists. If it names a roster that is offered to players, it is
    also saved in the session.

    Without `asked`, return the key saved in the session. Return None if no key is saved,
    or if its roster is no longer offered.
    """
    key = asked or session.get("roster")
    if key and key in [head.key for head in rosters.offered(current_site())]:
        if key != session.get("roster"):
            session["roster"] = key
        return key
    return asked
