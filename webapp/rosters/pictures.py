"""Converts uploaded pictures to small WebP images.

Each picture is decoded and encoded again, so only its pixels survive, and no metadata or other
content of the file.
"""

import hashlib
import io
import warnings
from typing import TYPE_CHECKING

import numpy as np

from webapp.core.errors import InputError, TooLarge
from webapp.sheets.table import MAX_BYTES

if TYPE_CHECKING:
    from PIL.Image import Image as Picture

MEDIA_TYPE = "image/webp"
SIDE = 160
MAX_PIXELS = 4096 * 4096


def read_picture(data: bytes, max_pixels: int = MAX_PIXELS) -> tuple[str, bytes]:
    """Convert an uploaded picture to a small WebP, and return the WebP's hash and bytes.

    Raises `TooLarge` if the file has too many bytes or the picture has more than `max_pixels`
    pixels, and `InputError` if the file is not a readable picture.
    """
    from PIL import Image, ImageOps  # slow to import, and most processes never need it

    too_large = TooLarge("The picture is too large. Scale it down first.", field="picture")
    if len(data) > MAX_BYTES:
        raise too_large
    out = io.BytesIO()
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about sizes that are refused below
            image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "GIF", "WEBP"))
            image.draft(None, (2 * SIDE, 2 * SIDE))  # a photograph decodes at a fraction
            if image.width * image.height > max_pixels:
                raise Image.DecompressionBombError
            small = _in_eight_bits(ImageOps.exif_transpose(image)).convert("RGBA")
        small.thumbnail((SIDE, SIDE))
        small.info.clear()
        small.save(out, "WEBP", quality=90)
    except Image.DecompressionBombError:
        raise too_large from None
    except Exception as error:  # each of Pillow's decoders has errors of its own
        raise InputError(
            "This is not a readable PNG, JPEG, GIF or WebP picture.", field="picture"
        ) from error
    return hashlib.sha256(out.getvalue()).hexdigest()[:32], out.getvalue()


def _in_eight_bits(image: "Picture") -> "Picture":
    """Convert a 16-bit greyscale picture to 8 bits, and return any other picture unchanged.

    Pillow's own conversion would clip the values at 255 instead of scaling them down.
    """
    from PIL import Image

    if not image.mode.startswith("I"):
        return image
    levels = np.asarray(image)
    grey = Image.fromarray((levels >> 8).astype(np.uint8))
    if (clear := image.info.get("transparency")) is not None:
        grey.putalpha(Image.fromarray(levels != clear).convert("L"))
    return grey
