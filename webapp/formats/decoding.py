"""From bytes to text, in the encodings that editors and spreadsheets save."""

import codecs
import re

from webapp.core.errors import InputError

# The name that people know, and Python's codec.
ENCODINGS = {
    "UTF-8": "utf-8",
    "UTF-16LE": "utf-16-le",
    "UTF-16BE": "utf-16-be",
    "UTF-32LE": "utf-32-le",
    "UTF-32BE": "utf-32-be",
    "Shift_JIS": "cp932",
    "EUC-JP": "euc_jp",
    "Windows-1252": "cp1252",
    "MacRoman": "mac_roman",
}
_MARKS = (
    (codecs.BOM_UTF8, "UTF-8"),
    (codecs.BOM_UTF32_LE, "UTF-32LE"),  # before UTF-16LE, whose mark it starts with
    (codecs.BOM_UTF32_BE, "UTF-32BE"),
    (codecs.BOM_UTF16_LE, "UTF-16LE"),
    (codecs.BOM_UTF16_BE, "UTF-16BE"),
)
_BINARY_STARTS = (b"%PDF-", b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"\x1f\x8b")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")
# Western text read as Shift_JIS gives lone kanji, hardly ever a Japanese word.
_JAPANESE_WORD = {
    "EUC-JP": re.compile("[ぁ-ヿ]{2}|[一-鿿]{3}"),
    "Shift_JIS": re.compile("[ぁ-ヿ一-鿿Ａ-ｚ０-９]{2}|[\uff66-\uff9f]{3}|[ぁ-ヿ\u3000]"),
}


def decode(data: bytes, encoding: str = "") -> tuple[str, str]:
    """The text, and the name of its encoding: the given one, or else the one detected."""
    if data.startswith(_BINARY_STARTS):
        raise _binary()
    name = _named(encoding, data) if encoding else _detect(data)
    try:
        text = data.decode(ENCODINGS[name])
    except UnicodeDecodeError as error:
        before = data[: error.start].decode(ENCODINGS[name], "replace")
        if _CONTROL.search(data[:4096].decode(ENCODINGS[name], "replace")):
            raise _binary() from None
        raise InputError(
            "Line %(line)s is not valid %(encoding)s. Choose the file's encoding, "
            "or save it as UTF-8.",
            line=before.count("\n") + 1,
            encoding=name,
            field="encoding",
        ) from None
    text = text.lstrip("\ufeff").rstrip("\x00\x1a")
    if control := _CONTROL.search(text):
        if len(_CONTROL.findall(text[:4096])) * 50 > len(text[:4096]):
            raise _binary()
        raise InputError(
            "Line %(line)s holds a control character, as binary files do. Remove it.",
            line=text.count("\n", 0, control.start()) + 1,
        )
    return text, name


def _binary() -> InputError:
    return InputError("This is a binary file, not a table. Use CSV, TSV, xlsx or JSON.")


def _named(encoding: str, data: bytes) -> str:
    wanted = re.sub(r"[-_ ]", "", encoding).lower()
    if wanted == "utf16":
        return "UTF-16BE" if _detect(data) == "UTF-16BE" else "UTF-16LE"
    wanted = {"sjis": "cp932", "latin1": "cp1252", "utf8sig": "utf8"}.get(wanted, wanted)
    for name, codec in ENCODINGS.items():
        if wanted in (re.sub(r"[-_]", "", spelling).lower() for spelling in (name, codec)):
            return name
    raise InputError(
        "The encoding must be one of %(choices)s.", choices=", ".join(ENCODINGS), field="encoding"
    )


def _detect(data: bytes) -> str:
    for mark, name in _MARKS:
        if data.startswith(mark):
            return name
    start = data.rstrip(b"\0")[:4096]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > max(len(start) // 40, 3 * min(even, odd)):
        return "UTF-16LE" if odd > even else "UTF-16BE"
    lenient = data.decode("utf-8", "replace")
    damaged = lenient.count("\ufffd")
    sound = len(lenient) - len(lenient.encode("ascii", "ignore")) - damaged
    if sound >= 3 * damaged:  # UTF-8 with a bad byte is reported, not misread as something else
        return "UTF-8"
    for name, word in _JAPANESE_WORD.items():
        text = data.decode(ENCODINGS[name], "replace")
        if len(word.findall(text)) > 10 * text.count("\ufffd"):
            return name
    return "Windows-1252"
