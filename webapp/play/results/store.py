"""Queries for the results of games, for a player's statistics and for challenges.

Each query reads a limited range of one database index, so it stays fast as games accumulate.
"""

from dataclasses import dataclass

import sqlalchemy as sa

from webapp.db.database import Connection
from webapp.db.player_rows import before_erase, before_merge, erased_player
from webapp.game.rules import Mode
from webapp.game.view import share_of
from webapp.play.games.store import Status, games
from webapp.play.nicknames.store import name_of


@dataclass(frozen=True)
class Result:
    """The result of one game: who played it, the score, and how many turns and swaps it took.

    It holds what is needed to rank the game against others, on a leaderboard or in a challenge.
    """

    game_id: str
    player: str
    score: int
    target: int
    turns: int
    swaps: int
    over_par: int | None  # None without the swap round, and short of the target
    assisted: bool
    nickname: str | None

    @property
    def share(self) -> int:
        return share_of(self.score, self.target)

    @property
    def rank_key(self) -> tuple[int, int, int]:
        """Return a sort key that puts the best result first.

        The key has three numbers, and in each a lower one is better:

        1. The points by which the score falls short of the target.
        2. `over_par`, the number of moves beyond what perfect play would have needed. It
           counts as 0 if the game has no swap round or did not reach the target.
        3. The number of turns plus the number of swaps.
        """
        return self.target - self.score, self.over_par or 0, self.turns + self.swaps


@dataclass(frozen=True)
class GameRecord(Result):
    """A game's `Result`, plus the details needed to show the game in a list.

    `swap_round` says whether its rules include the swap round, and `over` whether it has
    finished. In a two-player game, `opponent` is the type of opponent, such as "easy" for
    the easiest computer player. `winner` is the winning player's index, 0 or 1, or None
    if nobody has won.
    """

    swap_round: bool
    over: bool
    opponent: str | None
    winner: int | None


_RECORDS = sa.select(
    *games.c["id", "player", "score", "target", "turns", "swaps", "over_par", "assisted"],
    name_of(games.c.player),
    games.c.swap_round,
    games.c.status == Status.OVER,
    *games.c["opponent", "winner"],
)


def own_entry(connection: Connection, challenge_id: str, player: str) -> list[GameRecord]:
    """Return the player's game in a challenge, where several players play the same cards.

    The result is a list of that one game, or an empty list if the player has none.
    """
    own = games.c.challenge_id == challenge_id, games.c.player == player
    return _read(connection, _RECORDS.where(*own))


def of_challenge(connection: Connection, challenge_id: str, limit: int) -> list[GameRecord]:
    """List up to `limit` games of a challenge, or none if there is no such challenge.

    The sender's game comes first, finished or not. Other players' finished games follow, in the
    order in which they were dealt.
    """
    oldest = _RECORDS.where(games.c.challenge_id == challenge_id).order_by(games.c.created_at)
    if not (sent := _read(connection, oldest.limit(1))):
        return []
    answers = oldest.where(games.c.status + "" == Status.OVER, games.c.id != sent[0].game_id)
    return sent + _read(connection, answers.limit(limit - 1))


def of_player(connection: Connection, player: str, mode: str, limit: int) -> list[GameRecord]:
    """List up to `limit` of the player's games in one game mode, such as "classic", newest first.

    Practice games, ladder levels and games in a series are left out.
    """
    query = _RECORDS.where(games.c.player == player, games.c.mode == mode)
    query = query.where(~games.c.practice, games.c.level.is_(None), games.c.series.is_(None))
    return _read(connection, query.order_by(games.c.created_at.desc()).limit(limit))


