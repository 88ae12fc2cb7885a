"""Decodes a file's bytes into text, detecting the character encoding if none is given.

It knows the encodings in which text editors and spreadsheets save, such as UTF-8 and Shift_JIS.
"""

import codecs
import re
from contextlib import suppress

import charset_normalizer

from webapp.core.errors import InputError

# The name that people know, and Python's codec. Detecting among more misreads Western text.
_DETECTED = {
    "UTF-8": "utf_8",
    "UTF-16": "utf_16",
    "UTF-16LE": "utf_16_le",
    "UTF-16BE": "utf_16_be",
    "UTF-32": "utf_32",
    "Shift_JIS": "cp932",
    "EUC-JP": "euc_jp",
    "Windows-1252": "cp1252",
    "Windows-1251": "cp1251",
    "GB18030": "gb18030",
    "EUC-KR": "cp949",
}
_CODECS = _DETECTED | {"Windows-1250": "cp1250", "MacRoman": "mac_roman", "Big5": "cp950"}
# Windows saves a superset of Shift_JIS, EUC-KR, Big5 and Latin-1 under their names.
_NAMES = {codecs.lookup(it).name: name for name in _CODECS for it in (name, _CODECS[name])}
_NAMES |= {"iso8859-1": "Windows-1252", "utf-8-sig": "UTF-8"}
ENCODINGS = tuple(name for name in _CODECS if not name.startswith(("UTF-16L", "UTF-16B", "UTF-32")))


def decode(data: bytes, encoding: str = "") -> tuple[str, str]:
    """Decode `data`, and return (text, encoding name). An empty `encoding` means to detect it."""
    name = _name_of(encoding or _detect(data))
    codec = _CODECS.get(name, name)
    try:
        text = data.decode(codec).lstrip("\ufeff").rstrip("\x00\x1a")
    except UnicodeDecodeError as error:
        raise InputError(
            "Line %(line)s is not valid %(encoding)s. Choose the file's encoding, "
            "or save it as UTF-8.",
            line=_line_after(data[: error.start].decode(codec, "replace")),
            encoding=name,
            field="encoding",
        ) from None
    if control := re.search("[\x00-\x08\x0e-\x19]", text):
        raise InputError(
            "Line %(line)s holds a control character, as binary files do. Remove it.",
            line=_line_after(text[: control.start()]),
        )
    return text, name


def samples(data: bytes, chosen: str) -> dict[str, str]:
    """Preview a file in several encodings, so that a user can pick the one that looks right.

    Return {encoding name: preview}. A preview is a few non-ASCII words from `data`,
    decoded in that encoding. The encodings tried are the common ones and `chosen`, the
    one now in use. An encoding is left out if decoding fails.
    """
    lines = b"\n".join([line for line in data.splitlines() if not line.isascii()][:20])
    found = {}
    for name in (*(name for name in ENCODINGS if name != "UTF-16"), chosen):
        with suppress(InputError):
            cells = re.split(r'[\t\n,;|"]', decode(lines, name)[0])
            words = dict.fromkeys(cell.strip()[:20] for cell in cells if not cell.isascii())
            found[name] = " / ".join([*words][:3])
    return found


def _name_of(encoding: str) -> str:
    with suppress(LookupError, ValueError):
        "".encode(encoding)  # which fails for a codec such as zlib
        # These two spell host names, and take minutes over a large file.
        if (codec := codecs.lookup(encoding).name) not in ("idna", "punycode"):
            return _NAMES.get(codec, codec)
    raise InputError("There is no encoding “%(name)s”.", name=encoding[:40], field="encoding")


def _line_after(text: str) -> int:
    return max(text.count("\n"), text.count("\r")) + 1


def _detect(data: bytes) -> str:
    # Of the other libraries, chardet misses Shift_JIS katakana, and chardetng all of UTF-16.
    # At the usual threshold, a table full of symbols is too messy for its own byte order mark.
    found = charset_normalizer.from_bytes(data, threshold=0.6, cp_isolation=[*_DETECTED.values()])
    if found:  # ranked by how much they look like prose, which a list of names does not
        return min(found, key=lambda match: match.encoding != "utf_8").encoding
    before, damaged, _ = data.decode(errors="replace").partition("\ufffd")
    if not damaged:
        return "utf_8"
    raise InputError(
        "This is a binary file, or its encoding could not be detected: as UTF-8, it fails at "
        "line %(line)s. Choose the file's encoding, or save it as UTF-8.",
        line=_line_after(before),
        field="encoding",
    )
