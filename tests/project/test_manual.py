"""The manual keeps up with the product."""

import doctest
import importlib
import re
from dataclasses import fields

import pytest

from tests.support.server import CHECKOUT
from webapp.cli import inkmatch
from webapp.settings import Settings

PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").glob("*.md"))]
SOURCES = sorted((CHECKOUT / "webapp").rglob("*.py"))


def text(path):
    return (CHECKOUT / path).read_text(encoding="utf-8")


def test_the_settings_table_lists_exactly_the_settings():
    declared = {f"INKMATCH_{field.name.upper()}" for field in fields(Settings)}
    assert set(re.findall(r"^\| `(INKMATCH_\w+)`", text("docs/hosting.md"), re.M)) == declared
    assert {
        name for path in SOURCES for name in re.findall(r"INKMATCH_\w+", text(path))
    } <= declared


@pytest.mark.parametrize("name", inkmatch.commands)
def test_every_command_and_option_is_documented(name):
    [row] = re.findall(rf"^\| `inkmatch {name}\b.*", text("docs/commands.md"), re.M)
    section = text("docs/commands.md").partition(f"\n## {name}\n")[2].partition("\n## ")[0]
    options = [o for param in inkmatch.commands[name].params for o in param.opts if o[0] == "-"]
    assert [option for option in options if option not in row + section] == []


def test_every_api_route_is_documented(app):
    routes = [str(rule) for rule in app.url_map.iter_rules() if str(rule).startswith("/api/")]
    assert routes
    documented = re.sub(r"\{\w+\}", "*", text("docs/api.md"))
    assert [route for route in routes if re.sub(r"<[^>]+>", "*", route) not in documented] == []


def test_links_lead_somewhere_and_the_readme_lists_every_page():
    for page in PAGES:
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", text(page)):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
        for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)", text(page)):
            headings = re.findall(r"^#+ (.*)", text(page.parent / target if target else page), re.M)
            slugs = [re.sub(r"[^\w -]", "", name).lower().replace(" ", "-") for name in headings]
            assert anchor in slugs, f"{page.name}: {target}#{anchor}"
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in text(PAGES[0])] == []


@pytest.mark.parametrize("path", [p for p in SOURCES if ">>> " in text(p)], ids=lambda p: p.stem)
def test_the_examples_in_docstrings_run(path):
    name = ".".join(path.relative_to(CHECKOUT).with_suffix("").parts).removesuffix(".__init__")
    result = doctest.testmod(importlib.import_module(name))
    assert result.attempted > result.failed == 0


def test_the_matching_example_runs():
    result = doctest.testfile(str(CHECKOUT / "docs/commands.md"), module_relative=False)
    assert result.attempted > result.failed == 0
