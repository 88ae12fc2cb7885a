"""/labs/seating: the room, the Hungarian stepper and the simulator."""

from flask import Blueprint

from webapp.web.seating_lab import hungarian, room, simulator

blueprint = Blueprint("seating_lab", __name__, url_prefix="/labs/seating")
blueprint.add_url_rule("", "room", room.show)
blueprint.add_url_rule("/hungarian", "hungarian", hungarian.show)
blueprint.add_url_rule("/simulator", "simulator", simulator.show)
blueprint.add_url_rule("/simulator", "simulate", simulator.start, methods=["POST"])
blueprint.add_app_template_filter(hungarian.decimal, "seating_number")
