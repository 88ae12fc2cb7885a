"""Databases as each release wrote them: `tests/releases/<schema>.sql`, never edited."""

from tests.support.databases import run_sql
from tests.support.server import CHECKOUT
from webapp.services.site import DATABASE_FILE

RELEASES = sorted((CHECKOUT / "tests/releases").glob("*.sql"))


def load_release(home, dump=None):
    """Make `home` a home folder that holds that release's database, by default the latest."""
    home.mkdir(exist_ok=True)
    run_sql(home / DATABASE_FILE, (dump or RELEASES[-1]).read_text(encoding="utf-8"))
    return home
