"""Builds the Flask app, with its request hooks and the routes of every feature."""

from flask import Flask

from webapp import paths
from webapp.admin.views import blueprint as admin
from webapp.desk.views import blueprint as desk
from webapp.features import FEATURES
from webapp.labs.matching.views import blueprint as matching_lab
from webapp.labs.seating.views import blueprint as seating_lab
from webapp.labs.views import blueprint as labs
from webapp.labs.worlds.views import blueprint as worlds_lab
from webapp.play.api.views import blueprint as api
from webapp.play.board.views import blueprint as play
from webapp.play.views import blueprint as sharing
from webapp.rosters.views import blueprint as pictures
from webapp.settings import Settings
from webapp.site.installation import Site
from webapp.startup import open_site
from webapp.web import context, errors, i18n, logs, qr, security, templating
from webapp.web.assets import blueprint as assets
from webapp.web.views import blueprint as general

__all__ = ["create_app"]

BLUEPRINTS = (
    *(general, assets, pictures),
    *(play, api, sharing),
    *(blueprint for feature in FEATURES for blueprint in feature.blueprints),
    *(admin, labs, matching_lab, worlds_lab, seating_lab, desk),
)


def create_app(site: Site | None = None) -> Flask:
    """Create the Flask app, with all its routes and request hooks.

    `site` holds the settings and the database that the app uses. If it is None, it is built from
    the `INKMATCH_*` environment variables.
    """
    site = site or open_site(Settings.from_environment())
    app = logs.LoggingFlask(
        "inkmatch",
        root_path=str(paths.PACKAGE),
        template_folder=paths.TEMPLATES,
        static_folder=None,
    )
    app.extensions["inkmatch"] = site
    logs.install(app, every_request=bool(site.settings.log_requests))
    security.install(app, site)
    context.install(app)
    i18n.install(app)
    errors.install(app)
    templating.install(app)
    qr.install(app)
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    return app
