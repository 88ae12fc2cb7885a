"""The base class of the site's forms, built on WTForms, and helpers for responding to them.

A form reads either POST data or a query string. `templates/shared/fields.html`
renders its fields. Each error on a field is an `InputError`, not a string as is usual
in WTForms.

Write a field's label in English, as in `N_("Seed")`. `N_` marks the label so that it
is translated when it is shown.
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

        Each keyword argument sets the default value of the field with that name. If the
        request is not a POST, every field holds its default.
        """
        sent: Any = request.form.copy()
        # A file under the name of any other field would reach it in place of text.
        for name, file in request.files.items(multi=True):
            if getattr(getattr(cls, name, None), "field_class", None) is wtforms.FileField:
                sent.add(name, file)
        return cls(sent if request.method == "POST" else None, data=current)

    @classmethod
    def read(cls, sent: Any) -> dict[str, Any]:
        """Parse `sent`, a request's form data or query arguments, into a dict keyed by field name.

        Raise InputError for the first bad value. A missing field gets its default value,
        even if the field is marked as required.

        This is faster than building a form object. Use it when the input will not be shown
        again in an HTML form.
        """
        # Building a form object would add about 5% to the time taken to handle a move in a game.
        try:
            return {field.name: field.parse(sent.getlist(field.name)) for field in _blank(cls)}
        except wtforms.ValidationError as refusal:
            raise refusal.args[0] from None

    @classmethod
    def from_query(cls, **current: Any) -> Self:
        """Build a form from the request's query string, validate it, and return it.

        Each keyword argument sets the default value of the field with that name. It
        overrides any default declared in the form class.

        A field keeps its default if its parameter is missing or cannot be parsed. In the
        second case, the field also gets an error for the page to show.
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
    """Handle a request to a page that has a form, and return the response.

    If the request is a POST and `form` is valid, call `submit()` and respond with its
    result. Otherwise respond with the HTML that `page()` returns. `page` should render
    the form with its errors.

    If `submit` raises InputError, add that error to `form` and respond with `page()`.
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
