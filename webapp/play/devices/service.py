"""Summarises a player's games and progress, to show them what is at stake before they confirm.

The summary appears on the pages that ask whether to merge two players or to delete a player's data.
"""

from dataclasses import dataclass

from webapp.db.database import Connection
from webapp.play.daily import store as daily_store
from webapp.play.daily.service import today
from webapp.play.daily.standings import current_streak
from webapp.play.games import store as games_store
from webapp.play.ladder import store as ladder_store
from webapp.play.nicknames import store as nicknames_store
from webapp.play.nicknames.names import shown_name, tag_of
from webapp.site.devices import store as devices_store
from webapp.site.installation import Site

STREAK_WORTH_SAVING = 3


@dataclass(frozen=True)
class History:
    """A summary of a player's progress, shown before they confirm deleting or merging their data.

    It holds their nickname, number of games, stars on the ladder, and streak of days on which they
    played the Daily. `tag` is four characters that tell apart players with similar nicknames.
    """

    nickname: str | None
    tag: str
    games: int  # with at least one move
    stars: int  # on the ladder
    streak: int


def history_of(site: Site, player: str) -> History:
    """Return a summary of the player: nickname, games played, ladder stars and Daily streak."""
    with site.database.snapshot() as connection:
        return History(
            nickname=shown_name(nicknames_store.get(connection, player)),
            tag=tag_of(player),
            games=games_store.count_played(connection, player),
            stars=sum(ladder_store.stars_of(connection, player).values()),
            streak=_streak(site, connection, player),
        )


def has_unsaved_streak(site: Site, player: str) -> bool:
    """Say whether the player has a Daily streak worth protecting, but no recovery link.

    That is a streak of at least `STREAK_WORTH_SAVING` days. A recovery link is a saved URL that
    restores the player's history in another browser.
    """
    with site.database.read() as connection:
        if devices_store.recovery_links(connection, player):
            return False
        return _streak(site, connection, player) >= STREAK_WORTH_SAVING


def _streak(site: Site, connection: Connection, player: str) -> int:
    days = [result.day for result in daily_store.results_of(connection, player)]
    return current_streak(days, today(site))
