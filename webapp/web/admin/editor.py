"""What the editing forms share."""

from functools import partial

from webapp.core.errors import N_
from webapp.game.editing.checks import BONUSES
from webapp.services.admin.edits import Editor
from webapp.web.admin.forms import AdminForm
from webapp.web.context import current_site
from webapp.web.fields import Number

Bonus = partial(Number, N_("Bonus"), BONUSES, default=0)


def editor(form: AdminForm, key: str) -> Editor:
    return Editor(current_site(), key, form.token, form.seen.data)
