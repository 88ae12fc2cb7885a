"""Where the templates, static files and seed data are, in a checkout or in an installed wheel."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
_ASSETS = PACKAGE / "_assets" if (PACKAGE / "_assets").is_dir() else PACKAGE.parent

TEMPLATES = _ASSETS / "templates"
STATIC = _ASSETS / "static"
DATA = _ASSETS / "data"
