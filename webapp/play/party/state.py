"""A snapshot of a Party's room, and the values computed from it, such as the standings.

The database does not record that a round has ended. The snapshot works that out from
the current time and the players' results. So no timer is needed, and all servers give
the same answer, even after a restart.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property
from typing import NamedTuple

FEWEST_PLAYERS, MOST_PLAYERS = 2, 60
ROUNDS, SECONDS = range(1, 21), range(10, 301)
HOST_AWAY_SECONDS = 45  # without a sign of the host, after which a player may take over
IDLE_SECONDS = 12 * 3600  # without a change, after which a room ends and gives up its code
ANONYMOUS = "Anonymous"  # for a player who has deleted their data; no nickname may be this

MOST_BONUS = 50
BONUS_LOST_BY_THE_BELL = 30
BONUS_LOST_PER_MOVE = 5


class PartyStage(StrEnum):
    LOBBY = auto()
    ROUND = auto()
    BETWEEN = auto()
    OVER = auto()


class Presence(StrEnum):
    PRESENT = auto()
    LEFT = auto()  # and may come back
    REMOVED = auto()  # by the host


class PartySettings(NamedTuple):
    rounds: int = 5
    seconds: int = 60
    cards: int | None = None  # None for boards that grow from round to round
    roster: str | None = None  # None for the site's default
    face_up: bool = True


class PartyRound(NamedTuple):
    number: int
    starts_at: float
    ends_at: float

    def is_counting_in(self, now: float) -> bool:
        """Say whether the round is still in the countdown before its start.

        This is False if the host has ended the round during that countdown.
        """
        return now < min(self.starts_at, self.ends_at)


class RoundResult(NamedTuple):
    """One player's result so far in one round of a Party.

    `share` is their best score so far, as a percentage of the target. `bonus` is awarded
    for reaching the target, and is smaller the more time and extra moves they took. Their
    points for the round are the sum of the two. `finished_at` is when their game ended, or
    None if it has not.
    """

    game_id: str
    version: int
    share: int  # the best so far, in per cent of the target
    bonus: int = 0
    finished_at: float | None = None

    @property
    def points(self) -> int:
        return self.share + self.bonus


class Member(NamedTuple):
    seat: int  # counts from 1 in the order of joining; pages use it as the member's id
    player: str
    name: str
    status: str = Presence.PRESENT
    result: RoundResult | None = None  # in the latest round, if they were dealt into it


class RoundEntry(NamedTuple):
    """One player's participation in one round of a Party, loaded when they make a move.

    `seat` is the number that identifies the player within the room. `result` is their
    result so far in `round`. The other fields describe the room.
    """

    room_id: str
    code: str | None
    host: str | None
    rounds: int
    seconds: int
    round: PartyRound
    seat: int
    result: RoundResult


class Bar(NamedTuple):
    """The data for one player's progress bar in a round of a Party.

    Everyone in the room may see it. `seat` is the number that identifies the player within
    the room, and `rank` is their position by `points` in this round.
    """

    seat: int
    name: str
    rank: int
    share: int
    points: int
    finished: bool


class Standing(NamedTuple):
    seat: int
    name: str
    total: int
    rank: int
    gained: int | None  # in the latest round; None if they did not play it, or it is still on
    earlier_rank: int  # before that round
    has_played: bool


@dataclass(frozen=True)
class Party:
    id: str
    held_code: str | None  # stays in the row for a while after the room has ended
    creator: str | None
    host: str | None
    settings: PartySettings
    locked: bool
    round: PartyRound | None  # the latest that has begun
    members: tuple[Member, ...]
    changes: int  # counts everything but the moves of the latest round
    host_seen_at: float
    updated_at: float
    now: float

    @property
    def code(self) -> str | None:
        """Return the code that players type to join the room, or None if the room has ended."""
        return self.held_code if self.now - self.updated_at <= IDLE_SECONDS else None

    @property
    def round_number(self) -> int:
        return self.round.number if self.round else 0

    @cached_property
    def present(self) -> list[Member]:
        return [member for member in self.members if member.status == Presence.PRESENT]

    def member_for(self, player: str) -> Member | None:
        """Return the player's `Member` record in this room, or None if they never joined.

        A player can have two records if they joined on two devices and linked those devices
        afterwards. In that case, prefer a record that is still marked as present in the room.
        """
        own = [member for member in self.members if member.player == player]
        return min(own, key=lambda member: member.status != Presence.PRESENT, default=None)

    @cached_property
    def stage(self) -> PartyStage:
        if not self.round:
            return PartyStage.LOBBY
        if self.now < self.round.ends_at and None in self._finishes:
            return PartyStage.ROUND
        is_last = self.round.number >= self.settings.rounds
        return PartyStage.OVER if is_last or not self.code else PartyStage.BETWEEN

    @property
    def _finishes(self) -> list[float | None]:
        return [member.result.finished_at for member in self.members if member.result]

    @property
    def is_counting_in(self) -> bool:
        return bool(self.round and self.round.is_counting_in(self.now))

    @property
    def seconds_left(self) -> float | None:
        """Return the seconds until the round ends, or None if no round is being played.

        Any countdown before the round's start is included.
        """
        is_on = self.round and self.stage == PartyStage.ROUND
        return self.round.ends_at - self.now if self.round and is_on else None

    @property
    def host_is_away(self) -> bool:
        """Say whether the room's host seems to have gone, so that another player may take over.

        During a round, return False. At other times, return True in either of these cases:

        - The room has no host.
        - At least `HOST_AWAY_SECONDS` have passed since the host was last seen, and also
          since the latest round ended.
        """
        if self.stage == PartyStage.ROUND:
            return False
        waiting_since = self.host_seen_at
        if self.round:
            bell = self.round.ends_at
            ended_at = max((finish or bell for finish in self._finishes), default=bell)
            waiting_since = max(waiting_since, ended_at)
        return self.host is None or self.now - waiting_since >= HOST_AWAY_SECONDS

    @property
    def version(self) -> int:
        """Return a counter that rises whenever the room changes.

        That includes any player's move, and the start or end of a round.
        """
        moves = sum(member.result.version for member in self.members if member.result)
        has_started = self.round is not None and not self.is_counting_in
        has_ended = self.stage in (PartyStage.BETWEEN, PartyStage.OVER)
        return self.changes + moves + has_started + has_ended

    @property
    def scene(self) -> str:
        """Return a string that changes whenever the room's pages must be rendered again.

        For example, it changes when a player joins or a round ends. An ordinary flip or swap
        does not change it, since the pages update their progress bars without a new render.
        """
        return f"{self.changes}-{self.stage}-{self.host_is_away:d}"

    @property
    def bars(self) -> list[Bar]:
        """List each player's points and rank in the latest round, the leader first.

        Players who have left the room or were removed from it are not listed.
        """
        racing = [(member, member.result) for member in self.present if member.result]
        ranks = ranks_of([result.points for _, result in racing])
        bars = [
            Bar(
                member.seat,
                member.name,
                rank,
                result.share,
                result.points,
                bool(result.finished_at),
            )
            for (member, result), rank in zip(racing, ranks, strict=True)
        ]
        return sorted(bars, key=lambda bar: bar.rank)

    def standings(self, earlier: Mapping[int, int]) -> list[Standing]:
        """Return the standings of the players who are in the room, highest total of points first.

        `earlier` holds each player's points before the latest round, keyed by `seat`, the number
        that identifies a player within the room. The latest round's points are added only once it
        has ended. In a tie, players who have played a round are listed before those who have not.
        """
        counts = self.stage != PartyStage.ROUND
        before = [earlier.get(member.seat, 0) for member in self.present]
        gains = [m.result.points if m.result and counts else None for m in self.present]
        totals = [points + (gain or 0) for points, gain in zip(before, gains, strict=True)]
        columns = self.present, totals, ranks_of(totals), gains, ranks_of(before)
        standings = [
            Standing(m.seat, m.name, total, rank, gain, was, gain is not None or m.seat in earlier)
            for m, total, rank, gain, was in zip(*columns, strict=True)
        ]
        return sorted(standings, key=lambda standing: (standing.rank, not standing.has_played))


def ranks_of(points: Sequence[int]) -> list[int]:
    """Rank each number, the highest first. Equals share a rank.

    >>> ranks_of([40, 90, 40, 10])
    [2, 1, 2, 4]
    """
    descending = sorted(points, reverse=True)
    return [descending.index(each) + 1 for each in points]


def bonus_for(over_par: int | None, elapsed: float, seconds: int) -> int:
    """Return a player's bonus points for reaching the target in a round of a Party.

    The bonus is smaller the more time and moves the player took. They took `elapsed`
    seconds, in a round that lasts `seconds`. `over_par` is how many more moves they made
    than the fewest needed. It is None if they did not reach the target.

    >>> bonus_for(0, 0, 60), bonus_for(0, 60, 60), bonus_for(2, 20, 60), bonus_for(None, 5, 60)
    (50, 20, 30, 0)
    """
    if over_par is None:
        return 0
    lost_to_time = round(BONUS_LOST_BY_THE_BELL * min(max(elapsed / seconds, 0), 1))
    return max(0, MOST_BONUS - lost_to_time - BONUS_LOST_PER_MOVE * over_par)
