"""Compare the English in the source with the Japanese catalogues.

python -m tests.tools.catalogue [WORD]    prints what is missing, as .po entries, for the
                                          files whose path holds WORD, then any other fault
"""

import re
import sys
from collections import defaultdict
from contextlib import redirect_stderr
from io import StringIO

from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import escape, read_po

from webapp import paths

JINJA = {"extensions": "jinja2.ext.i18n", "trimmed": "true", "silent": "false"}
# These speak only to whoever runs the server, on a console, in English.
CONSOLE_ONLY = re.compile(
    r"^(cli/|settings|startup|db/(migrate|database|files)|site/(installation|secret|backup))"
)


def error_classes():
    sources = "".join(path.read_text(encoding="utf-8") for path in paths.PACKAGE.rglob("*.py"))
    classes = re.findall(r"^class (\w+)\((\w+)[,)]", sources, re.MULTILINE)
    names = {"WordedError"}
    while found := {name for name, base in classes if base in names} - names:
        names |= found
    return names


def source_messages():
    """{(context, English): (file, plural or None)}"""
    keywords = DEFAULT_KEYWORDS | dict.fromkeys(error_classes())
    folders = [
        (paths.PACKAGE, "**.py", "python", {}),
        (paths.TEMPLATES, "**.html", "jinja2", JINJA),
    ]
    found = {}
    for folder, pattern, method, options in folders:
        with redirect_stderr(StringIO()):  # Babel warns of f-strings, which values may be
            messages = list(
                extract_from_dir(
                    folder, [(pattern, method)], {pattern: options}, keywords, directory_filter=bool
                )
            )
        for file, _, text, _, context in messages:
            one, many = (text, None) if isinstance(text, str) else text[:2]
            if not CONSOLE_ONLY.match(file):
                found.setdefault((context, one), (file, many))
    return found


def translations():
    """{(context, English): {file: Japanese}}"""
    found = defaultdict(dict)
    for path in sorted((paths.DATA / "locale/ja").glob("*.po")):
        with path.open("rb") as file:
            for message in read_po(file, locale="ja", abort_invalid=True):
                one, text = (message.id, message.string)
                if message.pluralizable:
                    one, text = one[0], text[0]
                if one and text:
                    found[message.context, one][path.name] = text
    return found


def faults(source, translated):
    def blanks(text):
        return set(re.findall(r"%\(\w+\)|%", text.replace("%%", ""))) - {"%(num)"}

    for key, by_file in translated.items():
        if key not in source:
            yield f"unused: {key[1]!r} in {', '.join(by_file)}"
        elif len(set(by_file.values())) > 1:
            yield f"translated in two ways: {key[1]!r}: {by_file}"
        elif blanks(next(iter(by_file.values()))) != blanks(source[key][1] or key[1]):
            yield f"placeholders differ: {key[1]!r}: {by_file}"


def main(word=""):
    source, translated = source_messages(), translations()
    for (context, one), (file, many) in source.items():
        if (context, one) not in translated and word in file:
            print(f"# {file}" + (f"\nmsgctxt {escape(context)}" if context else ""))
            print(f"msgid {escape(one)}")
            print(f'msgid_plural {escape(many)}\nmsgstr[0] ""\n' if many else 'msgstr ""\n')
    for fault in faults(source, translated):
        print(f"# {fault}")


if __name__ == "__main__":
    main(*sys.argv[1:])