def latest_finished(
    connection: Connection, player: str, limit: int, *, face_up: bool
) -> list[GameRecord]:
    """List the player's last `limit` finished games of one type, oldest first.

    If `face_up` is True, list Puzzle games, including those in a Run. Leave out puzzles
    whose cards showed only the weapons' names.

    If `face_up` is False, list games whose rules include the swap round. Leave out games
    in a Party or Run.

    Either way, ladder levels are included. Practice games are left out, and so are
    unranked Daily games, such as a second try.
    """
    puzzle = (games.c.mode == Mode.PUZZLE) & ~games.c.names_only
    kind = puzzle if face_up else games.c.swap_round & games.c.series.is_(None)
    # A partial index is used only if the query names its value, and not a parameter.
    over = games.c.status == sa.literal_column(f"'{Status.OVER}'")
    # A Daily that is played again, or on a later day, is practice too.
    counts = ~games.c.practice & (games.c.day.is_(None) | games.c.ranked)
    query = _RECORDS.where(games.c.player == player, over, kind, counts)
    return _read(connection, query.order_by(games.c.updated_at.desc()).limit(limit))[::-1]


def of_guest(connection: Connection, player: str, limit: int) -> list[GameRecord]:
    query = _RECORDS.where(games.c.guest == player)
    return _read(connection, query.order_by(games.c.created_at.desc()).limit(limit))


def open_challenge(connection: Connection, game_id: str, challenge_id: str) -> None:
    """Make this game the first of a challenge, a link that lets friends play the same cards.

    The challenge gets the id `challenge_id`. Do nothing if the game already belongs to a challenge.
    """
    unshared = (games.c.id == game_id) & games.c.challenge_id.is_(None)
    connection.execute(games.update().where(unshared).values(challenge_id=challenge_id))


def _read(connection: Connection, query: sa.Executable) -> list[GameRecord]:
    return [GameRecord(*row) for row in connection.execute(query)]


_other = games.alias()
_SAME_CHALLENGE = _other.c.challenge_id == games.c.challenge_id
_IS_SENDERS = ~sa.exists().where(_SAME_CHALLENGE, _other.c.created_at < games.c.created_at)


@before_merge
def _keep_first_entries(connection: Connection, kept: str, merged: str) -> None:
    """Ensure that merging player `merged` into `kept` leaves them one game per challenge.

    A player may play each challenge only once. If both have a game in the same challenge,
    the first of these rules that applies picks the game that stays in it:

    1. If only one game has any moves, that game.
    2. If the challenge was created from one of the games, that game.
    3. The game that was started earlier.

    The other game is deleted if it has no moves. Otherwise it becomes an ordinary game,
    outside the challenge.
    """
    untouched = (games.c.status == Status.DEALT).label("untouched")
    sent = _IS_SENDERS.label("sent")
    both = games.c.player.in_((kept, merged)), games.c.challenge_id.is_not(None)
    query = sa.select(*games.c["id", "challenge_id", "created_at"], untouched, sent).where(*both)
    begun_at = sa.func.coalesce(games.c.started_at, games.c.created_at)
    standing: dict[str, str] = {}
    for entry in connection.execute(query.order_by(untouched, sent.desc(), begun_at)).all():
        if (first := standing.setdefault(entry.challenge_id, entry.id)) == entry.id:
            continue
        this = games.c.id == entry.id
        if not entry.untouched:
            connection.execute(games.update().where(this).values(challenge_id=None))
            continue
        connection.execute(games.delete().where(this))
        if entry.sent:  # chosen cards, which the sender played on the other device
            takes_over = games.update().where(games.c.id == first)
            connection.execute(takes_over.values(created_at=entry.created_at))


@before_erase
def _leave_challenges_to_friends(connection: Connection, player: str) -> None:
    """Keep a player's challenges playable for their friends when the player is erased.

    A challenge's cards are stored in the game of the player who sent it. So if anyone
    else has accepted the challenge, that game must not be deleted. Give it an anonymous
    owner, and clear its moves and result.
    """
    answered = sa.exists().where(_SAME_CHALLENGE, _other.c.player != player)
    blank = {
        **dict.fromkeys(("version", "counted_version", "score", "turns", "swaps"), 0),
        **dict.fromkeys(("over_par", "started_at", "counted_share", "level"), None),
        **{"moves": "", "status": Status.DEALT, "assisted": False, "ranked": False},
    }
    sent = games.update().where(games.c.player == player, answered, _IS_SENDERS)
    connection.execute(sent.values(player=erased_player(games.c.id), **blank))
