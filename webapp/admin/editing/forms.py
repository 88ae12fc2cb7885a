"""Base classes for the admin's forms that edit one item in a roster's draft, such as a weapon."""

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
    """The base class of forms that edit one thing in a draft, such as a weapon or a part.

    The form's fields have the same names as the values that they edit. A field that the POST
    request does not contain keeps its stored value.
    """

    def typed(self) -> dict[str, Any]:
        """Return {field name: value} for the form's fields that were present in the posted data."""
        return {field.name: field.data for field in self if field.raw_data}

    def showing(self, subject: Subject, workspace: Workspace) -> Self:
        """Fill the form with the stored values of `subject`, and return the form.

        `subject` is the thing that the form edits, such as a weapon. `workspace` holds the
        roster that it belongs to.

        There are two exceptions, both for a form that was posted and refused:

        - The input was invalid. The form is returned unchanged.
        - Another admin saved a change first. The fields that this admin edited keep what was
          typed, and the other fields get the stored values. `self.theirs` is set to
          {field name: the other admin's value} for the fields on which the two disagree.
        """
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
    """A base class for the admin's forms that include a picture upload.

    The file is stored as soon as it is posted, even if other fields are invalid. Otherwise the
    admin would have to choose it again, since a browser empties a file field when the form is
    redisplayed with errors.
    """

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
