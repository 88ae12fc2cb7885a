import re

import pytest

from tests.tools.catalogue import translations
from webapp.core.errors import InputError
from webapp.play.nicknames.names import read_nickname, shown_name

LABELS = ["You", "Anonymous", "Challenger"]
BLANKS = ["\u3164", "\uffa0", "\u115f\u1160", "\u2800", "\ufe0f", "\u0301", "Ika\u3164", "a\u034f"]


def text_of(html):
    return " ".join(re.sub(r"<[^>]+>", "", html).split())


@pytest.mark.parametrize("name", BLANKS)
def test_an_invisible_name_is_refused_and_a_stored_one_is_not_shown(name):
    with pytest.raises(InputError, match="invisible"):
        read_nickname(name)
    assert shown_name(name) is None


def test_no_label_of_the_tables_is_a_name_in_any_spelling_or_language():
    japanese = [text for label in LABELS for text in translations()[None, label].values()]
    for name in (*LABELS, *japanese, " you ", "ＹＯＵ", "(You)", "Y o u", "アナタ", "You\ufe0f"):
        with pytest.raises(InputError, match="as a label"):
            read_nickname(name)
        assert shown_name(name) is None


@pytest.mark.parametrize(
    "name", ["Young", "イカ <3", "한글", "👩\u200d🚀", "❤\ufe0f", "???", "Zoë"]
)
def test_ordinary_names_are_kept(name):
    assert read_nickname(name) == shown_name(name) == name


def test_two_alike_are_told_apart_and_the_challenger_keeps_the_label(player, new_player):
    friend = new_player()
    player.start("relaxed")
    player.take_best()
    challenge = player.api(f"/games/{player.id}/challenge", 201)["id"]
    friend.id = friend.api(f"/challenges/{challenge}/games", 201)["id"]
    friend.take_best()
    for each in (player, friend):
        each.api("/nickname", method="PUT", nickname="Ika")
    first, second = (place["tag"] for place in friend.get(f"/challenges/{challenge}")["places"])
    assert first != second
    page = text_of(friend.client.get(f"/challenges/{challenge}").text)
    assert f"Ika #{first} Challenger" in page and f"Ika #{second} You" in page


def test_a_table_shows_the_score_that_it_ranks_by(player):
    view = player.play_daily(pairs=2)
    page = text_of(player.client.get("/daily/leaderboard").text)
    share = 100 * view["score"] // view["target"]
    assert f"Score Turns 1 You {view['score']} {share}% 12" in page
    assert "The higher score ranks first" in page
