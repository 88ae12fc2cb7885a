"""Write `tests/releases/<schema>.sql` and `.json`: a small database with every table in use, and
what its users saw. Run it once for each new schema: python -m tests.tools.make_release
"""

import io
import json
import sqlite3
import tempfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from PIL import Image

from tests.desk.night import Director
from tests.support.admin import Admin
from tests.support.devices import link
from tests.support.games import game_of, two_cards, way_to_target
from tests.support.pages import csrf_token
from tests.support.party import Room
from tests.support.players import Player
from tests.support.released import FOLDER, PASSWORD, SECRET, observe
from tests.support.rosters import seed_graph
from webapp.admin.access import service as access
from webapp.app import create_app
from webapp.db import migrate
from webapp.features import FEATURES
from webapp.play.coach import service as coach
from webapp.play.games import service as games
from webapp.rosters import store as rosters_store
from webapp.settings import Settings
from webapp.site.installation import Site
from webapp.site.jobs import store as jobs_store
from webapp.site.visitor import Visitor

NOW = 1_800_000_000.0
ROSTER = "/admin/rosters/splatoon2"


def small_site(home):
    site = Site(Settings(home), lambda: NOW)
    site.secret, site.features, roster = SECRET, FEATURES, seed_graph().roster
    weapons = tuple(replace(weapon, reskin_of="") for weapon in roster.weapons[:36])
    parts = {
        slot: {key: part for key, part in listed.items() if any(key in w.kit for w in weapons)}
        for slot, listed in roster.parts.items()
    }
    with site.database.write() as connection:
        migrate.upgrade(connection)
        small = replace(roster, weapons=weapons, parts=parts)
        rosters_store.add_revision(connection, "splatoon2", small, note="", now=NOW)
        rosters_store.set_default(connection, "splatoon2")
        jobs_store.insert(
            connection, jobs_store.StoredJob("job", "example", "nobody", "{}", NOW, "done")
        )
        connection.execute(
            jobs_store.job_files.insert().values(job_id="job", name="a", content=b"\0\xff")
        )
    return site


def edit(app, site):
    site.settings = replace(site.settings, admin_password=PASSWORD)
    admin, png = Admin(app, site), io.BytesIO()
    Image.new("RGB", (8, 8), "teal").save(png, "PNG")
    admin.form("/parts/sub/sprinkler", "part").send(picture=(io.BytesIO(png.getvalue()), "a.png"))
    admin.form("/scores", "kind-1").send(points="55")
    admin.form("/settings", "words").send(word_sub="Gadget")
    admin.edit("96-gal", picture=(io.BytesIO(png.getvalue()), "b.png"))
    admin.publish(note="A picture and fixed points")
    admin.edit("52-gal", name_ja="下書きのガロン")
    contradiction = "name,sub,sub_ja,special\nMop,Splat Bomb,ポイントセンサー,Baller"
    admin.import_text(contradiction, "?trust=english")
    admin.preview("name,sub,special\nNew,Sprinkler,Baller\n")
    site.settings = replace(site.settings, admin_password="")
    access.set_password(site, PASSWORD)
    access.sign_in(site, PASSWORD, "")
    return [f"{ROSTER}/export.{ending}" for ending in ("csv", "json", "json?draft=1")]


def play(app, site, client):
    def start(**body):
        return client.post("/api/v1/games", json=body).json["id"]

    def move(game_id, action="flip", **body):
        url = f"/api/v1/games/{game_id}/moves"
        assert client.post(url, json={"action": action, **body}).status_code == 200

    def pair(game_id):
        for position in two_cards(game_of(site, game_id), pairing=True):
            move(game_id, position=position)
        if game_of(site, game_id).offer:
            move(game_id, "take")

    solo = {mode: start(mode=mode, cards=8) for mode in ("classic", "relaxed", "tactics", "puzzle")}
    daily, against = start(mode="daily"), start(mode="versus", opponent="hard")
    linked = start(mode="versus", opponent="friend")
    app.test_client().post(f"/api/v1/games/{linked}/join", json={})
    everything = [*solo.values(), daily, against, linked]
    for game_id in everything:
        pair(game_id)
    move(solo["puzzle"], "undo"), move(solo["puzzle"], "hint"), move(linked, "resign")
    owner = Visitor(games.load(site, daily).player, "")
    coach.switch_on(site, owner, solo["tactics"])
    for game_id in solo["classic"], daily:
        while not ((game := game_of(site, game_id)).over or game.swap_round):
            pair(game_id)
    for positions in way_to_target(game) if game.swap_round else ():
        move(daily, "swap", positions=positions)
    client.put("/api/v1/nickname", json={"nickname": "イカ <3"})
    challenge = client.post(f"/api/v1/games/{solo['classic']}/challenge", json={}).location
    opened, level, named = start(opening=True), start(level=1), start(names_only=True)
    pair(opened), pair(level), pair(named)
    token = {"csrf_token": csrf_token(client)}
    practice = client.post(f"/games/{solo['classic']}/face-up", data=token).location.split("/")[-1]
    views = [
        f"/api/v1/games/{game_id}" for game_id in (*everything, opened, level, named, practice)
    ]
    lists = [f"/api/v1/{name}" for name in ("leaderboard", "statistics", "levels")]
    return [*views, f"{views[0]}/review", challenge, *lists]


def play_with_swaps(app, site, player):
    """Leave a swap round half played, and play a Party, a Run and a second device."""
    player.start("classic", swaps=True, opening=True)
    player.fall_short()
    player.do("swap", positions=[player.game.swap_round.layout[place] for place in (0, 2)])
    player.do("undo"), player.do("hint")
    half_played = player.id

    room = Room(lambda: Player(app, site), ["Ann"], {"rounds": 2})
    player.api(f"{room.path}/join", name="イカ")
    room.play_round()

    run = player.api("/runs", 201)
    player.id = run["game"]
    player.take_best()
    player.api(f"/runs/{run['id']}/boards", 201)

    player.api(f"/games/{player.start('versus', opponent='friend')['id']}/cancel", 204)
    link(player, Player(app, site))
    player.api("/player/link", 201)
    return [f"/api/v1{path}" for path in (f"/games/{half_played}", room.path, "/runs")]


def direct(app):
    director = Director(app).start(18)
    director.bust(1, 1, 2, 3)
    director.preview()
    director.apply()
    return [f"/desk/{director.key}/players.csv"]


def main():
    dump = FOLDER / f"{migrate.known_schemas()[0]}.sql"
    if dump.exists():
        raise SystemExit(f"{dump.name} exists, and a released database is never rewritten.")
    with tempfile.TemporaryDirectory() as home:
        site = small_site(Path(home))
        app = create_app(site)
        regular = Player(app, site)
        client = regular.client
        addresses = edit(app, site) + play(app, site, client) + direct(app)
        addresses += play_with_swaps(app, site, regular)
        observe(app, "an admin", ["/admin/insights"])  # counts the games
        with closing(sqlite3.connect(site.database.path)) as connection:
            dump.write_text("\n".join(connection.iterdump()) + "\n", encoding="utf-8")
        with client.session_transaction() as session:
            player = session["player"]
        seen = {"now": NOW, "player": player, "seen": observe(app, player, addresses)}
    text = json.dumps(seen, ensure_ascii=False)
    dump.with_suffix(".json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
