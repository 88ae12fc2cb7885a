import gzip
import logging
import re
from contextlib import closing
from dataclasses import replace
from http.client import HTTPConnection
from urllib.robotparser import RobotFileParser

import pytest

from tests.support.pages import csrf_token, game_id_in
from tests.support.server import CHECKOUT
from webapp.app import create_app
from webapp.startup import open_site

FORWARDED = {
    "X-Forwarded-For": "203.0.113.9",
    "X-Forwarded-Proto": "https",
    "X-Forwarded-Host": "ink.example",
    "X-Forwarded-Prefix": "/play",
}


@pytest.fixture
def client_with(settings):
    return lambda **changes: create_app(open_site(replace(settings, **changes))).test_client()


def test_a_trusted_proxy_gives_secure_cookies_and_right_links(client_with):
    response = client_with(trusted_proxies=1).get("/", headers=FORWARDED)
    assert {"Secure", "HttpOnly", "SameSite=Lax"} <= set(response.headers["Set-Cookie"].split("; "))
    links = re.findall(r'(?:href|src|action|hx-post|hx-get)="(/[^"]*)"', response.text)
    assert len(links) > 20
    assert [link for link in links if not link.startswith("/play/")] == []


def test_forwarded_headers_are_ignored_unless_trusted(client):
    response = client.get("/", headers=FORWARDED)
    assert "Secure" not in response.headers["Set-Cookie"]
    assert '"/play/' not in response.text


SEEN_ELSEWHERE = {"Sec-Fetch-Site": "same-origin", "Referer": "https://ink.example/daily"}
UNSET, MISSING = "INKMATCH_TRUSTED_PROXIES is not set", "INKMATCH_TRUSTED_PROXIES expects"


@pytest.mark.parametrize(
    ("proxies", "headers", "environ", "told"),
    [
        (None, FORWARDED, {}, [UNSET]),
        (None, {"X-Real-IP": "203.0.113.9"}, {"REMOTE_ADDR": "172.17.0.1"}, [UNSET]),
        (None, SEEN_ELSEWHERE, {}, [UNSET]),
        (None, {"Accept": "text/html"}, {"SERVER_PROTOCOL": "HTTP/1.0"}, [UNSET]),
        (None, {"Accept": "text/html", "Referer": "https://chat.example/"}, {}, []),
        (None, FORWARDED, {"REMOTE_ADDR": "8.8.8.8"}, []),
        (0, FORWARDED, {}, []),
        (1, FORWARDED | SEEN_ELSEWHERE, {}, []),
        (1, {}, {}, []),
        (1, {"X-Forwarded-Proto": "https"}, {}, [MISSING]),
        (1, {"X-Forwarded-For": "203.0.113.9"} | SEEN_ELSEWHERE, {}, [MISSING]),
        (2, FORWARDED, {}, [MISSING]),
    ],
)
def test_a_proxy_that_is_set_up_wrongly_is_named_on_pages_and_once_in_the_log(
    client_with, caplog, proxies, headers, environ, told
):
    client = client_with(trusted_proxies=proxies)
    for _ in range(2):
        page = client.get("/nothing", headers=headers, environ_overrides=environ).text
    assert [words for words in (UNSET, MISSING) if words in page] == told
    assert caplog.text.count("INKMATCH_TRUSTED_PROXIES") == len(told)


def test_the_manuals_nginx_block_lets_every_upload_through(app):
    manual = (CHECKOUT / "docs/hosting.md").read_text(encoding="utf-8")
    megabytes = int(re.search(r"client_max_body_size (\d+)m;", manual)[1])
    largest = max(getattr(view, "body_limit", 0) for view in app.view_functions.values())
    assert 0 < largest <= megabytes * 1024 * 1024


def test_over_https_a_form_needs_its_token_but_no_referer(client):
    form = {"csrf_token": csrf_token(client, "/")}
    assert client.post("/games", data=form, base_url="https://localhost").status_code == 303
    assert client.post("/games", base_url="https://localhost").status_code == 400


@pytest.mark.parametrize(
    ("headers", "root"),
    [
        ({"Host": "ink_match:8000"}, "http://ink_match:8000/games/"),
        ({"Host": "ink_match:80", "Origin": "http://ink_match"}, "http://ink_match/games/"),
        (FORWARDED | {"X-Forwarded-Host": "a_b.example"}, "https://a_b.example/play/games/"),
    ],
)
def test_a_host_name_may_hold_an_underscore(client_with, headers, root):
    answer = client_with(trusted_proxies=1).post("/api/v1/games", json={}, headers=headers)
    assert answer.json["url"] == root + answer.json["id"]


