import csv
import html
import io
import re

import pytest

from tests.desk.night import names, sizes, text_of
from tests.support.pages import HTMX, forms_in
from webapp.db.failures import BUSY, Unavailable
from webapp.desk.service import directing

MARKUP = '<img src=x> "&%(n)s{{7*7}}'


def upload(director, content):
    return director.submit_list(file=(io.BytesIO(content), "players.csv"))


def test_a_new_tournament_uses_tda_and_is_listed_only_for_the_browser_that_made_it(director):
    director.start(10, name="Friday", seats=6)
    assert (director.tournament.policy, sizes(director.tournament)) == ("tda", {1: 5, 2: 5})
    assert "Fair moves (house rule)" in text_of(director.get("/settings"))
    assert director.key in director.client.get("/desk").text
    assert director.key not in director.other_device().client.get("/desk").text


def test_an_uploaded_list_is_shown_for_checking_before_the_draw(director):
    response = upload(director, "番号,氏名\n1,プレイヤー1\n2,プレイヤー2".encode("cp932"))
    assert "2 names were read" in text_of(response)
    assert ">\nプレイヤー1\nプレイヤー2</textarea>" in response.text


def sent_back(response, **changes):
    """The preview's form, as a browser would post it."""
    hidden = re.findall(r'type="hidden" name="(offered|held)" value="(.*?)"', response.text)
    form = {name: [html.unescape(v) for n, v in hidden if n == name] for name, _ in hidden}
    names = html.unescape(re.search(r"<textarea.*?>(.*?)</", response.text, re.S)[1])
    return form | {"names": names} | changes


def test_a_garbled_file_is_read_again_in_the_encoding_chosen(director):
    garbled = upload(director, "Łoś\nŻubr\nBóbr".encode("cp1250"))
    assert "Łoś" not in garbled.text and '<option value="Windows-1250"' in garbled.text
    mended = director.submit_list(**sent_back(garbled, encoding="Windows-1250", again=""))
    assert ">\nŁoś\nŻubr\nBóbr</textarea>" in mended.text


def test_a_pasted_table_is_previewed_once_and_another_in_its_place_again(director):
    preview = director.submit_list(names="Alpha, One\nBravo, Two")
    assert "Whole lines: Alpha, One" in text_of(preview)
    assert director.submit_list(**sent_back(preview, names="1,Echo\n2,Delta")).status_code == 200
    assert director.submit_list(**sent_back(preview)).status_code == 303


def test_a_file_that_is_no_list_is_refused_beside_its_field(director):
    response = upload(director, b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)))
    assert response.status_code == 400
    assert 'id="file-error"' in response.text


def test_duplicate_names_are_pointed_out_and_then_told_apart(director):
    listed = ["Player 1", "ｐｌａｙｅｒ　１", "Player 2"]
    assert "Player 1 ×2" in text_of(director.submit_list(names="\n".join(listed)))
    floor = text_of(director.start(listed, repeats_seen="").get())
    assert all(text in floor for text in ("Player 1 #1", "player 1 #2", "1 duplicate name"))
    assert "Player 2 has entered already" in text_of(director.post("/late-entry", name="Player 2"))
    assert "Player 2 #4" in text_of(director.do("/late-entry", name="Player 2", namesake="on"))


@pytest.mark.parametrize("language", ["en", "ja"])
def test_names_stay_text_on_every_page(director, language):
    director.client.set_cookie("lang", language)
    director.start([f"{MARKUP}{n}" for n in range(18)], name=MARKUP).bust(1, 1, 2)
    pages = [director.do("/balance", do="begin"), director.preview()]
    mover = director.stored.draft.slips[0].entry
    pages += [director.get(f"/balance?change={mover}"), director.apply()]
    pages += [director.do(f"/players/{mover}", do="rename", name=MARKUP)]
    paths = ["", "?q=<img src=x>", "/players", "/history", "/settings", "/redraw", "/balance"]
    pages += [director.get(path) for path in paths]
    pages += [director.do(undo=director.value("undo")), director.client.get("/desk")]
    pages += [director.post(bust=next(iter(director.tournament.places)), headers=HTMX)]
    pages += [director.client.get(f"/desk/screen/{director.stored.screen_key}")]
    for page in pages:
        assert "<img src=x" not in page.text
        assert MARKUP in text_of(page)


def test_the_export_has_seats_and_places_and_nothing_a_spreadsheet_would_run(director):
    listed = ["=1+1", "プレイヤー, 2", "@Player 3"]
    director.start(listed, name='金曜 "a"/b\r\n').do(bust=2)
    director.do("/players/1", do="lock")
    seat = {entry: str(player.seat) for entry, player in director.tournament.players.items()}
    response = director.get("/players.csv")
    assert list(csv.reader(io.StringIO(response.data.decode("utf-8-sig")))) == [
        ["Entry", "Name", "Status", "Place", "Table", "Seat", "Locked", "Moves"],
        ["1", "'=1+1", "in", "", "1", seat[1], "yes", "0"],
        ["3", "'@Player 3", "in", "", "1", seat[3], "", "0"],
        ["2", "プレイヤー, 2", "out", "3", "", "", "", "0"],
    ]
    assert response.headers["Content-Disposition"].endswith("%E9%87%91%E6%9B%9C-a-b-players.csv")
    assert "=1+1 @Player 3 プレイヤー, 2" in text_of(upload(director, response.data))


def test_a_move_has_a_reason_and_its_slip_says_who_waits(director):
    director.start(18).bust(1, 3, 4)
    assert "Table 2 has 9 players and table 1 has 7. The next big blind moves" in text_of(
        director.preview(big=5)
    )
    assert "Table 2 seat 6 to table 1 seat 3, waits one hand" in text_of(slips := director.apply())
    director.bust(1, 3)
    assert "Out of date" in text_of(director.client.get(slips.request.path))


