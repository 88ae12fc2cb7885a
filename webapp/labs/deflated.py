"""Text as one short word for an address, since proxies refuse long addresses and headers."""

import base64
import zlib

MAX_BYTES = 64_000  # inflated, which is more than any lab's state


def deflate(text: str) -> str:
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def inflate(word: str) -> str:
    """Empty if the word is damaged, cut short or too large.

    >>> inflate(deflate("イカ")), inflate(deflate("イカ")[:-2])
    ('イカ', '')
    """
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(base64.urlsafe_b64decode(word + "=="), MAX_BYTES).decode()
    except (ValueError, zlib.error):
        return ""
    return text if inflater.eof and "\0" not in text else ""
