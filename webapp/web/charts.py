"""Gives the templates of charts and graph drawings their arithmetic."""

from flask import Blueprint
from flask.blueprints import BlueprintSetupState

from webapp.web import chart_geometry, graph_layout, graph_marks

blueprint = Blueprint("charts", __name__)


@blueprint.record_once
def _install(state: BlueprintSetupState) -> None:
    state.app.jinja_env.globals.update(
        chart_geometry=chart_geometry, graph_layout=graph_layout, graph_marks=graph_marks
    )
