"""/admin: every part of it, behind one guard."""

import secrets
from collections.abc import Iterable
from datetime import UTC, datetime

from flask import Blueprint

from webapp.formats.table import MAX_BYTES
from webapp.game.roster import Part, Weapon
from webapp.services.admin.workspace import fingerprint
from webapp.web.admin import (
    access,
    history,
    nicknames,
    parts,
    rosters,
    scores,
    settings,
    transfer,
    weapons,
)
from webapp.web.i18n import local_name

blueprint = Blueprint("admin", __name__, url_prefix="/admin")
blueprint.add_app_template_filter(fingerprint)
blueprint.context_processor(lambda: {"MAX_UPLOAD_BYTES": MAX_BYTES})
blueprint.add_app_template_global(lambda: secrets.token_hex(8), "new_once")
blueprint.before_request(access.require_sign_in)
for part in (access, history, nicknames, parts, rosters, settings, scores, transfer, weapons):
    blueprint.register_blueprint(part.blueprint)


@blueprint.app_template_filter()
def utc_time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%d %H:%M UTC")


@blueprint.app_template_filter()
def named(items: Iterable[Part | Weapon]) -> list[tuple[str, str]]:
    return [(item.key, local_name(item)) for item in items]
