import pytest

from tests.support.admin import Admin
from webapp.admin.drafts.service import open_workspace
from webapp.settings import Settings


@pytest.fixture
def settings(home, database_url):
    return Settings(home, database_url, admin_password="open sesame")


@pytest.fixture
def admin(app, site):
    return Admin(app, site)


@pytest.fixture
def workspace(site):
    return lambda key="splatoon2": open_workspace(site, key)
