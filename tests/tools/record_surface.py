"""Record the routes, command flags and Python names that a release's user docs show.

Run it in a checkout of the release:

python -m tests.tools.record_surface > tests/releases/surface-COMMIT.json
"""

import dataclasses
import importlib
import inspect
import itertools
import json
import os
import re
import tempfile
from pathlib import Path

from webapp.app import create_app
from webapp.cli import inkmatch

DEVELOPER_PAGES = {"architecture.md", "benchmarks.md"}
# Each public module, with the page that documents it.
PUBLIC_MODULES = {
    "webapp.app": "commands.md",
    "webapp.core.matching": "commands.md",
    "webapp.core.assignment": "seating.md",
    "webapp.core.seating": "seating.md",
    "webapp.core.seating.simulation": "seating.md",
    "webapp.core.worlds": "worlds.md",
}


def routes(app):
    """List every method and path of the app, with * in place of each variable."""

    def spellings(piece):
        if choices := re.fullmatch(r"<any\((.*)\):\w+>", piece):
            return [choice.strip(" '\"") for choice in choices[1].split(",")]
        return ["*" if piece.startswith("<") else piece]

    return sorted(
        {
            f"{method} {''.join(path).rstrip('/') or '/'}"
            for rule in app.url_map.iter_rules()
            for path in itertools.product(*map(spellings, re.split("(<[^>]+>)", rule.rule)))
            for method in rule.methods - {"HEAD", "OPTIONS"}
        }
    )


def flags():
    """List every command, alone and with each of its flags."""
    return sorted(
        f"{name} {flag}".strip()
        for name, command in inkmatch.commands.items()
        for flag in ["", *(flag for param in command.params for flag in param.opts)]
        if flag[:1] in ("", "-")
    )


def members(kind):
    """List the public attributes and fields that a class defines."""
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    return sorted(name for name in {*vars(kind), *(f.name for f in fields)} if name[0] != "_")


def documented_routes(app, code):
    """Keep the routes that the docs write out, such as `POST /api/v1/games/{id}/moves`."""
    found, every = set(), routes(app)
    for span in code:
        if written := re.fullmatch(r"(?:([A-Z]+) )?(/[^\s?]*)(?:\?\S*)?", span):
            path = re.sub(r"\{\w+\}|[A-Z][A-Z-]*", "*", written[2]).rstrip("/") or "/"
            example = f"{written[1] or 'GET'} {path}"
            alike = [route for route in every if _fits(example, route) or _fits(route, example)]
            found |= {example} if example in every else set(alike)
    return sorted(found)


def documented_names(docs):
    """Map each documented Python name to its documented parameters, or to None if it has none."""
    found = {}
    for path, page in PUBLIC_MODULES.items():
        module, code = importlib.import_module(path), " ".join(_code_in(docs / page))
        words = set(re.findall(r"\w+", code))
        defined = [n for n, it in vars(module).items() if getattr(it, "__module__", "") == path]
        public = set(getattr(module, "__all__", defined))
        # Docs show the fields of a function's result without always naming its class.
        results = {_result_of(getattr(module, name)) for name in words & public}
        for name in sorted((words | results) & public):
            thing = getattr(module, name)
            is_called = inspect.isfunction(thing) or f"{name}(" in code
            found[f"{path}.{name}"] = _parameters(thing, words) if is_called else None
            for member in sorted(words & set(members(thing) if inspect.isclass(thing) else ())):
                method = getattr(thing, member, None)
                is_method = inspect.isroutine(method)
                found[f"{path}.{name}.{member}"] = _parameters(method, words) if is_method else None
    return found


def _parameters(function, words):
    """List the parameters in order. An optional one ends in =, a keyword-only one starts with *.

    A required one that the docs do not name is written _, and such an optional one is left out.
    """
    listed = []
    for it in inspect.signature(function).parameters.values():
        optional = it.default is not it.empty
        if it.kind in (it.VAR_POSITIONAL, it.VAR_KEYWORD):
            continue
        if it.name in words or (it.kind != it.KEYWORD_ONLY):
            name = it.name if it.name in words else "_"
            listed.append("*" * (it.kind == it.KEYWORD_ONLY) + name + "=" * optional)
    while listed[-1:] == ["_="]:
        listed.pop()
    return listed


def _result_of(thing):
    return getattr(getattr(thing, "__annotations__", {}).get("return"), "__name__", "")


def _code_in(page):
    """List the code blocks and `code spans` of a Markdown page."""
    found = re.findall(r"```(.*?)```|`([^`]+)`", page.read_text(encoding="utf-8"), re.DOTALL)
    return [block or span for block, span in found]


def _fits(text, pattern):
    return re.fullmatch(re.escape(pattern).replace(r"\*", "[^/]+"), text)


def main():
    docs = Path("docs")
    pages = [Path("README.md"), *(p for p in docs.glob("*.md") if p.name not in DEVELOPER_PAGES)]
    code = [span for page in pages for span in _code_in(page)]
    words = set(re.findall(r"[\w-]+", " ".join(code)))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["INKMATCH_HOME"] = home
        surface = {
            "routes": documented_routes(create_app(), code),
            "flags": [flag for flag in flags() if set(flag.split()) <= words],
            "python": documented_names(docs),
        }
    print(json.dumps(surface, indent=0))


if __name__ == "__main__":
    main()
