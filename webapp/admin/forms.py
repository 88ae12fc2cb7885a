"""The base class of every admin form.

The class adds hidden fields that let the server detect two problems:

- The same form was submitted twice.
- Someone else changed the data after the admin loaded the page.
"""

import hashlib
from functools import partial
from types import MappingProxyType
from typing import Self

from flask import request

from webapp.admin.drafts.seen import Fields, Seen
from webapp.core.errors import N_
from webapp.web.fields import Text
from webapp.web.forms import Form

Hidden = partial(Text, "", hidden=True)


class AdminForm(Form):
    origin = Hidden()  # which of a page's forms this is
    nonce = Hidden()  # random, and new each time that the page is drawn
    seen = Hidden()  # a `Seen`, of the fields that the form showed
    listed = Hidden()  # the parts that it offered by name

    theirs: Fields = MappingProxyType({})  # after a conflict, the other's value of each field in it

    @property
    def saw(self) -> Seen:
        """Return the fingerprints of the values that the admin's page showed when it was loaded.

        They come back in a hidden field of the form, and reveal whether anyone has changed those
        values since.
        """
        return Seen.read(self.seen.data)

    @property
    def idempotency_key(self) -> str:
        """Return a hash of the submitted form, with which the server detects a double submission.

        The hash covers the hidden field `nonce`, which gets a new random value whenever the
        page is rendered. So the same input on a reloaded page gives a different hash. Return
        "" if no nonce was submitted.
        """
        files = [file.filename for file in request.files.values()]
        sent = request.full_path, list(request.form.lists()), files
        return hashlib.sha256(repr(sent).encode()).hexdigest() if self.nonce.data else ""

    def cleared_by(self, button: str, name: str) -> Self:
        """Reset the field `name` to its default if the submit button named `button` was pressed.

        Return the form.
        """
        if request.form.get(button):
            self[name].process(None)
            self[name].raw_data = [""]
            self[name].flags.required = False
        return self


class NamesForm(AdminForm):
    name = Text(N_("Name"), required=True)
    name_ja = Text(N_("Japanese name"))
