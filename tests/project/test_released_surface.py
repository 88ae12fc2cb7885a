"""A program written against a release keeps working."""

import json
import pydoc

import pytest

from tests.support.server import CHECKOUT
from tests.tools.record_surface import flags, python_names, routes

RECORDS = sorted((CHECKOUT / "tests/releases").glob("surface-*.json"))


@pytest.fixture(params=RECORDS, ids=lambda path: path.stem)
def released(request):
    return json.loads(request.param.read_text(encoding="utf-8"))


def test_every_route_is_still_there(released, app):
    assert len(released["routes"]) > 100
    assert set(released["routes"]) - set(routes(app)) == set()


def test_every_command_and_flag_is_still_there(released):
    assert "import --encoding" in released["flags"]
    assert set(released["flags"]) - set(flags()) == set()


def test_a_released_tuple_unpacks_as_it_did(released):
    named = {name: pydoc.locate(name) for name, then in released["python"].items() if then}
    tuples = {name: kind for name, kind in named.items() if hasattr(kind, "_fields")}
    assert "webapp.core.seating.Move" in tuples
    for name, kind in tuples.items():
        assert len(kind._fields) == len(released["python"][name]), name


def test_every_public_name_takes_the_arguments_that_it_took(released):
    today = python_names()
    assert released["python"].keys() - today.keys() == set()
    for name, then in released["python"].items():
        if then is not None:
            by_position = [parameter for parameter in then if parameter[0] != "*"]
            assert today[name][: len(by_position)] == by_position, name
            assert set(then) <= set(today[name]), name
            assert all(added.endswith("=") for added in set(today[name]) - set(then)), name
