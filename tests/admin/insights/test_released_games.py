import sqlite3
from contextlib import closing

from tests.support.released import RELEASES, load_release
from webapp.admin.insights import service as insights
from webapp.settings import Settings
from webapp.site.installation import DATABASE_FILE
from webapp.startup import open_site


def test_the_games_of_the_first_release_are_counted(tmp_path):
    home = load_release(tmp_path / "home", RELEASES[0])
    with closing(sqlite3.connect(home / DATABASE_FILE)) as database:
        query = "SELECT count(*), sum(status = 'over') FROM games WHERE status <> 'dealt'"
        stored = database.execute(query).fetchone()
    site = open_site(Settings(home))
    total = insights.read(site, None).breakdown().total
    site.database.close()
    assert (total.games, total.finished) == stored and total.finished > 0
