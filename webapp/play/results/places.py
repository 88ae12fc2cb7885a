"""Turns game results into the ranked lines of a leaderboard or of a challenge's results.

The results must already be sorted best first, by `Result.rank_key`. Equal results
share a rank, as in 1, 2, 2, 4.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from webapp.play.nicknames.names import shown_name, tag_of
from webapp.play.results.store import Result
from webapp.site.visitor import Visitor


@dataclass(frozen=True)
class Place:
    rank: int  # equal results share one
    nickname: str | None
    tag: str | None  # with a nickname: it tells two alike apart
    score: int
    share: int
    turns: int
    swaps: int
    over_par: int | None
    yours: bool
    assisted: bool = False
    challenger: bool = False


def ranked(best_first: Sequence[Result], visitor: Visitor) -> list[Place]:
    keys = [result.rank_key for result in best_first]
    return [
        place_of(keys.index(key) + 1, result, visitor)
        for key, result in zip(keys, best_first, strict=True)
    ]


def place_of(rank: int, result: Result, visitor: Visitor) -> Place:
    yours = result.player == visitor.player
    name = shown_name(result.nickname)
    tag = name and tag_of(result.player)
    figures = result.score, result.share, result.turns, result.swaps, result.over_par
    return Place(rank, name, tag, *figures, yours, result.assisted)
