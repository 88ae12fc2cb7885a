import pytest

from tests.desk.night import Director


@pytest.fixture
def director(app):
    return Director(app)
