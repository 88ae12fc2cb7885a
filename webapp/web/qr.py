"""QR codes as SVG paths. Pages draw them with the macro in `shared/qr.html`."""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import segno
from flask import Flask

QUIET_ZONE = 4  # the white margin that scanners need, in modules


class QrPath(NamedTuple):
    size: int  # the width and height in modules, with the margin
    path: str  # SVG path data that fills the dark modules


def install(app: Flask) -> None:
    app.add_template_global(qr_path)


@lru_cache(maxsize=64)  # a Party's lobby draws one code again for each player who joins
def qr_path(text: str) -> QrPath:
    """Encode `text` as a QR code, and return its size and the SVG path of its dark squares."""
    code = segno.make_qr(text, error="m")
    runs = []
    for y, row in enumerate(code.matrix, QUIET_ZONE):
        x = QUIET_ZONE
        for dark, modules in groupby(row):
            length = len(list(modules))
            if dark:
                runs.append(f"M{x} {y}h{length}v1h-{length}z")
            x += length
    return QrPath(len(code.matrix) + 2 * QUIET_ZONE, "".join(runs))
