import re
from contextlib import nullcontext

import pytest

from webapp.game.deal import NoBoard
from webapp.game.rules import Mode, Move
from webapp.play.games import service as games
from webapp.rosters import service as rosters
from webapp.rosters.service import graph_of
from webapp.site.visitor import Visitor

VISITOR = Visitor("player", "")
TWO_WEAPONS = "name,sub,special\nMop,Soap,Rinse\nRag,Soap,Wring"
FRUIT = "name,sub,special\n" + "".join(
    f"Fruit {n},Colour {n % 3},Taste {n % 4}\n" for n in range(14)
)


def offered(site):
    return [head.key for head in rosters.offered(site)]


@pytest.mark.database
def test_publishing_changes_new_games_but_not_those_begun(admin, site, workspace):
    begun = games.start(site, VISITOR)
    board = games.load(site, begun.id).game.board
    admin.edit(board.cards[0].weapon.key, name="Renamed")
    admin.form("/scores", "kind-2").send(points="500")
    form = admin.form("/review", "publish")
    assert [form.send(note="Why").status_code for _ in range(2)] == [303, 303]
    assert (workspace().head.number, workspace().has_draft) == (2, False)
    graph_of.cache_clear()
    assert games.load(site, begun.id).game.board == board
    assert (
        games.start(site, VISITOR).revision_id == workspace().head.revision_id != begun.revision_id
    )


@pytest.mark.parametrize("origin", ["publish", "discard"])
def test_only_the_draft_that_was_reviewed_is_published_or_discarded(admin, workspace, origin):
    admin.edit("52-gal", name="Reviewed")
    form = admin.form("/review", origin)
    admin.edit("96-gal", name="Unseen")
    assert form.send().status_code == 409
    assert (workspace().head.number, len(workspace().changes)) == (1, 2)


@pytest.mark.database
def test_rolling_back_publishes_the_old_content_as_a_new_revision(admin, workspace):
    original = workspace().roster
    admin.edit("52-gal", name="Renamed")
    admin.publish()
    assert "<del>.52 Gal</del> → <ins>Renamed</ins>" in admin.get("/history/2").text
    admin.edit("96-gal", name="Pending")
    assert admin.form("/history/1", "roll-back").send().status_code == 400
    admin.form("/review", "discard").send()
    form = admin.form("/history/1", "roll-back")
    assert [form.send().status_code for _ in range(2)] == [303, 303]
    assert (workspace().head.number, workspace().roster) == (3, original)
    assert admin.get("/history/4").status_code == 404


def test_the_default_roster_cannot_be_broken_or_hidden(admin, site):
    admin.import_text(TWO_WEAPONS, "?replace=yes")
    assert admin.publish().status_code == 400
    assert admin.form("/settings", "standing").send(standing="hidden").status_code == 400
    assert len(games.start(site, VISITOR).game.board.cards) == 12


def test_the_review_warns_of_modes_that_would_have_no_board(admin):
    admin.form("/scores", "kind-1").send(points="50")
    assert "Safe to publish" in admin.get("/review").text
    for kind in range(2, 8):
        admin.form("/scores", f"kind-{kind}").send(points="50")
    page = admin.get("/review").text
    assert "Safe to publish" not in page
    assert re.search(r"Tactics, Puzzle, Daily</b>.* no longer be dealt: 8, 12, 16, 20", page)


def test_a_roster_that_deals_no_board_is_not_offered_until_it_is_mended(admin, site):
    admin.roster = "splatoon1"
    admin.import_text(TWO_WEAPONS, "?replace=yes")
    assert "cannot be offered" in admin.get("/review").text
    admin.publish(offer="yes")
    for standing in "offered", "default":
        assert admin.form("/settings", "standing").send(standing=standing).status_code == 400
    assert "splatoon1" not in offered(site)
    admin.form("/history/1", "roll-back").send()
    assert "splatoon1" in offered(site)


