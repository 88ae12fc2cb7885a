"""A summary of a player's history, for the pages that ask before merging or deleting it."""

from dataclasses import dataclass

from webapp.play.daily import store as daily_store
from webapp.play.daily.service import today
from webapp.play.daily.standings import current_streak
from webapp.play.games import store as games_store
from webapp.play.ladder import store as ladder_store
from webapp.play.nicknames import store as nicknames_store
from webapp.play.nicknames.names import shown_name, tag_of
from webapp.site.installation import Site


@dataclass(frozen=True)
class History:
    nickname: str | None
    tag: str
    games: int  # with at least one move
    stars: int  # on the ladder
    streak: int
    dailies: int  # finished for a rank

    @property
    def is_worth_keeping(self) -> bool:
        """Say whether there is enough to lose that a recovery link should be offered."""
        return bool(self.nickname or self.stars or self.dailies or self.games >= 3)


def history_of(site: Site, player: str) -> History:
    """Count what the player has played and earned."""
    with site.database.snapshot() as connection:
        days = [result.day for result in daily_store.results_of(connection, player)]
        return History(
            nickname=shown_name(nicknames_store.get(connection, player)),
            tag=tag_of(player),
            games=games_store.count_played(connection, player),
            stars=sum(ladder_store.stars_of(connection, player).values()),
            streak=current_streak(days, today(site)),
            dailies=len(days),
        )
