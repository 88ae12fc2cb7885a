"""A program that follows a release's user docs keeps working."""

import inspect
import json
import pydoc

import pytest

from tests.support.server import CHECKOUT
from tests.tools.record_surface import flags, members, routes

RECORDS = sorted((CHECKOUT / "tests/releases").glob("surface-*.json"))


@pytest.fixture(params=RECORDS, ids=lambda path: path.stem)
def released(request):
    return json.loads(request.param.read_text(encoding="utf-8"))


def test_every_documented_route_is_still_there(released, app):
    assert "POST /api/v1/games/*/moves" in released["routes"]
    assert set(released["routes"]) - set(routes(app)) == set()


def test_every_documented_command_and_flag_is_still_there(released):
    assert "import --encoding" in released["flags"]
    assert set(released["flags"]) - set(flags()) == set()


def test_every_documented_name_is_still_there(released):
    assert "webapp.core.seating.Move.to_seat" in released["python"]
    for name in released["python"]:
        path, _, last = name.rpartition(".")
        owner = pydoc.locate(path)
        assert hasattr(owner, last) or (inspect.isclass(owner) and last in members(owner)), name


def test_every_documented_call_still_fits(released):
    calls = {name: then for name, then in released["python"].items() if then is not None}
    assert "*time_limit=" in calls["webapp.core.seating.rebalance"]
    for name, then in calls.items():
        signature = inspect.signature(pydoc.locate(name))
        by_position = [word.rstrip("=") for word in then if word[0] != "*"]
        by_name = {word.strip("*="): None for word in then if word[0] == "*"}
        signature.bind(*by_position, **by_name)
        signature.bind(*(word for word in then if word[-1] != "="))
        for was, now in zip(by_position, signature.parameters, strict=False):
            assert was in ("_", now), name
