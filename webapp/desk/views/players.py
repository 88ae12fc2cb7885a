"""The desk's pages about a poker tournament's players.

They list the players, show one player's details, and register a player who arrives after
the tournament has started.
"""

from functools import partial

from flask import Blueprint, Response, render_template, url_for

from webapp.desk import forms
from webapp.desk.forms import PlayerAction
from webapp.desk.pages import paged, to_floor, to_slips
from webapp.desk.service import directing, reading
from webapp.desk.tournament import actions
from webapp.site.errors import NotFound
from webapp.web.context import current_site, current_visitor
from webapp.web.forms import answer, go_to

PLAYERS_A_PAGE = 200

blueprint = Blueprint("players", __name__)


@blueprint.get("/<key>/players")
def index(key: str) -> str:
    stored = reading.desk(current_site(), key).stored
    page = forms.DeskQuery.from_query().checked().page.data
    entries = paged(stored.tournament.in_order(stored.tournament.players), PLAYERS_A_PAGE, page)
    return render_template("desk/players.html", stored=stored, entries=entries)


@blueprint.route("/<key>/players/<int:entry>", methods=["GET", "POST"])
def show(key: str, entry: int) -> Response:
    form = forms.PlayerForm.posted()

    def page() -> str:
        stored, (last,), _ = reading.desk(current_site(), key)
        if (player := stored.tournament.players.get(entry)) is None:
            raise NotFound("This tournament has no entry %(entry)s.", entry=entry)
        forms.offer(form.name, player.name)
        if player.out or (stored.tournament.free_seats() and not player.locked):
            forms.offer(form.seat, (player.table, player.seat))
        if player.out:
            forms.offer(form.other)
        return render_template("desk/player.html", stored=stored, entry=entry, last=last, form=form)

    return answer(form, page, lambda: _change(key, entry, form))


@blueprint.route("/<key>/late-entry", methods=["GET", "POST"])
def enter(key: str) -> Response:
    site, form = current_site(), forms.LateEntryForm.posted()

    def page() -> str:
        stored = reading.desk(site, key).stored
        if free := stored.tournament.free_seats():
            forms.offer(form.seat)
        return render_template("desk/late_entry.html", stored=stored, free=free, form=form)

    def submit() -> Response:
        ticks = {"namesake": form.namesake.data, "reopen": form.reopen.data}
        saved = directing.enter(
            site, current_visitor(), key, form.name.data, form.seat.data, **ticks
        )
        return to_slips(key, saved.version)

    return answer(form, page, submit)


def _change(key: str, entry: int, form: forms.PlayerForm) -> Response:
    site, visitor, seat = current_site(), current_visitor(), form.seat.data
    act = partial(directing.act, site, visitor, key)
    match form.do.data:
        case PlayerAction.LOCK | PlayerAction.UNLOCK:
            locked = form.do.data == PlayerAction.LOCK
            saved = act(lambda now: actions.lock(now, entry, locked))
            return to_floor(key, saved.tournament.players[entry].table)
        case PlayerAction.MOVE:
            saved = act(lambda now: actions.move(now, entry, seat))
            return to_slips(key, saved.version)
        case PlayerAction.RETURN:
            saved = directing.bring_back(site, visitor, key, entry, seat, reopen=form.reopen.data)
            return to_slips(key, saved.version)
        case PlayerAction.SWAP:
            saved = directing.swap(site, visitor, key, entry, form.other.data, form.last.data)
            back, gone = (saved.tournament.players[one] for one in (entry, form.other.data))
            if not back.out and (back.table, back.seat) == (gone.table, gone.seat):
                return to_slips(key, saved.version)
        case PlayerAction.RENAME:
            act(lambda now: actions.rename(now, entry, form.name.data))
            return go_to(url_for(".show", key=key, entry=entry))
        case PlayerAction.REMOVE:
            act(lambda now: actions.remove(now, entry))
    return to_floor(key)
