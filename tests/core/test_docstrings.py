"""tests/project/test_manual.py runs the examples. This makes sure that they are there."""

import inspect

import pytest

from webapp.core import assignment, matching, seating, worlds
from webapp.core.seating import simulation


def functions_of(module):
    for name in module.__all__:
        value = getattr(module, name)
        members = [getattr(value, n) for n in vars(value)] if inspect.isclass(value) else [value]
        for member in members:
            if inspect.isfunction(member) or inspect.ismethod(member):
                yield member


@pytest.mark.parametrize("module", [assignment, matching, seating, simulation, worlds])
def test_every_public_function_has_an_example(module):
    public = [f for f in functions_of(module) if not f.__name__.startswith("_")]
    assert public
    assert [f.__qualname__ for f in public if ">>> " not in (f.__doc__ or "")] == []
