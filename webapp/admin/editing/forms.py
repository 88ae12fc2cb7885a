"""What the editing forms share."""

from functools import partial
from typing import Any, Self

from flask import request
from wtforms import FileField

from webapp.admin.drafts.service import Workspace
from webapp.admin.editing.checks import BONUSES
from webapp.admin.editing.service import Editor, hold_picture
from webapp.admin.editing.subjects import Subject
from webapp.admin.forms import AdminForm, Hidden
from webapp.admin.pages import workspace_of
from webapp.core.errors import N_
from webapp.web.context import current_site
from webapp.web.fields import Number, Tick

Bonus = partial(Number, N_("Bonus"), BONUSES, default=0)


class EditForm(AdminForm):
    """Its fields are named as those of its `Subject`. One that is not sent stays as it is."""

    def typed(self) -> dict[str, Any]:
        return {field.name: field.data for field in self if field.raw_data}

    def showing(self, subject: Subject, workspace: Workspace) -> Self:
        """Fill in a new form. After a conflict, keep the edits and bring the rest up to date."""
        if self.status not in (200, 409):
            return self
        seen = self.saw
        edits, shown = seen.edits(self.typed()), subject.shown(workspace.roster)
        moved = seen.moved(subject.stored(workspace.roster))
        self.theirs = {
            name: shown[name] for name in moved if name in edits and edits[name] != shown[name]
        }
        for field in self:
            if field.name in shown and field.name not in edits:
                field.raw_data, field.data = None, shown[field.name]
        self.seen.data = str(subject.seen_in(workspace.roster))
        return self


class PictureForm(EditForm):
    """A browser forgets a chosen file when its form is refused, so the server keeps it."""

    picture = FileField(N_("Picture"))
    held_picture = Hidden()
    remove_picture = Tick(N_("Remove the picture"))

    def validate(self, extra_validators: Any = None) -> bool:
        valid = super().validate(extra_validators)
        if (file := request.files.get("picture")) and (upload := file.read()):
            with self.catching():
                self.held_picture.data = hold_picture(current_site(), upload)
                self.remove_picture.data = False
        return valid and self.status == 200

    def typed(self) -> dict[str, Any]:
        typed = {name: value for name, value in super().typed().items() if name != "picture"}
        if self.remove_picture.data or self.held_picture.data:
            typed["picture"] = "" if self.remove_picture.data else self.held_picture.data
        return typed


def editor(form: AdminForm, key: str) -> Editor:
    return Editor(
        current_site(), workspace_of(key), form.idempotency_key, form.saw, form.listed.data
    )
