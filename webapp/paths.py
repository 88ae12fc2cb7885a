"""Where the templates, static files and seed data are, in a checkout or in an installed wheel."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
IS_INSTALLED = (PACKAGE / "_assets").is_dir()  # as opposed to being run from a checkout
_ASSETS = PACKAGE / "_assets" if IS_INSTALLED else PACKAGE.parent

TEMPLATES = _ASSETS / "templates"
STATIC = _ASSETS / "static"
DATA = _ASSETS / "data"
