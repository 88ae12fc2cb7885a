"""The actions on a Party's room, such as creating it, joining it and starting a round.

Every change first takes the database's write lock and then reloads the room. So if two people act
at once, or a request is sent twice, the second change sees the result of the first.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from webapp.core.errors import InputError
from webapp.core.spelling import fold
from webapp.db.database import Connection
from webapp.game.view import share_of
from webapp.play.games import service as games
from webapp.play.games.store import StoredGame
from webapp.play.nicknames.names import read_nickname
from webapp.play.party import codes, rounds, store
from webapp.play.party.state import (
    ANONYMOUS,
    FEWEST_PLAYERS,
    IDLE_SECONDS,
    MOST_PLAYERS,
    ROUNDS,
    SECONDS,
    Member,
    Party,
    PartyRound,
    PartySettings,
    PartyStage,
    Presence,
    RoundResult,
    Standing,
    bonus_for,
)
from webapp.site.errors import Conflict, Forbidden, NotFound
from webapp.site.installation import Site
from webapp.site.limits import service as limits
from webapp.site.news import State, Topic
from webapp.site.visitor import Visitor

ROOMS_PER_HOUR = 600  # for one IP address
SEEN_EVERY_SECONDS = 10


class PartyRow(NamedTuple):
    """One entry in the list of the Parties (multiplayer rooms) that a player has been in.

    `standings` ranks everyone who played. `own` is this player's standing, or None if they only
    hosted.
    """

    party: Party
    standings: list[Standing]
    own: Standing | None  # None for a host who did not play


def _news(connection: Connection, room_codes: list[str], now: float) -> dict[str, State]:
    return {
        str(party.code): {
            "version": party.version,
            "id": party.id,
            "scene": party.scene,
            "stage": party.stage,
            "round": party.round_number,
            "bars": [bar._asdict() for bar in party.bars if party.stage == PartyStage.ROUND],
        }
        for party in store.by_codes(connection, room_codes, now)
    }


# A swap is not announced, so a room hears of all its swaps together, twice a second.
ROOMS = Topic("room", _news, least_seconds=0.5)


# Looking at a room


def visit(site: Site, visitor: Visitor, code: str) -> Party:
    """Return the Party room whose join code is `code`.

    If the visitor is the room's host, also save the current time as `host_seen_at`. That
    time is used to tell whether the host has left. It is saved at most once every
    `SEEN_EVERY_SECONDS`.
    """
    party = codes.find(site, visitor, code)
    if visitor.player != party.host or party.now - party.host_seen_at < SEEN_EVERY_SECONDS:
        return party
    with site.database.quick_write() as connection:
        store.update(connection, party.id, host_seen_at=party.now)
    return replace(party, host_seen_at=party.now)


def load(site: Site, room_id: str) -> Party:
    """Load a Party room by its id.

    Unlike the six-digit code that players type to join, the id still works after the room has
    ended.
    """
    with site.database.read() as connection:
        return _load(site, connection, room_id)


def _load(site: Site, connection: Connection, room_id: str) -> Party:
    if not (party := store.by_id(connection, room_id, site.now())):
        raise NotFound("There is no such party.")
    return party


def standings_of(site: Site, party: Party) -> list[Standing]:
    with site.database.read() as connection:
        return party.standings(store.totals(connection, party.id, party.round_number))


def results_of(site: Site, party: Party, member: Member) -> dict[int, RoundResult]:
    """Load the results of one Party player, `member`, as a dict keyed by round number.

    Each result holds the id of the player's game in that round. It also holds their best
    score, as a percentage of the target, and their bonus points.
    """
    with site.database.read() as connection:
        return store.results_of(connection, party.id, member.seat)


def parties_of(site: Site, visitor: Visitor, limit: int, skip: int = 0) -> list[PartyRow]:
    """List the Party rooms that the visitor is in or created, each with its players' standings.

    The most recently active room comes first. For paging, the first `skip` rooms are passed over,
    and at most `limit` are returned.
    """
    with site.database.read() as connection:
        ids = store.of_player(connection, visitor.player, skip, limit, site.now() - IDLE_SECONDS)
        parties = [party for each in ids if (party := store.by_id(connection, each, site.now()))]
    rows = []
    for party in parties:
        played = [standing for standing in standings_of(site, party) if standing.has_played]
        member = party.member_for(visitor.player)
        own = next((each for each in played if member and each.seat == member.seat), None)
        rows.append(PartyRow(party, played, own))
    return rows


def party_to_return_to(site: Site, visitor: Visitor) -> Party | None:
    """Return the visitor's most recently active Party room, or None if that room has ended.

    A room is the visitor's if they are in it or created it. Also return None if they have
    no room.
    """
    with site.database.read() as connection:
        ids = store.of_player(connection, visitor.player, 0, 1, site.now() - IDLE_SECONDS)
        party = store.by_id(connection, ids[0], site.now()) if ids else None
    return party if party and party.code and party.stage != PartyStage.OVER else None


# Making and changing a room


def create(site: Site, visitor: Visitor, settings: PartySettings) -> Party:
    """Create and return a Party room with the visitor as its host.

    The room starts with no players. A host who wants to play must join it like anyone else.
    """
    _check_settings(site, settings)
    now, player = site.now(), visitor.player
    party = Party(games.new_id(), None, player, player, settings, False, None, (), 0, now, now, now)
    with site.database.write() as connection:
        limits.spend(site, connection, "room", visitor.address, ROOMS_PER_HOUR)
        store.release_idle(connection, now - IDLE_SECONDS)
        for _ in range(100):
            party = replace(party, held_code=codes.new_code())
            if store.insert(connection, party):
                codes.note_entry(site, connection, visitor, str(party.code))
                return party
    raise Conflict("Too many parties are open on this site. Try again later.")


def _check_settings(site: Site, settings: PartySettings) -> None:
    for name, allowed in ("rounds", ROUNDS), ("seconds", SECONDS):
        if (value := getattr(settings, name)) not in allowed:
            raise InputError(
                "“%(label)s” must be from %(least)s to %(most)s, not %(value)s.",
                label=name,
                least=allowed[0],
                most=allowed[-1],
                value=value,
            )
    # A board that cannot be dealt is better found now than with everyone waiting.
    rounds.deal_round(site, settings, 1)


@contextmanager
def _changing(site: Site, found: Party) -> Iterator[tuple[Connection, Party]]:
    """Open a write transaction in which to change the Party room `found`.

    Yield the connection, and the room as reloaded within the transaction. The room's version number
    is incremented, and browsers that are watching the room are notified afterwards. Raise
    `Conflict` if the room has ended.
    """
    with site.database.write() as connection:
        party = _load(site, connection, found.id)
        if not party.code:
            raise Conflict("That party has ended in the meantime.")
        # The next round starts with no moves, and the version must not fall.
        store.update(connection, party.id, version=party.version + 1, updated_at=party.now)
        yield connection, party
        ROOMS.announce(connection, party.code)


@contextmanager
def _hosting(site: Site, visitor: Visitor, found: Party) -> Iterator[tuple[Connection, Party]]:
    """Open a write transaction for an action that only a Party room's host may take.

    Yield the connection and a freshly loaded copy of the room `found`. Record that the
    host was just seen. When the transaction commits, notify the browsers that show the
    room.

    Raise `Forbidden` if the visitor is not the host, and `Conflict` if the room has ended.
    """
    with _changing(site, found) as (connection, party):
        _check_host(party, visitor)
        store.update(connection, party.id, host_seen_at=party.now)
        yield connection, party


def _check_host(party: Party, visitor: Visitor) -> None:
    if visitor.player != party.host:
        raise Forbidden("Only the host can do that.")


# What guests do


def check_admitted(party: Party, visitor: Visitor) -> None:
    """Raise an `InputError` if the visitor may not join the Party's room.

    The error gives the reason: the host has removed them, the host has locked the room, or it is
    full. A visitor who is already in the room always passes.
    """
    member = party.member_for(visitor.player)
    if member and member.status == Presence.PRESENT:
        return
    is_host = visitor.player == party.host
    if member and member.status == Presence.REMOVED and not is_host:
        raise Forbidden("The host has removed you from this party.")
    if party.locked and not is_host:
        raise Forbidden("The host has closed this party to newcomers.")
    if len(party.present) >= MOST_PLAYERS:
        raise Conflict("This party is full: it holds %(count)s players.", count=MOST_PLAYERS)


def join(site: Site, visitor: Visitor, found: Party, text: str) -> None:
    """Add the visitor to the Party room `found`. `text` is the nickname that they typed.

    If they are already in the room, change their nickname there instead.
    """
    try:
        name = read_nickname(text)
    except InputError as error:
        error.field = "name"
        raise
    if not name:
        raise InputError("Type a name, so that the others know who you are.", field="name")
    with _changing(site, found) as (connection, party):
        check_admitted(party, visitor)
        own = party.member_for(visitor.player)
        if any(fold(other.name) == fold(name) for other in party.present if other is not own):
            raise Conflict("Somebody here has that name already. Choose another.", field="name")
        codes.note_entry(site, connection, visitor, str(party.code))
        seat = own.seat if own else max((member.seat for member in party.members), default=0) + 1
        store.put_members(connection, party.id, [Member(seat, visitor.player, name)])


def record_move(connection: Connection, stored: StoredGame) -> None:
    """Update a player's result in a Party round after a move in their game, `stored`.

    Save their best score so far, as a percentage of the target. If the game is over, also
    save their bonus points, which reward reaching the target quickly and in few moves.
    Call this in the transaction that saves the move.
    """
    game = stored.game
    result: dict[str, object] = {
        "version": game.version,
        "share": share_of(game.best_score, game.board.target),
    }
    if game.over:
        entry = store.entry_of(connection, stored.id)
        elapsed = stored.updated_at - entry.round.starts_at
        bonus = bonus_for(game.over_par, elapsed, entry.seconds)
        result |= {"bonus": bonus, "finished_at": stored.updated_at}
        ROOMS.announce(connection, str(entry.code))  # It may have been the last to finish.
    store.save_result(connection, stored.id, **result)


def leave(site: Site, visitor: Visitor, found: Party) -> None:
    """Mark the visitor as having left the room `found`, which takes them out of the standings.

    They get their points back if they join again.
    """
    with _changing(site, found) as (connection, party):
        for member in party.present:
            if member.player == visitor.player:
                _send_out(connection, party, member, Presence.LEFT)


def _send_out(connection: Connection, party: Party, member: Member, status: Presence) -> None:
    store.put_members(connection, party.id, [member._replace(status=status)])
    if member.result and party.stage == PartyStage.ROUND:  # The others need not wait for them.
        store.save_result(connection, member.result.game_id, finished_at=party.now)


def may_take_over(party: Party, visitor: Visitor) -> bool:
    """Say whether the visitor may become the host of this Party room.

    The room's creator always may. Anyone else must currently be a player in the room,
    and `party.host_is_away` must be true.
    """
    is_present = any(member.player == visitor.player for member in party.present)
    return visitor.player == party.creator or (is_present and party.host_is_away)


def take_over(site: Site, visitor: Visitor, found: Party) -> None:
    with _changing(site, found) as (connection, party):
        if visitor.player != party.host and not may_take_over(party, visitor):
            raise Forbidden("A player can take over only when the host has gone.")
        store.update(connection, party.id, host=visitor.player, host_seen_at=party.now)


# What the host does


def change_settings(site: Site, visitor: Visitor, found: Party, settings: PartySettings) -> None:
    _check_host(found, visitor)
    _check_settings(site, settings)
    with _hosting(site, visitor, found) as (connection, party):
        if party.stage != PartyStage.LOBBY:
            raise Conflict("The settings are fixed once the first round has begun.")
        store.update(connection, party.id, **settings._asdict())


def start(
    site: Site, visitor: Visitor, found: Party, number: int | None = None, count_in: float = 0
) -> None:
    """Start the next round in the Party room `found`, after a countdown of `count_in` seconds.

    `number`, if given, is the round that the host means to start. Raise `Conflict` if it
    is not the next round. That can happen when the host's page is out of date.
    """
    _check_host(found, visitor)
    number = found.round_number + 1 if number is None else number
    _check_can_start(found, number)
    dealt = rounds.deal_round(site, found.settings, number)
    with _hosting(site, visitor, found) as (connection, party):
        _check_can_start(party, number)
        if party.settings != found.settings:
            raise Conflict("The settings have just changed. Start again.")
        starts_at = party.now + count_in
        begun = PartyRound(number, starts_at, starts_at + party.settings.seconds)
        rounds.begin(site, connection, visitor, party, begun, dealt)
        store.update(connection, party.id, round=number)


def _check_can_start(party: Party, number: int) -> None:
    if party.stage == PartyStage.OVER:
        raise Conflict("This party has played its last round.")
    if party.stage == PartyStage.ROUND or number != party.round_number + 1:
        raise Conflict("That round has already begun.")
    # Once it has begun, a party can be played out by whoever is left.
    if len(party.present) < (1 if party.round else FEWEST_PLAYERS):
        raise Conflict("A party needs at least two players. Wait for more to join.")


def end_round(site: Site, visitor: Visitor, found: Party, number: int | None = None) -> None:
    """End the current round in the Party room `found` now, before its time is up.

    If `number` is given and is not the current round's number, the round goes on. Raise
    `Forbidden` unless the visitor is the host.
    """
    with _hosting(site, visitor, found) as (connection, party):
        if party.stage == PartyStage.ROUND and number in (None, party.round_number):
            store.move_bell(connection, party.id, party.round_number, party.now)


def end_early(site: Site, visitor: Visitor, found: Party) -> None:
    """End the Party in the room `found` early, by cancelling the rounds that have not been played.

    Only the host may do this, and only between rounds.
    """
    with _hosting(site, visitor, found) as (connection, party):
        if party.stage not in (PartyStage.BETWEEN, PartyStage.OVER):
            raise Conflict("A party can be ended early only between rounds.")
        store.update(connection, party.id, rounds=party.round_number)


def lock(site: Site, visitor: Visitor, found: Party, locked: bool) -> None:
    """Close a Party room to newcomers, or open it again if `locked` is False.

    `found` is the room as the caller loaded it. Raise `Forbidden` unless the visitor is its host.
    """
    with _hosting(site, visitor, found) as (connection, party):
        store.update(connection, party.id, locked=locked)


def remove(site: Site, visitor: Visitor, found: Party, seat: int) -> None:
    """Remove the member whose number is `seat` from a Party room, and keep them from joining again.

    `found` is the room as the caller loaded it. Raise `Forbidden` unless the visitor is its host.
    """
    with _hosting(site, visitor, found) as (connection, party):
        _send_out(connection, party, _member_at(party, seat), Presence.REMOVED)


def readmit(site: Site, visitor: Visitor, found: Party, seat: int) -> None:
    """Allow a player whom the host removed from the room `found` to join it again.

    `seat` is that player's number in the room. The visitor must be the host.
    """
    with _hosting(site, visitor, found) as (connection, party):
        if (member := _member_at(party, seat)).status == Presence.REMOVED:
            store.put_members(connection, party.id, [member._replace(status=Presence.LEFT)])


def _member_at(party: Party, seat: int) -> Member:
    for member in party.members:
        if member.seat == seat:
            return member
    raise NotFound("That player is not in this party.")


def play_again(site: Site, visitor: Visitor, found: Party) -> None:
    """Start a finished Party over, in a new room with the same players and the same code to join.

    `found` is the finished room, which keeps its results. The new room waits for its first round.
    Only the host may do this.
    """
    if found.stage == PartyStage.LOBBY:  # The request was sent twice.
        _check_host(found, visitor)
        return
    with _hosting(site, visitor, found) as (connection, party):
        if party.stage != PartyStage.OVER:
            raise Conflict("This party still has rounds to play.")
        limits.spend(site, connection, "room", visitor.address, ROOMS_PER_HOUR)
        store.update(connection, party.id, code=None)
        fresh = replace(party, id=games.new_id(), changes=party.version + 2)
        store.insert(connection, fresh)
        staying = [member for member in party.members if member.name != ANONYMOUS]
        store.put_members(connection, fresh.id, staying)
