"""Record what a program may rely on: every route, command flag and public Python name.

python -m tests.tools.record_surface COMMIT    writes tests/releases/surface-COMMIT.json
"""

import dataclasses
import importlib
import inspect
import itertools
import json
import re
import sys
import tempfile
from pathlib import Path

from tests.support.server import CHECKOUT
from webapp.app import create_app
from webapp.cli import inkmatch
from webapp.settings import Settings
from webapp.startup import open_site

PUBLIC_MODULES = ("app", "core.assignment", "core.matching", "core.seating", "core.worlds")


def routes(app):
    """Each method with each path, where * stands for any one value and ** for several."""

    def spellings(piece):
        if choices := re.fullmatch(r"<any\((.*)\):\w+>", piece):
            return [choice.strip(" '\"") for choice in choices[1].split(",")]
        return ["**" if piece.startswith("<path:") else "*" if piece.startswith("<") else piece]

    return sorted(
        {
            f"{method} {''.join(path)}"
            for rule in app.url_map.iter_rules()
            for path in itertools.product(*map(spellings, re.split("(<[^>]+>)", rule.rule)))
            for method in rule.methods - {"HEAD", "OPTIONS"}
        }
    )


def flags():
    return sorted(
        f"{name} {flag}".strip()
        for name, command in inkmatch.commands.items()
        for flag in ["", *(flag for param in command.params for flag in param.opts)]
    )


def python_names():
    """{dotted name: its parameters, or None for what is not called}"""
    found = {}
    for path in PUBLIC_MODULES:
        module = importlib.import_module(f"webapp.{path}")
        for name in module.__all__:
            thing = getattr(module, name)
            found[f"{module.__name__}.{name}"] = _parameters(thing)
            for member in _members(thing) if inspect.isclass(thing) else ():
                parameters = _parameters(getattr(thing, member, None))
                found[f"{module.__name__}.{name}.{member}"] = parameters
    return found


def _members(kind):
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    return sorted(name for name in {*vars(kind), *(f.name for f in fields)} if name[0] != "_")


def _parameters(thing):
    """In order. An optional one ends in =, and one that must be named begins with *."""
    if not callable(thing) or not getattr(thing, "__module__", "").startswith("webapp"):
        return None
    return [
        "*" * (p.kind in (p.KEYWORD_ONLY, p.VAR_KEYWORD))
        + p.name
        + "=" * (p.default is not p.empty or p.kind in (p.VAR_KEYWORD, p.VAR_POSITIONAL))
        for p in inspect.signature(thing).parameters.values()
    ]


def main(commit):
    with tempfile.TemporaryDirectory() as home:
        site = open_site(Settings(Path(home)))
        surface = {"routes": routes(create_app(site)), "flags": flags(), "python": python_names()}
        site.database.close()
    target = CHECKOUT / f"tests/releases/surface-{commit}.json"
    target.write_text(json.dumps(surface, indent=0) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
