"""Field types for forms and query strings: text, numbers, choices and checkboxes.

Error messages refer to a field by the label that the visitor sees, and not by its name
in the request.
"""

from collections.abc import Iterable, Mapping
from typing import Any

import wtforms
from wtforms.widgets import HiddenInput, TextInput

from webapp.core.errors import N_, InputError
from webapp.core.spelling import read_whole
from webapp.web.i18n import _

SEEDS = range(2**53)  # what a number in JSON holds exactly
_QUOTED = 40  # characters of a bad value that its error repeats


class _Field(wtforms.Field):
    """The base class of the site's form fields. A field that is left blank keeps its default.

    A field made with `hidden=True` has no control on the page, so its errors are shown above the
    form.
    """

    widget = TextInput()

    def __init__(
        self, label: str, *, required: bool = False, hidden: bool = False, **options: Any
    ) -> None:
        super().__init__(label, widget=HiddenInput() if hidden else None, **options)
        self.flags.required = required

    def process_formdata(self, valuelist: list[str]) -> None:
        self.data = self.parse(valuelist)

    def parse(self, valuelist: list[str]) -> Any:
        """Return the field's value, parsed from the strings that were sent under its name."""
        return self.read(text) if valuelist and (text := valuelist[0].strip()) else self.data

    def pre_validate(self, form: wtforms.form.BaseForm) -> None:
        if self.flags.required and not (self.raw_data and self.raw_data[0].strip()):
            raise self.refusal(N_("“%(label)s” must not be empty."))

    def read(self, text: str) -> Any:
        raise NotImplementedError

    def refusal(self, template: str, **values: object) -> wtforms.ValidationError:
        label = _(str(self.label.text))
        error = InputError(template, field=self.name, label=label, **values)
        return wtforms.ValidationError(error)  # type: ignore[arg-type]

    def _value(self) -> str:
        return self.raw_data[0] if self.raw_data else "" if self.data is None else str(self.data)


class Text(_Field):
    """A form field for text, which it keeps exactly as typed, without trimming spaces.

    Any trimming is left to the code that uses the value.
    """

    def __init__(self, label: str, *, default: str | None = "", **options: Any) -> None:
        super().__init__(label, default=default, **options)

    def parse(self, valuelist: list[str]) -> Any:
        return valuelist[0] if valuelist else self.data


class Number(_Field):
    def __init__(self, label: str, allowed: range | None = None, **options: Any) -> None:
        super().__init__(label, **options)
        self.allowed = allowed
        # Not type="number", which would refuse 2,000. The numeric keypad has no minus.
        self.flags.inputmode = "numeric" if allowed and allowed[0] >= 0 else None

    def read(self, text: str) -> int:
        if (value := read_whole(text)) is None:
            message = N_("“%(label)s” must be a whole number, not “%(text)s”.")
            raise self.refusal(message, text=text[:_QUOTED])
        if self.allowed is not None and value not in self.allowed:
            message = N_("“%(label)s” must be from %(least)s to %(most)s, not %(value)s.")
            least, most = f"{self.allowed[0]:,}", f"{self.allowed[-1]:,}"
            raise self.refusal(message, least=least, most=most, value=f"{value:,}")
        return value


class Seed(Number):
    def __init__(self, label: str = N_("Seed"), **options: Any) -> None:
        super().__init__(label, SEEDS, **options)


class Choice(_Field):
    """A field whose value is one of `choices`, such as an enum's members.

    If `choices` is a mapping, its keys are the options and its values are their labels.
    """

    def __init__(self, label: str, choices: Iterable[Any], **options: Any) -> None:
        super().__init__(label, **options)
        self.choices = choices if isinstance(choices, Mapping) else dict.fromkeys(choices, "")

    def read(self, text: str) -> Any:
        by_text = {str(choice): choice for choice in self.choices}
        if text not in by_text:
            message = N_("“%(label)s” must be one of %(choices)s, not “%(text)s”.")
            raise self.refusal(message, choices=", ".join(by_text), text=text[:_QUOTED])
        return by_text[text]


class Tick(wtforms.BooleanField):
    """A boolean form field, for a checkbox or a submit button.

    It is true if the request includes the field's name, whatever value comes with it.
    """

    def __init__(self, label: str, *, default: bool = False, **options: Any) -> None:
        super().__init__(label, default=default, **options)

    def process_formdata(self, valuelist: list[str]) -> None:
        self.data = self.parse(valuelist)

    def parse(self, valuelist: list[str]) -> bool:
        return bool(valuelist)


class Several(_Field):
    """A form field whose value is a tuple of all the strings sent under its name.

    Use it for a group of checkboxes that share one name, for example.
    """

    def __init__(self, label: str, **options: Any) -> None:
        super().__init__(label, default=(), hidden=True, **options)

    def parse(self, valuelist: list[str]) -> tuple[str, ...]:
        return tuple(valuelist)