def test_a_table_opened_by_a_late_entry_fills_without_blinds_of_its_own(director):
    director.start(18).do("/late-entry", name="Player 19")
    preview = text_of(director.preview(**{"big-3": 0}))
    assert preview.count("The next big blind moves.") == 2
    assert "Hands to the big blind" not in preview
    assert "waits one hand" not in text_of(director.apply())
    assert sorted(sizes(director.tournament).values()) == [6, 6, 7]


def test_wrong_blinds_are_refused_at_their_table_and_the_rest_are_kept(director):
    director.start(18).bust(1, 3, 4)
    director.do("/balance", do="begin")
    blinds = {"big-1": 7, "big-2": 5, "small-2": 5}
    page = director.post("/balance", do="blinds", plan=director.value("plan", "/balance"), **blinds)
    assert re.search(r'id="blinds-2-error"[^>]*>Table 2 has both blinds in one seat', page.text)
    assert re.search(r'name="big-1" value="7" required checked', page.text)


def test_conflicting_locks_are_named_and_nothing_changes(director):
    director.start(4, seats=3)
    (first, second), (third, _) = (s.values() for s in director.tournament.tables.values())
    for entry in (first, third):
        director.do(f"/players/{entry}", do="lock")
    director.do(bust=second)
    before = director.stored
    assert "tables 1, 2 all have locked players" in text_of(director.post("/balance", do="begin"))
    redraw = director.post("/redraw", seats=3, last=director.value("last", "/redraw"))
    assert "tables 1, 2 all have locked players" in text_of(redraw)
    assert director.stored == before


def test_a_wrong_bust_is_mended_without_undoing_later_ones(director):
    before = director.start(9).tournament.players[4]
    for entry in (4, 5):
        director.do(bust=entry)
    seat = re.search(r'<option value="([\d-]+)" selected', director.get("/players/4").text)[1]
    director.do("/players/4", do="return", seat=seat)
    assert (director.tournament.players[4], director.tournament.places) == (before, {5: 9})


def test_the_big_screen_link_shows_seats_and_gives_no_control(director):
    director.start(18).bust(1, 1, 2)
    director.preview()
    director.apply()
    key, viewer = director.stored.screen_key, director.other_device()
    page = viewer.client.get(f"/desk/screen/{key}")
    mover = director.tournament.label(director.tournament.tables[1][1])
    assert f"New seats {mover} Table 1, seat 1" in text_of(page)
    assert director.key not in page.text
    assert (
        viewer.client.post(f"/desk/screen/{key}", data={"csrf_token": viewer.token}).status_code
        == 405
    )
    viewer.key = key
    assert {viewer.get().status_code, viewer.post(bust=1).status_code} == {404}


def test_replacing_the_links_ends_both_old_ones(director):
    old = director.start(3).stored
    page = director.do("/settings", do="replace-links")
    for path in (old.desk_key, f"{old.desk_key}/events", f"screen/{old.screen_key}"):
        assert director.client.get(f"/desk/{path}").status_code == 404
    director.key = page.request.path.split("/")[2]
    assert director.tournament == old.tournament


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("", {}),
        ("", {"bust": "one"}),
        ("/balance", {"do": "dance"}),
        ("/players/1", {"do": "move"}),
        ("/players/1", {"do": "move", "seat": "1-²"}),
        ("/players/1", {"do": "move", "seat": "1-10"}),
        ("/players/1", {"do": "rename", "name": " \u200b"}),
        ("/late-entry", {"name": "x" * 61}),
        ("/redraw", {"seats": 0, "last": 1}),
        ("/settings", {"do": "save", "name": "Friday", "policy": "greedy"}),
    ],
)
def test_a_bad_form_gets_a_message_and_changes_nothing(director, path, form):
    before = director.start(5).stored
    response = director.post(path, **form)
    assert response.status_code == 400
    assert re.search("callout error|field-error", response.text)
    assert director.stored == before


def test_a_refusal_names_the_label_in_the_pages_language(director):
    director.start(5)
    assert "“Entry number” must be a whole number" in text_of(director.post(bust="1 0"))
    assert "“New seat” must not be empty" in text_of(director.post("/players/1", do="move"))
    assert "“Small blind” must be" in text_of(director.post("/balance", **{"small-1": "x"}))
    director.client.set_cookie("lang", "ja")
    assert "「ページ番号」" in text_of(director.get("?page=abc"))


def test_a_typed_list_survives_an_outage(director, monkeypatch):
    def busy(*_):
        raise Unavailable(BUSY)

    with monkeypatch.context() as patch:
        patch.setattr(directing, "create", busy)
        page = director.submit_list(names=f"{MARKUP}\nPlayer 2", name="Friday")
    assert page.status_code == 503
    [(action, kept)] = forms_in(page.text)
    director.key = director.client.post(action, data=kept).location.rpartition("/")[2]
    assert [p.name for p in director.tournament.players.values()] == [MARKUP, "Player 2"]


def test_two_thousand_players_are_paged_searched_and_balanced(director):
    director.start(names(2000))
    assert director.get().text.count('name="bust"') <= 24 * 9
    assert 'id="table-200"' in director.get("?table=200").text
    assert 'id="table-200"' in director.get("?q=２００").text
    assert re.findall(r'name="bust" value="(\d+)"', director.get("?q=player1999").text) == ["1999"]
    director.do(bust=1999)
    director.do(bust=7)
    assert "A table can break" in text_of(director.get())
    director.preview()
    director.apply()
    assert list(sizes(director.tournament).values()) == [9] * 222
