"""The Party's pages under /party, and its routes under /api/v1/rooms."""

from flask import Blueprint, Response, make_response, redirect, render_template, url_for

from webapp.core.errors import N_, InputError
from webapp.play.api.forms import Created, Json, api_blueprint, json_body, optional
from webapp.play.board.pages import render_page
from webapp.play.nicknames import service as nicknames
from webapp.play.nicknames.names import LONGEST
from webapp.play.party import service
from webapp.play.party.forms import CodeForm, PartyActionForm, PartyNameForm, PartySettingsForm
from webapp.play.party.pages import draw_results, draw_room, own_place, room_json
from webapp.play.party.state import Party, PartySettings, PartyStage
from webapp.web.context import current_site, current_visitor, is_htmx
from webapp.web.fields import Number
from webapp.web.forms import Form, answer, go_to
from webapp.web.serving.streams import event_stream

blueprint = Blueprint("party", __name__, url_prefix="/party")
api = api_blueprint("party_api")

COUNT_IN_SECONDS = 3  # "3, 2, 1", during which every phone loads its board
LISTED = 20
ACTIONS = "any(start, bell, finish, again, lock, unlock, remove, readmit, host, leave)"


class PartyListQuery(Form):
    skip = Number(N_("Place in the list"), range(10**6), default=0)


class RoomQuery(Form):
    aside = Number(N_("Round"))  # the round whose board a player has left to look at the room


def _visit(code: str) -> Party:
    return service.visit(current_site(), current_visitor(), code)


def _act(party: Party, action: str, number: int | None, seat: int, count_in: float = 0) -> None:
    """Carry out an action on a Party room. Both the HTML pages and the API call this.

    `action` is a name such as "start", "lock" or "leave". Some actions need more:

    - "start" starts round `number`, after a countdown of `count_in` seconds.
    - "bell" ends round `number`.
    - "remove" takes a player out of the room, and "readmit" allows them back. `seat` is
      the number that identifies that player in the room.
    """
    who = current_site(), current_visitor(), party
    match action:
        case "start":
            service.start(*who, number, count_in)
        case "bell":
            service.end_round(*who, number)
        case "finish":
            service.end_early(*who)
        case "again":
            service.play_again(*who)
        case "lock" | "unlock":
            service.lock(*who, action == "lock")
        case "remove":
            service.remove(*who, seat)
        case "readmit":
            service.readmit(*who, seat)
        case "host":
            service.take_over(*who)
        case "leave":
            service.leave(*who)


# Pages


@blueprint.get("", strict_slashes=False)
def enter() -> Response:
    """Show the form that asks for a room's code, or redirect to the room whose code was typed."""
    form = CodeForm.from_query()
    if not form.code.raw_data:
        return _ask_for_code(CodeForm())
    if not form.errors:
        with form.catching():
            return go_to(url_for(".show", code=_visit(form.code.data).code))
    return _ask_for_code(form)


def _ask_for_code(form: CodeForm) -> Response:
    return make_response(render_page("play/party/enter.html", "versus", form=form), form.status)


@blueprint.post("")
def create() -> Response:
    party = service.create(current_site(), current_visitor(), PartySettings())
    return go_to(url_for(".show", code=party.code))


@blueprint.get("/<code>")
def show(code: str) -> Response | str:
    """Show the Party room with this join code, or the page that the visitor needs first.

    A newcomer is asked for a name, and a player with an unfinished game in the current round is
    redirected to that game. If the code is wrong, the visitor is asked to enter it again.
    """
    form = CodeForm(code=code)
    with form.catching():
        party = _visit(code)
    if form.status != 200:
        return go_to(url_for(".enter", code=code)) if is_htmx() else _ask_for_code(form)
    if me := own_place(party):
        if party.stage == PartyStage.ROUND and me.result and not me.result.finished_at:
            if RoomQuery.from_query().aside.data == party.round_number:
                return draw_room(party)
            return go_to(url_for("play.show", game_id=me.result.game_id))
    elif current_visitor().player not in (party.host, party.creator):
        return go_to(url_for(".show", code=code)) if is_htmx() else _ask_for_name(party)
    return draw_room(party)