@pytest.mark.database
def test_a_roster_on_any_theme_can_become_the_default(admin, site):
    assert admin.form("/admin", "create").send(name="Fruit").location == "/admin/rosters/fruit"
    admin.roster = "fruit"
    for page in "", "/new-weapon", "/parts", "/scores", "/files", "/review", "/history":
        assert admin.get(page).status_code == 200
    admin.import_text(FRUIT)
    assert "fruit" not in offered(site)
    admin.publish()
    admin.form("/settings", "standing").send(standing="default")
    board = games.load(site, games.start(site, VISITOR).id).game.board
    assert all(card.weapon.name.startswith("Fruit") for card in board.cards)


def test_a_copy_has_the_same_weapons_and_starts_hidden(admin, site, workspace):
    form = admin.form("/admin", "create")
    key = form.send(name="自作", copy_of="splatoon1").location.rpartition("/")[2]
    assert workspace(key).roster.cards == workspace("splatoon1").roster.cards
    assert key not in offered(site)
    assert form.send(name="splatoon 2").status_code == 400


def test_a_hidden_roster_stays_hidden(admin, site):
    admin.roster = "splatoon1"
    admin.edit("52-gal", name="One")
    late, standing = admin.form("/review", "publish"), admin.form("/settings", "standing")
    admin.form("/settings", "standing").send(standing="hidden")
    assert standing.send(standing="default").status_code == 409
    admin.edit("96-gal", name="Two")
    assert admin.form(late.send(), "publish").send().status_code == 303
    admin.import_text(TWO_WEAPONS, "?replace=yes")
    admin.publish()
    assert admin.form("/history/1", "roll-back").send().status_code == 303
    assert "splatoon1" not in offered(site)


def test_no_two_rosters_come_to_share_a_name(admin):
    def rename(roster, **names):
        admin.roster = roster
        return admin.form("/settings", "rename").send(**names).status_code

    assert rename("splatoon1", name="SPLATOON 2") == 400
    assert rename("splatoon1", name_ja="スプラトゥーン2") == 400
    assert (rename("splatoon2", name="Mine"), rename("splatoon1", name="mine")) == (303, 400)
    assert admin.form("/admin", "create").send(name="Mine").status_code == 400
    assert (rename("splatoon2", name="Mine"), admin.publish().status_code) == (303, 303)
    assert rename("splatoon1", name="Splatoon 2") == 303
    admin.roster = "splatoon2"
    assert "already called" in admin.form("/history/1", "roll-back").send().text


def test_the_review_lists_for_each_mode_the_sizes_that_it_deals(admin, site):
    admin.roster = "fruit"
    admin.form("/admin", "create").send(name="Fruit")
    admin.import_text(FRUIT)
    page = admin.get("/review").text
    admin.publish()
    listed = {}
    for mode, chips in re.findall(r'data-sizes="(\w+)">(.*?)</p>', page, re.DOTALL):
        listed[mode] = [int(size) for size in re.findall(r'lime">(\d+)', chips)]
        for size in 8, 12, 16:
            with nullcontext() if size in listed[mode] else pytest.raises(NoBoard):
                games.start(site, VISITOR, Mode(mode), "fruit", size)
    assert 12 in set(listed["classic"]) - set(listed["relaxed"])


def test_an_untouched_board_gives_way_to_a_new_revision(admin, site):
    begun = games.resume(site, VISITOR, Mode.RELAXED)
    games.move(site, VISITOR, begun.id, Move("flip", 0), None)
    untouched = games.start(site, VISITOR, cards=8)
    admin.edit("52-gal", name="Renamed")
    admin.publish()
    fresh = games.resume(site, VISITOR)
    assert fresh.revision_id != untouched.revision_id and len(fresh.game.board.cards) == 8
    assert games.resume(site, VISITOR).id == fresh.id
    assert games.resume(site, VISITOR, Mode.RELAXED).id == begun.id


def test_how_to_play_lists_only_bonuses_that_a_pair_can_earn(admin, client):
    admin.edit("52-gal", sub="Soap")
    for part in "soap", "torpedo":
        admin.form("/scores", "new-bonus").send(part=f"sub:{part}", bonus="5")
    admin.edit("52-gal", sub="Point Sensor")
    admin.publish()
    assert re.findall(r"Bonus: (\w+)", client.get("/").text) == ["Torpedo"]
