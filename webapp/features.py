"""The list of features that plug into the game, such as the ladder, Party and the coach.

To add a feature, create its package and list it in `FEATURES`. `play/games/feature.py`
describes what a feature can do.

The order of the list sets the order of the navigation tabs. If two features supply
content for the same place on the game page, the one listed first is used.
"""

from webapp.admin.tuning.feature import drafts
from webapp.play.challenges.feature import challenges
from webapp.play.coach.feature import coach
from webapp.play.daily.feature import daily
from webapp.play.devices.views import devices
from webapp.play.games.feature import Feature
from webapp.play.ladder.feature import ladder, level_practice
from webapp.play.my_games.views import my_games
from webapp.play.party.feature import party
from webapp.play.review.feature import review
from webapp.play.run.feature import run, run_offers
from webapp.play.statistics.views import statistics
from webapp.play.versus.feature import versus

FEATURES: tuple[Feature, ...] = (
    drafts,
    ladder,
    level_practice,
    run,
    run_offers,
    daily,
    versus,
    party,
    review,
    challenges,
    coach,
    statistics,
    my_games,
    devices,
)
