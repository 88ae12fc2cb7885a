"""How a group of games ended: how many were finished, and with what shares of the target."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from itertools import accumulate
from typing import TypeVar

from webapp.admin.insights.store import ShareCount
from webapp.game.rules import Mode
from webapp.play.games.tallies.store import UNFINISHED

# Tens of per cent. Reaching the target is a band of its own.
BANDS = (*(f"{low}–{low + 9}" for low in range(0, 100, 10)), "100")

Key = TypeVar("Key", bound=Hashable)


@dataclass
class Outcomes:
    games: int = 0
    finished: int = 0
    # Finished games by share. Not Versus, where two players split the target.
    shares: Counter[int] = field(default_factory=Counter)

    def add(self, count: ShareCount) -> None:
        self.games += count.games
        if count.share != UNFINISHED:
            self.finished += count.games
            if count.mode != Mode.VERSUS:
                self.shares[count.share] += count.games

    @property
    def completion(self) -> float | None:
        return self.finished / self.games if self.games else None

    @property
    def bands(self) -> list[int]:
        """The number of games in each of `BANDS`."""
        return [sum(self.shares[10 * band + n] for n in range(10)) for band in range(len(BANDS))]

    def percentiles(self, *wanted: int) -> list[int]:
        """For each, the least share that so many per cent of the games do not exceed."""
        shares = sorted(self.shares)
        below = list(accumulate(100 * self.shares[share] for share in shares))
        return [shares[bisect_left(below, n * self.shares.total())] for n in wanted if shares]


def grouped(counts: Iterable[ShareCount], key: Callable[[ShareCount], Key]) -> dict[Key, Outcomes]:
    groups: defaultdict[Key, Outcomes] = defaultdict(Outcomes)
    for count in counts:
        groups[key(count)].add(count)
    return dict(groups)
