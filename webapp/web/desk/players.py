"""The list of players, one player's page, and late entries."""

from flask import Blueprint, Response, render_template, request, url_for

from webapp.core.errors import InputError
from webapp.core.tournament import actions
from webapp.services.desk import directing, reading
from webapp.services.errors import NotFound
from webapp.web.context import current_site
from webapp.web.desk import forms

PLAYERS_A_PAGE = 200

blueprint = Blueprint("players", __name__)


@blueprint.get("/<key>/players")
def index(key: str) -> str:
    stored = reading.desk(current_site(), key).stored
    entries = forms.paged(stored.tournament.in_order(stored.tournament.players), PLAYERS_A_PAGE)
    return render_template("desk/players.html", stored=stored, entries=entries)


@blueprint.route("/<key>/players/<int:entry>", methods=forms.FORM)
def show(key: str, entry: int) -> Response:
    def page(error: InputError | None) -> str:
        stored = reading.desk(current_site(), key).stored
        if entry not in stored.tournament.players:
            raise NotFound("This tournament has no entry %(entry)s.", entry=entry)
        return render_template("desk/player.html", stored=stored, entry=entry, error=error)

    return forms.answer(page, lambda: _change(key, entry))


@blueprint.route("/<key>/late-entry", methods=forms.FORM)
def enter(key: str) -> Response:
    def page(error: InputError | None) -> str:
        stored = reading.desk(current_site(), key).stored
        return render_template("desk/late_entry.html", stored=stored, error=error)

    def submit() -> str:
        name, namesake = request.form.get("name", ""), "namesake" in request.form
        saved = directing.enter(current_site(), key, name, forms.chosen_seat(), namesake=namesake)
        return forms.slips_url(key, saved.version)

    return forms.answer(page, submit)


def _change(key: str, entry: int) -> str:
    site, wish = current_site(), request.form.get("do")
    match wish:
        case "lock" | "unlock":
            saved = directing.act(site, key, lambda now: actions.lock(now, entry, wish == "lock"))
            return forms.floor_url(key, saved.tournament.players[entry].table)
        case "move":
            seat = forms.required_seat()
            saved = directing.act(site, key, lambda now: actions.move(now, entry, seat))
            return forms.slips_url(key, saved.version)
        case "return":
            saved = directing.bring_back(site, key, entry, forms.chosen_seat())
            return forms.slips_url(key, saved.version)
        case "rename":
            name = request.form.get("name", "")
            directing.act(site, key, lambda now: actions.rename(now, entry, name))
            return url_for(".show", key=key, entry=entry)
        case "remove":
            directing.act(site, key, lambda now: actions.remove(now, entry))
            return forms.floor_url(key)
    raise forms.incomplete()
