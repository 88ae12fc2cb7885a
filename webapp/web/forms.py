"""Base classes for reading forms and query strings, built on WTForms.

`templates/shared/fields.html` renders their fields. Labels are written in English and wrapped in
`N_`, which only marks them for translation: they are translated when shown. A field's errors are
always `InputError`s, whether they come from its own validation or from the code that acts on the
form.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, Self

import wtforms
from flask import Response, make_response, redirect, request
from flask.typing import ResponseReturnValue

from webapp.core.errors import InputError
from webapp.web.context import is_htmx
from webapp.web.errors import status_of


class Form(wtforms.Form):
    """The base class of every form on the site.

    `status` is the HTTP status to send with the page that shows the form. It is 200, or an error
    status once the submitted values have been rejected.
    """

    status = 200

    @classmethod
    def posted(cls, **current: Any) -> Self:
        """Build the form from the current request's POST data.

        `current` maps field names to default values, which are used for fields that the request did
        not send. If the request is not a POST, the form holds only the defaults.
        """
        sent: Any = request.form.copy()
        # A file under the name of any other field would reach it in place of text.
        for name, file in request.files.items(multi=True):
            if getattr(getattr(cls, name, None), "field_class", None) is wtforms.FileField:
                sent.add(name, file)
        return cls(sent if request.method == "POST" else None, data=current)

    @classmethod
    def read(cls, sent: Any) -> dict[str, Any]:
        """Parse `sent`, a request's form data or query arguments, into values by field name.

        Raise InputError for the first bad value. Required fields are not checked for.

        This is a fast path for input that is never shown back as an HTML form. It builds no form
        object, which would add about 5% to the time taken to handle a move in a game.
        """
        try:
            return {field.name: field.parse(sent.getlist(field.name)) for field in _blank(cls)}
        except wtforms.ValidationError as refusal:
            raise refusal.args[0] from None

    @classmethod
    def from_query(cls, **current: Any) -> Self:
        """Build a form from the request's query string, validate it, and return it.

        The keyword arguments, `current`, give values for fields that the request leaves out. A bad
        value leaves its field at the default, with an error for the page to show.
        """
        form = cls(request.values, data=current)
        form.validate()
        return form

    def validate(self, extra_validators: Any = None) -> bool:
        if not (valid := super().validate(extra_validators)):
            self.status = 400
        return valid

    def checked(self) -> Self:
        """Return the form if it is valid, or raise its first error.

        Use this when there is no visible form in which to show errors, as with a URL's query
        parameters.
        """
        if not self.validate():
            raise next(error for field in self for error in field.errors)  # type: ignore[misc]
        return self

    @contextmanager
    def catching(self) -> Iterator[None]:
        """Catch an `InputError` raised in the `with` block, and record it as an error of the form.

        The error is attached to the field that it names, or else to the form as a whole.
        """
        try:
            yield
        except InputError as error:
            self.status = status_of(error)
            if field := next((field for field in self if field.name == error.field), None):
                field.errors = [*field.errors, error]  # type: ignore[list-item]
            else:
                self.form_errors.append(error)  # type: ignore[arg-type]

    def query(self, **changes: object) -> dict[str, Any]:
        """Return the query parameters for a link that reproduces this form's values.

        Fields at their defaults are left out. `changes` adds or overrides parameters, and None
        removes one.
        """
        held = {field.name: field.data for field in self if field.data != field.default} | changes
        return {name: value for name, value in held.items() if value is not None}


@cache
def _blank(form: type[Form]) -> list[Any]:
    return list(form())


def answer(
    form: Form, page: Callable[[], str], submit: Callable[[], ResponseReturnValue]
) -> Response:
    """Respond with the result of `submit()` if this is a POST and `form` is valid.

    Otherwise, or if `submit` raises InputError, respond with the HTML from `page()`, which shows
    the form as it was typed, with its errors.
    """
    if request.method == "POST" and form.validate():
        with form.catching():
            return make_response(submit())
    return make_response(page(), form.status)


def go_to(address: str) -> Response:
    """Return a response to a POST that makes the browser load the page at `address`.

    If htmx sent the POST, the response uses the `HX-Redirect` header, so that the browser leaves
    the current page instead of updating a part of it.
    """
    if is_htmx():
        return make_response("", 204, {"HX-Redirect": address})
    return make_response(redirect(address, 303))
