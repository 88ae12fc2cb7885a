import gzip
import logging
import re
from contextlib import closing
from dataclasses import replace
from http.client import HTTPConnection

import pytest

from tests.support.pages import game_id_in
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


@pytest.mark.parametrize(
    ("proxies", "first", "second", "status"),
    [
        (1, "203.0.113.1", "203.0.113.2", 201),
        (1, "203.0.113.1", "198.51.100.7, 203.0.113.1", 429),
        (1, "2001:db8::1", "2001:db8::2", 429),
        (0, "203.0.113.1", "203.0.113.2", 429),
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
