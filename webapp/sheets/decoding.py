"""From bytes to text, in the encodings that editors and spreadsheets save."""

import codecs
import encodings
import pkgutil
import re
from functools import cache

import charset_normalizer

from webapp.core.errors import N_, InputError
from webapp.core.spelling import skeleton
from webapp.sheets.table import Remark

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
_USUAL = _DETECTED | {"UTF-32LE": "utf_32_le", "UTF-32BE": "utf_32_be", "MacRoman": "mac_roman"}
_NAMES = {skeleton(spelling): name for name in _USUAL for spelling in (name, _USUAL[name])}
_NAMES |= {"sjis": "Shift_JIS", "latin1": "Windows-1252", "utf8sig": "UTF-8"}


def decode(data: bytes, encoding: str = "") -> tuple[str, str]:
    """The text, and the name of its encoding: the given one, or else the one detected."""
    encoding = encoding or _detect(data)
    name = _NAMES.get(skeleton(encoding), encoding[:40])
    codec = _USUAL.get(name, name)
    if not _is_for_files(codec):
        raise InputError("There is no encoding “%(name)s”.", name=name, field="encoding")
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


@cache
def encoding_names() -> tuple[str, ...]:
    """The usual ones, then every other that Python knows."""
    modules = (module.name for module in pkgutil.iter_modules(encodings.__path__))
    others = (name for name in modules if skeleton(name) not in _NAMES and _is_for_files(name))
    return (*_USUAL, *sorted(name.replace("_", "-") for name in others))


def _is_for_files(codec: str) -> bool:
    try:
        "".encode(codec)
    except (LookupError, ValueError):
        return False
    # These two spell host names, and take minutes over a large file.
    return codecs.lookup(codec).name not in ("idna", "punycode")


def guessed(data: bytes, encoding: str) -> Remark:
    """A detected legacy encoding may be UTF-8 that is damaged, or that was misjudged."""
    template = N_(
        "Line %(line)s is not UTF-8, so the file was taken to be %(encoding)s. "
        "If names look garbled, choose its encoding or mend that line."
    )
    if not (line := _line_not_in_utf8(data)):
        template = N_(
            "The file was taken to be %(encoding)s, but it is valid UTF-8 too. "
            "If names look garbled, choose UTF-8."
        )
    return Remark(template, {"line": line, "encoding": encoding})


def _line_not_in_utf8(data: bytes) -> int | None:
    before, damaged, _ = data.decode(errors="replace").partition("\ufffd")
    return _line_after(before) if damaged else None


def _line_after(text: str) -> int:
    return max(text.count("\n"), text.count("\r")) + 1


def _detect(data: bytes) -> str:
    """Of the other libraries, chardet misses Shift_JIS katakana, and chardetng all of UTF-16."""
    # At the usual threshold, a table full of symbols is too messy for its own byte order mark.
    found = charset_normalizer.from_bytes(data, threshold=0.6, cp_isolation=[*_DETECTED.values()])
    if found:
        # It ranks them by how much they look like prose, which a list of names does not.
        return min(found, key=lambda match: match.encoding != "utf_8").encoding
    if line := _line_not_in_utf8(data):
        raise InputError(
            "This is a binary file, or its encoding could not be detected: as UTF-8, it fails at "
            "line %(line)s. Choose the file's encoding, or save it as UTF-8.",
            line=line,
            field="encoding",
        )
    raise InputError(
        "This is a binary file, or its encoding could not be detected. "
        "Choose the file's encoding, or save it as UTF-8.",
        field="encoding",
    )
