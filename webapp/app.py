"""The app factory."""

from flask import Flask

from webapp import paths
from webapp.services.site import Site
from webapp.settings import Settings
from webapp.startup import open_site
from webapp.web import errors, i18n, logs, security, templating
from webapp.web.admin.views import blueprint as admin
from webapp.web.api import blueprint as api
from webapp.web.assets import blueprint as assets
from webapp.web.challenges import blueprint as challenges
from webapp.web.coach import blueprint as coach
from webapp.web.daily import blueprint as daily
from webapp.web.desk import blueprint as desk
from webapp.web.general import blueprint as general
from webapp.web.labs import blueprint as labs
from webapp.web.matching_lab.views import blueprint as matching_lab
from webapp.web.pictures import blueprint as pictures
from webapp.web.play import blueprint as play
from webapp.web.review import blueprint as review
from webapp.web.seating_lab.views import blueprint as seating_lab
from webapp.web.statistics import blueprint as statistics
from webapp.web.versus import blueprint as versus
from webapp.web.worlds.views import blueprint as worlds_lab

__all__ = ["create_app"]

BLUEPRINTS = (
    *(general, assets, pictures),
    *(play, api, daily, versus, challenges, review, coach, statistics),
    *(admin, labs, matching_lab, worlds_lab, seating_lab, desk),
)


def create_app(site: Site | None = None) -> Flask:
    """The WSGI app of an installation; by default, the one that the environment describes."""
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
    i18n.install(app)
    errors.install(app)
    templating.install(app)
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    return app
