"""Fixtures: a fresh installation per test, a shared real server, and a browser."""

import gc
import inspect
import os
import random
import secrets
import shutil
from contextlib import contextmanager
from typing import ClassVar

import pytest
import sqlalchemy as sa
from hypothesis import settings as hypothesis_settings
from jinja2 import BytecodeCache
from playwright.sync_api import expect, sync_playwright
from werkzeug.routing import Rule

from tests.support.browser import DESKTOP, find_browser, launch
from tests.support.server import Server
from webapp.app import create_app
from webapp.settings import Settings
from webapp.site.installation import DATABASE_FILE, SECRET_FILE
from webapp.startup import open_site
from webapp.web.logs import LoggingFlask

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")
expect.set_options(timeout=15_000)

SEED = os.environ.get("INKMATCH_TEST_SEED", "0")
POSTGRES = os.environ.get("INKMATCH_TEST_POSTGRES")
NO_BROWSER = "NO BROWSER: install Chromium or Chrome, or set INKMATCH_TEST_BROWSER"


class CompiledOnce(Rule):
    """Each test makes an app, and compiling the same URL builders again was most of that work."""

    builders: ClassVar = {}

    def _compile_builder(self, append_unknown=True):
        key = self.rule, repr(self.defaults), append_unknown
        if key not in self.builders:
            self.builders[key] = super()._compile_builder(append_unknown)
        return self.builders[key]


class CompiledTemplates(BytecodeCache):
    """Lets the apps of all tests share each template's compiled code."""

    def __init__(self):
        self.code = {}

    def load_bytecode(self, bucket):
        bucket.code = self.code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self.code[bucket.key, bucket.checksum] = bucket.code


LoggingFlask.url_rule_class = CompiledOnce


def pytest_collection_finish():
    """Spare the collector the modules and the tests, which took it a fifth of the run."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)


def pytest_generate_tests(metafunc):
    if POSTGRES and metafunc.definition.get_closest_marker("database"):
        metafunc.parametrize("engine", ["sqlite", "postgres"])


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")
    # The files with a browser are the longest. Begun last, they would leave the other workers idle.
    slow = {item.path for item in items if "browser" in item.fixturenames}
    items.sort(key=lambda item: item.path not in slow)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("INKMATCH_TEST_STRICT"):
        report.outcome, report.longrepr = "failed", f"May not be skipped: {report.longrepr}"
    return report


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", [])
    if count := sum(NO_BROWSER in str(report.longrepr) for report in skipped):
        terminalreporter.write_sep("!", f"{count} BROWSER TESTS WERE SKIPPED", red=True, bold=True)
        terminalreporter.write_line(NO_BROWSER, red=True)


class Clock:
    """Set `clock.time`, or add to it, to move the site's time."""

    time = 1_800_000_000.0  # 2027-01-15 08:00 UTC

    def __call__(self):
        self.time += 0.001
        return self.time


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture(autouse=True)
def seeded_deals(request, monkeypatch):
    """Deal each test the same boards in every run, so that a failure can be repeated.

    A real server is another process, and still deals at random.
    """
    seeds = random.Random(f"{SEED} {request.node.nodeid}")
    monkeypatch.setattr(secrets, "randbits", seeds.getrandbits)


@pytest.fixture
def engine():
    return "sqlite"


@contextmanager
def postgres_databases():
    """Yield a function that makes a database and returns its URL, and drop them all afterwards."""
    if not POSTGRES:
        pytest.skip("INKMATCH_TEST_POSTGRES is not set")
    url = sa.make_url(POSTGRES).set(drivername="postgresql+psycopg")
    admin = sa.create_engine(url, isolation_level="AUTOCOMMIT", poolclass=sa.NullPool)
    names = []

    def create(copy_of=None):
        names.append(f"inkmatch_{secrets.token_hex(6)}")
        template = f" TEMPLATE {sa.make_url(copy_of).database}" if copy_of else ""
        with admin.connect() as connection:
            connection.exec_driver_sql(f"CREATE DATABASE {names[-1]}{template}")
        return url.set(database=names[-1]).render_as_string(hide_password=False)

    yield create
    with admin.connect() as connection:
        for name in names:
            connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def new_postgres():
    """Makes empty PostgreSQL databases and returns their URLs."""
    with postgres_databases() as create:
        yield create


@pytest.fixture(scope="session")
def seeded_postgres(tmp_path_factory):
    with postgres_databases() as create:
        url = create()
        open_site(Settings(tmp_path_factory.mktemp("seeded"), url)).database.close()
        yield url


@pytest.fixture
def database_url(engine, request):
    """Empty for SQLite in the home folder. PostgreSQL is seeded too if the test uses `home`."""
    if engine != "postgres":
        return ""
    seeded = request.getfixturevalue("seeded_postgres") if "home" in request.fixturenames else None
    return request.getfixturevalue("new_postgres")(copy_of=seeded)


@pytest.fixture(scope="session")
def seeded_database(tmp_path_factory):
    site = open_site(Settings(tmp_path_factory.mktemp("seeded")))
    site.database.close()
    return site.database.path


@pytest.fixture
def home(tmp_path, seeded_database):
    """A home folder that already holds a seeded SQLite database and its secret."""
    (tmp_path / "home").mkdir()
    shutil.copy(seeded_database, tmp_path / "home" / DATABASE_FILE)
    shutil.copy(seeded_database.with_name(SECRET_FILE), tmp_path / "home")
    return tmp_path / "home"


@pytest.fixture
def settings(home, database_url):
    return Settings(home, database_url)


@pytest.fixture
def site(settings, clock):
    site = open_site(settings, clock)
    yield site
    site.database.close()


@pytest.fixture(scope="session")
def compiled_templates():
    return CompiledTemplates()


@sa.event.listens_for(sa.Engine, "before_cursor_execute")
def refuse_sql_in_templates(_connection, _cursor, statement, *_):
    """Fail whichever test draws a page whose template runs a query."""
    frame = inspect.currentframe()
    while frame := frame.f_back:
        if "__jinja_template__" in frame.f_globals:
            raise AssertionError(f"{frame.f_code.co_filename} ran SQL while drawn: {statement}")


@pytest.fixture
def app(site, compiled_templates):
    app = create_app(site)
    app.testing = True
    app.jinja_env.bytecode_cache = compiled_templates
    return app


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One real server for many tests. A test that edits rosters starts its own."""
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture(scope="session")
def server_site(server):
    """The shared server's database, for a test that needs to know the face-down cards."""
    site = open_site(Settings(server.home))
    yield site
    site.database.close()


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        if not find_browser(playwright):
            pytest.skip(NO_BROWSER)
        browser = launch(playwright)
        yield browser
        browser.close()


@pytest.fixture
def new_page(browser, server):
    """Opens pages, each as a new visitor. A script error or a breach of the CSP fails the test."""
    contexts, faults = [], []

    def note(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(**options):
        defaults = {"base_url": server.url, "viewport": DESKTOP, "reduced_motion": "reduce"}
        contexts.append(browser.new_context(**defaults | {"locale": "en-US"} | options))
        contexts[-1].on("weberror", lambda error: faults.append(str(error.error)))
        contexts[-1].on("console", note)
        return contexts[-1].new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_page):
    return new_page()
