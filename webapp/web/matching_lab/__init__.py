"""The matching lab. One page holds six chapters, and its address holds all their state."""

from webapp.web.matching_lab.views import blueprint

__all__ = ["blueprint"]
