"""The /admin blueprint, which puts every admin page behind the sign-in."""

import secrets
from collections.abc import Iterable
from datetime import UTC, datetime

from flask import Blueprint, request

from webapp.admin.access import views as access_views
from webapp.admin.card_pictures import views as card_pictures_views
from webapp.admin.drafts.seen import Seen, fingerprint
from webapp.admin.editing.views import parts, scores, weapon_list, weapons
from webapp.admin.insights import views as insights_views
from webapp.admin.overview import views as overview_views
from webapp.admin.pages import workspace_of
from webapp.admin.publishing import views as publishing_views
from webapp.admin.transfer import views as transfer_views
from webapp.admin.tuning import views as tuning_views
from webapp.admin.views import nicknames as nicknames_views
from webapp.admin.views import settings as settings_views
from webapp.game.roster import Part, Weapon
from webapp.sheets.table import MAX_BYTES
from webapp.web.i18n import local_name

blueprint = Blueprint("admin", __name__, url_prefix="/admin")
blueprint.add_app_template_filter(fingerprint)
blueprint.add_app_template_filter(Seen.of, "seen")
blueprint.context_processor(lambda: {"MAX_UPLOAD_BYTES": MAX_BYTES})
blueprint.add_app_template_global(lambda: secrets.token_hex(8), "new_nonce")
blueprint.record_once(lambda setup: setup.app.extensions.update(is_admin=access_views.is_signed_in))
blueprint.before_request(access_views.require_sign_in)
for part in (
    access_views,
    card_pictures_views,
    insights_views,
    publishing_views,
    nicknames_views,
    parts,
    overview_views,
    settings_views,
    scores,
    transfer_views,
    tuning_views,
    weapon_list,
    weapons,
):
    blueprint.register_blueprint(part.blueprint)


@blueprint.before_request
def use_the_rosters_words() -> None:
    """Make the response to a POST use the roster's own terms for weapon, main, sub and special.

    For example, an error message may then say "animal" instead of "weapon". This loads the
    roster whose key is in the URL, which selects its terms as a side effect. It does
    nothing if the request is not a POST, or if the URL names no roster.
    """
    if request.method == "POST" and (key := (request.view_args or {}).get("key")):
        workspace_of(key)


@blueprint.app_template_filter()
def utc_time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%d %H:%M UTC")


@blueprint.app_template_filter()
def named(items: Iterable[Part | Weapon]) -> list[tuple[str, str]]:
    return [(item.key, local_name(item)) for item in items]
