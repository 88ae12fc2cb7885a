"""The paths of the folders for templates, static files and bundled data.

They are correct both in a source checkout and in an installed package.
"""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
IS_INSTALLED = (PACKAGE / "_assets").is_dir()  # as opposed to being run from a checkout
_ASSETS = PACKAGE / "_assets" if IS_INSTALLED else PACKAGE.parent

TEMPLATES = _ASSETS / "templates"
STATIC = _ASSETS / "static"
DATA = _ASSETS / "data"