@pytest.mark.parametrize("host", ["a b", 'a_b"/><x'])
def test_a_host_that_is_no_name_is_refused(server, host):
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.request("GET", "/daily", headers={"Host": host})
        response = connection.getresponse()
        assert (response.status, b"Host header" in response.read()) == (400, True)


def test_only_previewers_may_read_shared_links_and_nobody_secret_ones(client):
    rules = RobotFileParser()
    rules.parse(client.get("/robots.txt").text.splitlines())
    shared = ["/daily", "/daily/2027-01-15", "/challenges/a", "/games/a", "/party/ABCD"]
    paths = [*shared, "/static/a.png", "/desk/a", "/admin/setup/a", "/labs/worlds"]
    for agent in "Twitterbot/1.0", "LinkedInBot/1.0", "facebookexternalhit/1.1":
        assert [p for p in paths if rules.can_fetch(agent, p)] == [*shared, "/static/a.png"]
    assert [path for path in paths if rules.can_fetch("Googlebot", path)] == ["/static/a.png"]


@pytest.mark.parametrize(
    ("proxies", "first", "second", "status"),
    [
        (1, "203.0.113.1", "203.0.113.2", 201),
        (1, "203.0.113.1", "198.51.100.7, 203.0.113.1", 429),
        (1, "2001:db8::1", "2001:db8::2", 429),
        (0, "203.0.113.1", "203.0.113.2", 429),
        (None, "203.0.113.1", "203.0.113.2", 429),
    ],
)
def test_limits_follow_the_address_that_the_proxy_saw(client_with, proxies, first, second, status):
    client = client_with(trusted_proxies=proxies, games_per_hour=1)
    statuses = [
        client.post("/api/v1/games", json={}, headers={"X-Forwarded-For": address}).status_code
        for address in (first, second)
    ]
    assert statuses == [201, status]


def test_static_files_are_compressed_and_cached_by_fingerprint(client):
    url = re.search(r'href="([^"]+/base\.css)"', client.get("/").text)[1]
    plain, packed = client.get(url), client.get(url, headers={"Accept-Encoding": "gzip, br"})
    assert gzip.decompress(packed.data) == plain.data
    assert "immutable" in packed.headers["Cache-Control"]
    assert packed.headers["Vary"] == "Accept-Encoding"
    assert client.get("/static/outdated/shared/base.css").headers["Cache-Control"] == "no-cache"
    assert client.get("/static/any/../../pyproject.toml").status_code == 404


@pytest.mark.parametrize("path", ["/", "/nothing"])
def test_pages_carry_a_strict_content_security_policy(client, path):
    policy = client.get(path).headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_the_log_names_routes_and_never_addresses(client_with, caplog, monkeypatch):
    client = client_with(log_requests=1)
    game_id = game_id_in(client.get("/").text)
    monkeypatch.setattr("webapp.play.games.service.load", lambda *_: 1 / 0)
    with caplog.at_level(logging.INFO):
        crashed = client.get(f"/games/{game_id}?token=hunter2")
        client.get("/mistyped/hunter2")
    assert (crashed.status_code, "ZeroDivision" in crashed.text) == (500, False)
    assert "GET /games/<game_id> 500" in caplog.text
    assert "ZeroDivisionError" in caplog.text
    assert game_id not in caplog.text
    assert "hunter2" not in caplog.text


def test_each_installation_generates_a_private_secret_and_keeps_it(site, settings, tmp_path):
    assert open_site(settings).secret == site.secret
    assert open_site(replace(settings, home=tmp_path / "other")).secret != site.secret
    assert {file.stat().st_mode & 0o077 for file in (tmp_path / "other").iterdir()} == {0}


@pytest.mark.parametrize(("padding", "status"), [(0, 201), (64 * 1024, 413)])
def test_a_chunked_body_is_read_whole_or_refused(server, padding, status):
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        chunks = iter([b"{}" + b" " * padding])
        connection.request("POST", "/api/v1/games", chunks, {"Content-Type": "application/json"})
        assert connection.getresponse().status == status
