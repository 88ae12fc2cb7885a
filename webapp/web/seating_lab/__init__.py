"""/labs/seating: the room, the Hungarian method and the simulator."""

from webapp.web.seating_lab.views import blueprint

__all__ = ["blueprint"]
