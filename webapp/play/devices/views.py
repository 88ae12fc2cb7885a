"""The routes with which players manage their devices and their data.

They let a player link another device, sign out their other devices, and download or
delete their data. A player can also create a recovery link. That is a URL to keep,
which restores their history in another browser.
"""

import json
from dataclasses import asdict, dataclass

from flask import Blueprint, Response, make_response, render_template, request, url_for

from webapp.core.errors import N_, InputError
from webapp.play.api.forms import Json, api_blueprint, json_body, optional
from webapp.play.board.pages import render_page
from webapp.play.devices.service import has_unsaved_streak, history_of
from webapp.play.games import service as games
from webapp.play.games.feature import Feature, Panel, ShownGame
from webapp.play.games.store import StoredGame
from webapp.rosters.pages import use_words_on_offer
from webapp.site.devices import service
from webapp.site.errors import Conflict
from webapp.site.installation import Site
from webapp.site.visitor import Visitor
from webapp.web.context import client_ip_address, current_device, current_site
from webapp.web.fields import Number, Text, Tick
from webapp.web.forms import Form, answer, go_to
from webapp.web.local_network import link_for_phones

blueprint = Blueprint("devices", __name__)
blueprint.before_request(use_words_on_offer)
api = api_blueprint("devices_api")


class LinkCodeForm(Form):
    code = Text(N_("Code from your other device"), required=True)


class DeleteForm(Form):
    sure = Tick(N_("Delete it all, for good"))
    version = Number(N_("Version"), hidden=True, required=True)  # of the device, on that page


@dataclass(frozen=True, kw_only=True)
class RecoveryPanel(Panel):
    offers_link: bool


class DevicesFeature(Feature):
    """The feature that reminds players how to avoid losing their history.

    A player can link a second device, or save a recovery link. A recovery link is a URL
    that restores their history in another browser. The reminders appear on other
    features' pages, such as the list of a player's games and the result of a Daily.
    """

    def page_data(self, site: Site, visitor: Visitor, slot: str) -> object:
        known = service.devices_of(site, current_device())
        if slot == "my_games_notice":
            return known
        return not (known.recovery_made_at or games.is_newcomer(site, visitor))

    def takes_part(self, stored: StoredGame) -> bool:
        return stored.ranked and stored.game.over

    def panel(self, site: Site, visitor: Visitor, stored: StoredGame, shown: ShownGame) -> Panel:
        return RecoveryPanel(offers_link=has_unsaved_streak(site, visitor.player))


devices = DevicesFeature(blueprint, api, slots="play/devices/slots.html")


def _page(name: str, **context: object) -> str:
    return render_page(f"play/devices/{name}.html", "", **context)


def _own_player() -> dict[str, object]:
    site, device = current_site(), current_device()
    return {"history": history_of(site, device.player), "devices": service.devices_of(site, device)}


# Making a code or a recovery link


@blueprint.get("/devices")
def show() -> str:
    return _page("page", form=LinkCodeForm(), **_own_player())


@blueprint.post("/devices/code")
def make_code() -> str:
    site, device = current_site(), current_device()
    code = service.make_code(site, device, client_ip_address())
    return _page(
        "code",
        code=code,
        link=link_for_phones(url_for(".ask", code=code, _external=True)),
        entry=link_for_phones(url_for(".enter_code", _external=True)),
        digest=service.digest_of(site, code),
        history=history_of(site, device.player),
    )


@blueprint.get("/devices/code/<digest>")
def follow_code(digest: str) -> Response:
    """Tell the browser whether its code for linking another device has been used yet.

    The page that displays the code polls this route. `digest` is the code's hash. The
    response depends on the state of the code:

    - Still waiting to be used: status 204.
    - Used: a redirect to the player's list of games.
    - Expired, unknown or another player's: a message that the code has expired.
    """
    state = service.state_of_code(current_site(), current_device(), digest)
    if state == "waiting":
        return Response(status=204)
    if state == "used":
        return go_to(url_for("my_games.show", linked=1))
    return make_response(render_template("play/devices/expired.html"))


@blueprint.post("/devices/recovery")
def make_recovery_link() -> str:
    code = service.make_recovery_code(current_site(), current_device(), client_ip_address())
    return _page("recovery", link=link_for_phones(url_for(".ask", code=code, _external=True)))


@blueprint.post("/devices/sign-out")
def sign_out_others() -> Response:
    service.sign_out_others(current_site(), current_device())
    return go_to(url_for(".show", signed_out=1))


# Using one


@blueprint.route("/link", methods=["GET", "POST"])
def enter_code() -> Response:
    form = LinkCodeForm.posted()

    def look_up() -> Response:
        service.check_code(current_site(), current_device(), client_ip_address(), form.code.data)
        return go_to(url_for(".ask", code=service.read_code(form.code.data)))

    return answer(form, lambda: _page("enter", form=form), look_up)


@blueprint.route("/link/<code>", methods=["GET", "POST"])
def ask(code: str) -> Response:
    """Show a page that offers to link this device to another player, or link it on POST.

    `code` is the secret that the other player created for linking a device. The page
    summarises the history of that player and of this device's current player. A GET
    never links the device, so it is safe just to open the URL.
    """
    site, device, form = current_site(), current_device(), LinkCodeForm()
    linked = go_to(url_for("my_games.show", linked=1))
    with form.catching():
        if request.method == "POST":
            service.join(site, device, client_ip_address(), code, repeatable=True)
            return linked
        found = service.check_code(site, device, client_ip_address(), code)
        if found.used_by:
            return linked
        page = _page(
            "ask",
            theirs=history_of(site, found.player),
            own=None if found.player == device.player else history_of(site, device.player),
            is_recovery=found.expires_at is None,
        )
        return make_response(page)
    return make_response(_page("enter", form=form), form.status)


# Privacy


@blueprint.route("/privacy", methods=["GET", "POST"])
def privacy() -> Response:
    site, device = current_site(), current_device()
    form = DeleteForm.posted(version=device.version)

    def delete() -> Response:
        if not form.sure.data:
            raise InputError("Nothing was deleted. Tick the box first if you are sure.")
        # A second click finds a new player with no games, and is no reason to complain.
        if form.version.data != device.version and history_of(site, device.player).games:
            form.version.data, form.sure.data = device.version, False
            raise Conflict("Nothing was deleted: this browser’s history has changed. Look again.")
        service.erase(site, device, client_ip_address())
        return go_to(url_for(".privacy", deleted=1))

    def page() -> str:
        days = site.settings.abandoned_days
        return _page("privacy", form=form, kept_days=days, **_own_player())

    return answer(form, page, delete)


@blueprint.get("/privacy/data")
def download() -> Response:
    data = service.export(current_site(), current_device().player)
    return Response(
        json.dumps(data, ensure_ascii=False, indent=1),
        mimetype="application/json",
        headers={"Content-Disposition": 'attachment; filename="inkmatch-data.json"'},
    )


# The JSON API


@api.post("/player/link")
def make_code_json() -> tuple[Json, int]:
    code = service.make_code(current_site(), current_device(), client_ip_address())
    url = url_for("devices.ask", code=code, _external=True)
    return {"code": code, "url": url, "seconds_left": service.CODE_SECONDS}, 201


@api.post("/player/join")
def join_json() -> Json:
    if (code := optional(json_body(), "code", str)) is None:
        raise InputError("Send the “code” that your other device shows.")
    site, device = current_site(), current_device()
    return asdict(history_of(site, service.join(site, device, client_ip_address(), code)))


@api.delete("/player")
def delete_json() -> Response:
    service.erase(current_site(), current_device(), client_ip_address())
    return Response(status=204)
