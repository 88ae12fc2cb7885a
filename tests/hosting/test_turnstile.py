import threading
from concurrent.futures import ThreadPoolExecutor

from webapp.web import turnstile


def test_quick_requests_take_turns(monkeypatch):
    monkeypatch.setattr(turnstile, "SLOW_SECONDS", 60)
    inside = []

    def app(number, _):
        inside.append(number)
        threading.Event().wait(0.002)
        company = len(inside)
        inside.remove(number)
        return company

    gate = turnstile.Turnstile(app)
    gate("first", None)
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(gate, range(20), [None] * 20)) == {1}


def test_others_pass_a_slow_request():
    entered, passed = threading.Event(), threading.Event()

    def app(name, _):
        if name == "slow":
            entered.set()
            return passed.wait(30)
        return passed.set()

    gate = turnstile.Turnstile(app)
    with ThreadPoolExecutor(1) as pool:
        slow = pool.submit(gate, "slow", None)
        entered.wait(30)
        gate("quick", None)
        assert slow.result()
