import socket
from types import SimpleNamespace

import psutil
import pytest

from webapp import paths
from webapp.web.local_network import link_for_phones, own_address

OPEN_IT = "inkmatch serve --host 0.0.0.0 --port 8000"


def with_interfaces(monkeypatch, down=(), **addresses):
    stats = {name: SimpleNamespace(isup=name not in down) for name in addresses}
    entries = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, address in addresses.items()
    }
    monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)


def link(app, url, listens_on):
    server = {"SERVER_NAME": listens_on, "SERVER_PORT": "8000"}
    with app.test_request_context(environ_overrides=server):
        return link_for_phones(url)


@pytest.mark.parametrize(
    ("origin", "listens_on", "expected"),
    [
        ("http://localhost:8000", "127.0.0.1", ("http://localhost:8000/a?b", False, OPEN_IT)),
        ("http://[::1]:8000", "::1", ("http://[::1]:8000/a?b", False, OPEN_IT)),
        ("http://localhost:8000", "0.0.0.0", ("http://10.0.0.7:8000/a?b", True, "")),
        ("http://0.0.0.0:8000", "0.0.0.0", ("http://10.0.0.7:8000/a?b", True, "")),
        ("http://127.0.0.1", "::", ("http://10.0.0.7/a?b", True, "")),
        ("https://ink.example", "127.0.0.1", ("https://ink.example/a?b", True, "")),  # a proxy
    ],
)
def test_a_link_for_phones(app, monkeypatch, origin, listens_on, expected):
    monkeypatch.setattr(paths, "IS_INSTALLED", True)
    with_interfaces(monkeypatch, lo="127.0.0.1", wlan0="10.0.0.7")
    assert link(app, f"{origin}/a?b", listens_on) == expected


def test_a_clone_is_given_the_command_that_it_was_started_with(app):
    assert " -m webapp.launch serve --host" in link(app, "http://localhost/", "127.0.0.1").command


def test_without_a_network_no_command_helps(app, monkeypatch):
    with_interfaces(monkeypatch, lo="127.0.0.1", eth0="169.254.3.4")
    assert link(app, "http://localhost/", "0.0.0.0") == ("http://localhost/", False, "")


def test_virtual_and_stopped_interfaces_are_passed_over(monkeypatch):
    virtual = {"docker0": "172.17.0.1", "virbr0": "192.168.122.1", "tun0": "10.8.0.2"}
    with_interfaces(monkeypatch, ["eth0"], eth0="192.168.0.9", wlan0="172.20.10.3", **virtual)
    assert own_address() == "172.20.10.3"
