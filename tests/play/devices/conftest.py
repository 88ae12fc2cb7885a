import pytest


@pytest.fixture
def phone(new_player):
    return new_player()


@pytest.fixture
def laptop(new_player):
    return new_player()
