"""One meaning per name, so that a search finds the one definition."""

import ast
import re
from collections import defaultdict

from webapp import paths

# Released names of `webapp.core`, which cannot change.
PUBLIC_TWINS = {"Move", "Step"}


def defined_twice(names_in, files):
    homes = defaultdict(list)
    for file in files:
        for name in set(names_in(file.read_text(encoding="utf-8"))):
            homes[name].append(file.relative_to(paths.PACKAGE.parent).as_posix())
    assert len(homes) > 100
    return {name: found for name, found in homes.items() if len(found) > 1}


def test_a_css_class_is_defined_in_one_file():
    def classes(css):
        """Those with a rule to themselves. Others may adjust a class within their own."""
        return re.findall(r"^\.([\w-]+) \{", css, re.MULTILINE)

    assert defined_twice(classes, paths.STATIC.rglob("*.css")) == {}


def test_a_python_class_name_means_one_thing():
    def classes(source):
        found = (node.name for node in ast.parse(source).body if isinstance(node, ast.ClassDef))
        return {name for name in found if name[0] != "_"} - PUBLIC_TWINS

    assert defined_twice(classes, paths.PACKAGE.rglob("*.py")) == {}
