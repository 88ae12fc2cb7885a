"""Linking test players, and finding what the database holds of them."""

import re

import sqlalchemy as sa

from webapp.db.schema import metadata


def link(first, second):
    """Merge `second` into `first`, through the JSON API."""
    return second.api("/player/join", code=first.api("/player/link", 201)["code"])


def recovery_path(player):
    return re.search(r"/link/\w{20,}", player.post_form("/devices/recovery").text)[0]


def device_id(player):
    """Return the id in the cookie, which is the player's id too until the browser is linked."""
    player.get("/games")
    with player.client.session_transaction() as session:
        return session["player"]


def game_ids(player):
    return {game["id"] for game in player.get("/games")["games"]}


def columns_holding(site, value):
    """Search every text column of every table, whether or not it is declared to hold a player."""
    with site.database.read() as connection:
        return {
            str(column)
            for table in metadata.tables.values()
            for column in table.c
            if isinstance(column.type, sa.Text)
            if connection.execute(sa.select(column).where(column.contains(value))).first()
        }


def send_challenge(sender):
    sender.start("relaxed")
    sender.take_best()
    return sender.api(f"/games/{sender.id}/challenge", 201)["id"]


def accept(player, challenge):
    player.id = player.api(f"/challenges/{challenge}/games", 201)["id"]
    return player.id
