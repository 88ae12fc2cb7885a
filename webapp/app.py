"""The app factory."""

import importlib
import pkgutil

from flask import Flask

from webapp import paths, web
from webapp.services.site import Site, open_site
from webapp.settings import Settings
from webapp.web import addresses, errors, i18n, logs, security

__all__ = ["create_app"]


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
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    logs.install(app, every_request=bool(site.settings.log_requests))
    security.install(app, site)
    i18n.install(app)
    errors.install(app)
    app.add_template_global(addresses.page_behind_post)
    for found in pkgutil.iter_modules(web.__path__):
        feature = importlib.import_module(f"{web.__name__}.{found.name}")
        if hasattr(feature, "blueprint"):
            app.register_blueprint(feature.blueprint)
    return app
