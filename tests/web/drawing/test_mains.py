"""A main is its class's silhouette and a short name, unless an admin has drawn it otherwise."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.rosters import seed_graph
from webapp.game.appearance.known_looks import CLASS_GLYPHS, MAINS
from webapp.game.appearance.short_names import WIDTH, shorten, text_width
from webapp.web.drawing.faces import card_face, part_mark

ALIKE = st.lists(
    st.sampled_from(["Great", "great", "Sword", "of", "剣", "スプラッシュ", "Gr…2", "x" * 30])
)


@pytest.fixture
def request_context(app):
    with app.test_request_context():
        yield


@pytest.fixture
def luna(request_context):
    return seed_graph().roster.cards["luna-blaster"]


@pytest.mark.parametrize("key", ["splatoon1", "splatoon2", "splatoon3"])
def test_every_shipped_main_has_its_silhouette_and_its_usual_short_names(request_context, key):
    for card in seed_graph(key).cards:
        known = MAINS[card.main.name]
        assert (card.short_main.name, card.short_main.name_ja) == (known.short, known.short_ja)
        mark = part_mark(card.main, "main")
        assert f'#{CLASS_GLYPHS[card.weapon.weapon_class]}"' in mark and "<text" not in mark


@pytest.mark.parametrize(
    ("look", "drawn"),
    [({"monogram": "Lu"}, ">Lu</text>"), ({"glyph": "moon"}, '#moon"'), ({"picture": "ab"}, "/ab")],
)
def test_an_admins_own_look_still_shows(luna, look, drawn):
    assert drawn not in card_face(luna)
    assert drawn in card_face(replace(luna, main=replace(luna.main, **look)))


def test_a_renamed_main_keeps_its_silhouette_and_a_classless_one_its_monogram(luna):
    renamed = replace(luna.main, name="Moon Cannon")
    assert "<text" not in part_mark(renamed, "main", "Blaster")
    assert ">Lun</text>" in part_mark(renamed, "main", "Wand")


def test_a_usual_short_name_gives_way_to_a_main_that_is_called_so():
    short = shorten({"a": "Luna Blaster", "b": "luna"}, {"a": "Luna"})
    assert short == {"a": "Blaster", "b": "luna"}


@given(st.lists(ALIKE.filter(bool).map(" ".join), max_size=30))
def test_short_names_fit_and_differ_however_alike_the_names(names):
    short = shorten(dict(enumerate(names)), {}).values()
    assert len({text.casefold() for text in short}) == len(names)
    assert all(0 < text_width(text) <= WIDTH + 2 for text in short)
