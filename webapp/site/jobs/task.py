"""The type of function that a job runs, and the conversion of its result for storage."""

import dataclasses
import json
from collections.abc import Callable, Mapping
from typing import Any

from webapp.core.errors import TooLarge

Progress = Callable[[float], None]  # takes the fraction done, from 0 to 1
Task = Callable[[Progress], object]

MAX_RESULT_MEGABYTES = 25


@dataclasses.dataclass(frozen=True)
class WithFiles:
    """What a job's function returns when it has files for the visitor to download.

    `data` is the job's ordinary result. `files` maps each file's name to its content.
    """

    data: object
    files: Mapping[str, bytes]


@dataclasses.dataclass(frozen=True)
class Packed:
    """A job's result, ready to be stored in the database.

    `json` is the result as JSON text. `files` maps the name of each file that the job
    produced to its content.
    """

    json: str
    files: Mapping[str, bytes]

    @property
    def size(self) -> int:
        return len(self.json) + sum(map(len, self.files.values()))


def pack(answer: object) -> Packed:
    """Convert a job's return value, `answer`, into JSON text and any attached files, for storage.

    Raise TooLarge if together they exceed MAX_RESULT_MEGABYTES.
    """
    whole = answer if isinstance(answer, WithFiles) else WithFiles(answer, {})
    packed = Packed(json.dumps(whole.data, default=_plain), dict(whole.files))
    if packed.size > MAX_RESULT_MEGABYTES * 1_000_000:
        raise TooLarge(
            "The result would be over %(limit)s MB. Ask for less.", limit=MAX_RESULT_MEGABYTES
        )
    return packed


def _plain(value: Any) -> object:
    """Convert a dataclass or a numpy value to something that `json` can write."""
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if hasattr(value, "tolist"):  # numpy's arrays and numbers
        return value.tolist()
    raise TypeError(f"a job's result cannot hold a {type(value).__name__}")
