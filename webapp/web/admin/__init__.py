"""The admin pages. Each module adds its routes to the one guarded blueprint."""

from webapp.web.admin import access, history, nicknames, parts, rosters, scores, transfer, weapons
from webapp.web.admin.common import blueprint as blueprint

VIEWS = (access, history, nicknames, parts, rosters, scores, transfer, weapons)
