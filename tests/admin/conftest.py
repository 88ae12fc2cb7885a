import pytest

from tests.support.admin import Admin
from tests.support.animals import ANIMALS
from webapp.admin.drafts import impact
from webapp.admin.drafts.service import open_workspace
from webapp.admin.drafts.store import Upload
from webapp.admin.transfer import service as transfer
from webapp.admin.transfer.merging import TitlesAs
from webapp.admin.tuning import service as tuning
from webapp.settings import Settings


@pytest.fixture
def settings(home, database_url):
    return Settings(home, database_url, admin_password="open sesame")


@pytest.fixture(autouse=True)
def few_sample_boards(monkeypatch):
    """Deal fewer boards for the charts, which most of these tests draw and do not look at."""
    monkeypatch.setattr(impact, "SPREAD_BOARDS", 20)
    yield
    tuning._playtest.cache_clear()


@pytest.fixture
def admin(app, site):
    return Admin(app, site)


@pytest.fixture
def workspace(site):
    return lambda key="splatoon2": open_workspace(site, key)


@pytest.fixture
def zoo(app, site):
    """An admin at the published roster `animals`."""
    transfer.import_and_publish(
        site, "animals", Upload("", ANIMALS.encode()), transfer.Options(titles_as=TitlesAs.WORDS)
    )
    return Admin(app, site, "animals")
