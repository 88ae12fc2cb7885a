"""Template filters for places and times."""

from datetime import UTC, datetime

from babel import Locale
from markupsafe import Markup

from webapp.core.errors import N_
from webapp.web.i18n import _

_ENGLISH = Locale("en")
_PLACES = {"one": N_("%(n)sst"), "two": N_("%(n)snd"), "few": N_("%(n)srd"), "other": N_("%(n)sth")}


def ordinal(place: int) -> str:
    return _(_PLACES[_ENGLISH.ordinal_form(place)], n=place)


def moment(seconds: float) -> Markup:
    """In UTC; `tools.js` turns it into the reader's own time."""
    when = datetime.fromtimestamp(int(seconds), UTC)
    return Markup('<time datetime="{}">{:%Y-%m-%d %H:%M} UTC</time>').format(when.isoformat(), when)
