"""What the editing forms share."""

from functools import partial

from webapp.admin.editing.checks import BONUSES
from webapp.admin.editing.service import Editor
from webapp.admin.forms import AdminForm
from webapp.core.errors import N_
from webapp.web.context import current_site
from webapp.web.fields import Number

Bonus = partial(Number, N_("Bonus"), BONUSES, default=0)


def editor(form: AdminForm, key: str) -> Editor:
    return Editor(current_site(), key, form.token, form.seen.data)
