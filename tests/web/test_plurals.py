"""Polish has three plural forms: 1 karta, 2 karty, 5 kart."""

import pytest
from flask import render_template_string

from webapp import paths
from webapp.web import i18n

POLISH = """
msgid "%(num)s card"
msgid_plural "%(num)s cards"
msgstr[0] "%(num)s karta"
msgstr[1] "%(num)s karty"
msgstr[2] "%(num)s kart"
"""


@pytest.fixture
def in_polish(app, tmp_path, monkeypatch):
    (folder := tmp_path / "locale/pl").mkdir(parents=True)
    (folder / "cards.po").write_text(POLISH, encoding="utf-8")
    (folder / "more.po").write_text('msgid "Name"\nmsgstr "Nazwa"\n', encoding="utf-8")
    monkeypatch.setattr(paths, "DATA", tmp_path)
    monkeypatch.setitem(i18n.LANGUAGES, "pl", "Polski")
    with app.test_request_context(headers={"Accept-Language": "pl"}):
        yield


def test_every_plural_form_is_used_in_python_and_in_templates(in_polish):
    expected = {0: "0 kart", 1: "1 karta", 2: "2 karty", 5: "5 kart", 12: "12 kart", 22: "22 karty"}
    template = '{{ ngettext("%(num)s card", "%(num)s cards", n) }}'
    for n, text in expected.items():
        assert i18n.ngettext("%(num)s card", "%(num)s cards", n) == text
        assert render_template_string(template, n=n) == text


def test_files_are_merged_and_an_untranslated_message_stays_english(in_polish):
    assert [i18n._(text) for text in ("Name", "Bonus", "")] == ["Nazwa", "Bonus", ""]
    assert [i18n.ngettext("a row", "rows", n) for n in (1, 2)] == ["a row", "rows"]
