import re
from io import BytesIO

from PIL import Image


def preview_of(client, address):
    page = client.get(address).text
    return dict(re.findall(r'<meta property="og:([\w:]+)" content="([^"]*)"', page))


def size_of(client, address):
    response = client.get(address)
    assert response.mimetype == "image/png"
    return "{}x{}".format(*Image.open(BytesIO(response.data)).size)


def test_each_shared_link_has_its_title_and_a_picture_for_a_visitor_without_cookies(app, player):
    player.start("relaxed")
    player.take_best()
    challenge = player.api(f"/games/{player.id}/challenge", 201)["url"]
    invitation = player.start("versus", opponent="friend")["url"]
    crawler = app.test_client(use_cookies=False)
    for address, title, picture in (
        ("/", "Inkmatch: Splatoon Concentration", "home"),
        ("/daily", "Inkmatch: Daily for Jan 15, 2027", "daily"),
        ("/run", "Inkmatch: The Run", "home"),
        ("/daily/2027-01-14", "Inkmatch: Daily for Jan 14, 2027", "daily"),
        (challenge, "Can you beat 100% at Inkmatch?", "challenge"),
        (invitation, "You are invited to a game of Inkmatch", "invitation"),
    ):
        found = preview_of(crawler, address)
        assert found["title"] == title and found["url"].endswith(address)
        assert re.fullmatch(rf"http://localhost/static/.*/{picture}.png", found["image"])
        assert size_of(crawler, found["image"]) == f"{found['image:width']}x{found['image:height']}"
    assert player.view["stage"] == "waiting"


def test_the_manifest_names_icons_and_pages_that_exist(client):
    page = client.get("/labs").text
    response = client.get(re.search(r'rel="manifest" href="([^"]+)"', page)[1])
    assert response.mimetype == "application/manifest+json"
    manifest = response.json
    assert {size_of(client, icon["src"]) == icon["sizes"] for icon in manifest["icons"]} == {True}
    for address in (manifest["start_url"], *(each["url"] for each in manifest["shortcuts"])):
        assert client.get(address).status_code == 200
    assert size_of(client, re.search(r'"apple-touch-icon" href="([^"]+)"', page)[1]) == "180x180"
