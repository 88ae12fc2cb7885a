"""The Jinja environment."""

from collections.abc import MutableMapping
from typing import Any

from flask.templating import Environment


class SharedGlobalsEnvironment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja chains a mapping per template and walks it at each import: a tenth of a move."""
        return super().make_globals(d) if d else self.globals
