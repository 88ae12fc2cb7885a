"""Pictures take a JSON export past the limits on a list, so they are read apart from it."""

import base64
import re
from contextlib import suppress
from functools import partial
from io import BytesIO
from itertools import chain
from typing import BinaryIO

from webapp.admin.transfer.lists.document import FORMAT
from webapp.core.errors import TooLarge
from webapp.sheets.table import MAX_BYTES

MAX_MEGABYTES = 400  # 5,000 cards' pictures fit, however badly they compress
_MARK = f'"{FORMAT}"'.encode()
# A line of the export. UklGR is how a WebP file starts, in Base64.
_PICTURE = re.compile(rb'(\s*"([0-9a-f]{32})": ")(UklGR[A-Za-z0-9+/=]++)(",?\s*)')


def read_apart(file: BinaryIO) -> tuple[bytes, dict[str, bytes]]:
    """The file, and by digest the pictures that were taken out of it. Most have none taken.

    Reading stops as soon as the rest is too large for the reader of lists, which refuses it.
    """
    head = file.read(MAX_BYTES + 1)
    if len(head) <= MAX_BYTES or _MARK not in head:
        return head, {}
    next_line = partial(file.readline, MAX_BYTES)
    rest, pictures, size = BytesIO(), {}, 0
    for line in chain(BytesIO(head + next_line()), iter(next_line, b"")):
        size += len(line)
        if size > MAX_MEGABYTES * 1024 * 1024:
            raise TooLarge("The export is larger than %(limit)s MB.", limit=MAX_MEGABYTES)
        if found := _PICTURE.fullmatch(line):
            with suppress(ValueError):  # it stays, for the reader to say what is wrong
                pictures[found[2].decode()] = base64.b64decode(found[3])
                line = found[1] + found[4]
        rest.write(line)
        if rest.tell() > MAX_BYTES:
            break
    return rest.getvalue(), pictures
