"""Gives `templates/parts/charts.html` its arithmetic."""

from flask import Blueprint

from webapp.web import chart_geometry

blueprint = Blueprint("charts", __name__)
blueprint.record_once(
    lambda state: state.app.jinja_env.globals.update(chart_geometry=chart_geometry)
)