@blueprint.get("/<code>/screen")
def screen(code: str) -> str:
    return draw_room(_visit(code), screen=True)


@blueprint.route("/<code>/join", methods=["GET", "POST"])
def join(code: str) -> Response:
    return _ask_for_name(_visit(code))


def _ask_for_name(party: Party) -> Response:
    site, visitor = current_site(), current_visitor()
    member, refusal = party.member_for(visitor.player), None
    form = PartyNameForm.posted(name=member.name if member else nicknames.get(site, visitor))
    try:
        service.check_admitted(party, visitor)
    except InputError as error:
        refusal = error

    def page() -> str:
        context = {"party": party, "form": form, "refusal": refusal, "longest": LONGEST}
        return render_template("play/party/join.html", renames=own_place(party), **context)

    def submit() -> Response:
        service.join(site, visitor, party, form.name.data)
        return go_to(url_for(".show", code=party.code))

    return answer(form, page, submit)


@blueprint.post("/<code>/settings")
def change_settings(code: str) -> Response:
    party, on_screen = _visit(code), PartyActionForm.posted().screen.data
    form = PartySettingsForm.holding(party.settings, is_posted=True)

    def save() -> Response:
        service.change_settings(current_site(), current_visitor(), party, form.settings)
        return go_to(url_for(".screen" if on_screen else ".show", code=party.code))

    return answer(form, lambda: draw_room(party, on_screen, form), save)


@blueprint.post(f"/<code>/<{ACTIONS}:action>")
def act(code: str, action: str) -> Response:
    party, form = _visit(code), PartyActionForm.posted().checked()
    _act(party, action, form.round.data, form.seat.data, COUNT_IN_SECONDS)
    if action == "leave":
        return go_to(url_for(".enter"))
    if is_htmx():  # The room's news redraws this page along with all the others.
        return Response(status=204)
    return go_to(url_for(".screen" if form.screen.data else ".show", code=party.code))


@blueprint.get("/results/<room_id>")
def results(room_id: str) -> Response | str:
    party = service.load(current_site(), room_id)
    if party.stage != PartyStage.OVER and party.code:
        return make_response(redirect(url_for(".show", code=party.code)))
    return draw_results(party)


@blueprint.get("/mine")
def mine() -> str:
    skip = PartyListQuery.from_query().checked().skip.data
    rows = service.parties_of(current_site(), current_visitor(), LISTED + 1, skip)
    older = url_for(".mine", skip=skip + LISTED) if len(rows) > LISTED else None
    return render_page("play/party/mine.html", "", rows=rows[:LISTED], older=older)


# The JSON API


@api.post("/rooms")
def create_json() -> Created:
    body = json_body()
    given: Json = {name: optional(body, name, int) for name in ("rounds", "seconds", "cards")}
    given["roster"] = optional(body, "roster", str)
    given["face_up"] = optional(body, "face_up", bool)
    settings = PartySettings(**{name: value for name, value in given.items() if value is not None})
    party = service.create(current_site(), current_visitor(), settings)
    return room_json(party), 201, {"Location": url_for(".show_json", code=party.code)}


@api.get("/rooms/<code>")
def show_json(code: str) -> Json:
    return room_json(_visit(code))


@api.get("/rooms/<code>/events")
def events(code: str) -> Response:
    return event_stream(service.ROOMS, str(_visit(code).code))


@api.post("/rooms/<code>/join")
def join_json(code: str) -> Json:
    name = optional(json_body(), "name", str) or ""
    service.join(current_site(), current_visitor(), _visit(code), name)
    return show_json(code)


@api.post(f"/rooms/<code>/<{ACTIONS}:action>")
def act_json(code: str, action: str) -> Json:
    body = json_body()
    _act(_visit(code), action, optional(body, "round", int), optional(body, "seat", int) or 0)
    return show_json(code)
