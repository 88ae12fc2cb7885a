"""The worlds lab: who holds which cards?"""

from webapp.web.worlds.views import blueprint

__all__ = ["blueprint"]
