"""Renders a Party's room as JSON, or as HTML for a player's phone or for a shared screen."""

from math import ceil
from typing import Any

from flask import render_template, url_for

from webapp.play.api.forms import Json
from webapp.play.board.pages import render_page
from webapp.play.party import rounds, service
from webapp.play.party.forms import PartySettingsForm
from webapp.play.party.state import FEWEST_PLAYERS, Member, Party, PartyStage, Presence
from webapp.rosters import service as rosters
from webapp.rosters.pages import use_words_of, use_words_on_offer
from webapp.web.context import current_site, current_visitor, is_htmx
from webapp.web.i18n import local_name
from webapp.web.local_network import PhoneLink, link_for_phones


def own_place(party: Party) -> Member | None:
    """Return the visitor's `Member` record in this Party.

    Return None if the visitor never joined, has left, or was removed by the host.
    """
    member = party.member_for(current_visitor().player)
    return member if member and member.status == Presence.PRESENT else None


def link_to(party: Party) -> PhoneLink:
    return link_for_phones(url_for("party.show", code=party.code, _external=True))


def draw_room(party: Party, screen: bool = False, form: PartySettingsForm | None = None) -> str:
    """Render the HTML page of a Party's room.

    For an htmx request, render only the part of the page that updates live.

    Set `screen` for a shared display that everyone watches. The page then marks no player
    as "you". Pass `form` to show a posted settings form again, with its errors.
    """
    site, visitor = current_site(), current_visitor()
    is_host = visitor.player == party.host
    context = _results(party, None if screen else own_place(party)) | {
        "screen": screen,
        "is_host": is_host,
        "may_take_over": not is_host and service.may_take_over(party, visitor),
        "has_place": own_place(party) is not None,
        "fewest": FEWEST_PLAYERS,
        "link": link_to(party),
    }
    if is_host and party.stage == PartyStage.LOBBY:
        heads = rosters.offered(site)
        usual = next((head.key for head in heads if head.is_default), None)
        settings = party.settings._replace(roster=party.settings.roster or usual)
        context["rosters"] = [(head.key, local_name(head)) for head in heads]
        form = form or PartySettingsForm.holding(settings)
    context["form"] = form
    template = "play/party/room.html" if is_htmx() else "play/party/page.html"
    return render_template(template, **context)


def draw_results(party: Party) -> str:
    """Render the HTML page of a Party's results.

    If the visitor is a member, the page also shows how they did in each round. The page
    stays available after the room has closed.
    """
    me = own_place(party)
    own_rounds = service.results_of(current_site(), party, me) if me else {}
    # After Play again, the same people carry on in another room.
    still_open = (
        party if party.code else service.party_to_return_to(current_site(), current_visitor())
    )
    context = _results(party, me) | {"still_open": still_open}
    return render_page("play/party/results.html", "versus", own_rounds=own_rounds, **context)


def _results(party: Party, me: Member | None) -> dict[str, Any]:
    site, answer = current_site(), None
    if party.stage in (PartyStage.BETWEEN, PartyStage.OVER):
        answer = rounds.answer_to(site, party, me.result if me else None)
        use_words_of(answer.revision_id)
    else:
        use_words_on_offer(party.settings.roster)
    standings = service.standings_of(site, party)
    own = next((each for each in standings if me and each.seat == me.seat), None)
    return {"party": party, "me": me, "own": own, "standings": standings, "answer": answer}


def room_json(party: Party) -> Json:
    """Return the JSON API's description of a Party room, as the current visitor sees it.

    It includes the room's settings, its current round, and the players with their scores.
    `docs/api.md` explains each field.
    """
    me, left = own_place(party), party.seconds_left
    players = [
        {
            "seat": standing.seat,
            "name": standing.name,
            "total": standing.total,
            "rank": standing.rank,
            "yours": bool(me and me.seat == standing.seat),
        }
        for standing in service.standings_of(current_site(), party)
    ]
    return party.settings._asdict() | {
        "code": party.code,
        "url": link_to(party).url,
        "version": party.version,
        "stage": party.stage,
        "round": party.round_number,
        "seconds_left": None if left is None else min(ceil(left), party.settings.seconds),
        "game": me.result.game_id if me and me.result and not party.is_counting_in else None,
        "players": players,
        "locked": party.locked,
        "hosting": current_visitor().player == party.host,
        "host_away": party.host_is_away,
    }
