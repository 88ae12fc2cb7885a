"""Databases as each release wrote them, from `tests/tools/make_release.py`. Never edit one."""

from tests.support.databases import run_sql
from tests.support.pages import csrf_token
from tests.support.server import CHECKOUT
from webapp.site.installation import DATABASE_FILE, SECRET_FILE

FOLDER = CHECKOUT / "tests/releases"
RELEASES = sorted(FOLDER.glob("*.sql"))
PASSWORD, SECRET = "open sesame", "the secret of the example databases"


def load_release(home, dump=None):
    """Make `home` a home folder that holds that release's database, by default the latest."""
    home.mkdir(exist_ok=True)
    run_sql(home / DATABASE_FILE, (dump or RELEASES[-1]).read_text(encoding="utf-8"))
    (home / SECRET_FILE).write_text(SECRET)
    return home


def observe(app, player, addresses):
    """What a player who is also the admin finds at these addresses."""
    client = app.test_client()
    with client.session_transaction() as session:
        session["player"] = player
    form = {"csrf_token": csrf_token(client, "/admin/sign-in"), "password": PASSWORD}
    assert client.post("/admin/sign-in", data=form).status_code == 303
    responses = {address: client.get(address) for address in addresses}
    assert {response.status_code for response in responses.values()} == {200}
    return {address: r.json if r.is_json else r.text for address, r in responses.items()}
