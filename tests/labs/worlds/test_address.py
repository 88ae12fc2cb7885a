"""The address holds all that is on screen, whatever was done, and fits a proxy's headers."""

import random
import re
import zlib
from base64 import urlsafe_b64encode
from html.parser import HTMLParser
from urllib.parse import urlencode

import pytest
from werkzeug.datastructures import MultiDict

from tests.labs.worlds.test_page import finished, words
from tests.support.lab_pages import tabs_of
from tests.support.pages import csrf_token

NAMED = "hand=N&hand=E&hand=S&size=4&size=4&size=4&rank=A&rank=K&rank=Q&total=4&total=4&total=4"
NGINX_HEADERS = 4096


class Screen(HTMLParser):
    """A page's one big form, its buttons and its links, as a browser would send them."""

    def __init__(self, page):
        super().__init__()
        self.fields, self.controls, self._inside = MultiDict(), {}, False
        self.feed(page.text)
        self.text = words(page)
        self.token = self.fields.pop("csrf_token")

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        if tag == "form" and found.get("id") == "editor":
            self._inside, self.action = True, found["action"]
        elif tag == "select":
            self._list = found["name"]
        elif tag == "option" and "selected" in found:
            self.fields.add(self._list, found["value"])
        elif tag == "input" and (self._inside or found.get("form") == "editor"):
            if found.get("type") not in ("checkbox", "radio") or "checked" in found:
                self.fields.add(found["name"], found.get("value", "on" * ("checked" in found)))
        elif tag in ("a", "button"):
            self.controls[found.get("id") or f"{found.get('name')}={found.get('value')}"] = found

    def handle_endtag(self, tag):
        self._inside &= tag != "form"

    def press(self, client, name, typed=None):
        """The address that a link or a button leads to."""
        control = self.controls[name]
        if "href" in control:
            return control["href"].partition("#")[0]
        sent = self.fields.copy()
        for field, value in ((typed or {}) | {"csrf_token": self.token}).items():
            sent[field] = value
        sent[control.get("name", "")] = control.get("value", "")
        answer = client.post(control.get("formaction", self.action), data=sent)
        assert answer.status_code == 303
        return answer.location.partition("#")[0]

    def find(self, pattern):
        return found[0] if (found := re.search(pattern, self.text)) else None


class Workbench:
    """Every page of the workbench, as its tabs show them from one URL."""

    def __init__(self, client, url):
        tabs = tabs_of(finished(client, url).text)
        self.screens = {name: Screen(finished(client, tab)) for name, tab in tabs.items()}
        self.fields = {k: v for screen in self.screens.values() for k, v in screen.fields.items()}

    def press(self, client, name, typed):
        screen = next(screen for screen in self.screens.values() if name in screen.controls)
        return screen.press(client, name, typed)

    @property
    def parts(self):
        """What each action may change, and no other may."""
        _, _, samples, steps, compare, download = self.screens.values()
        return {
            "facts": [pair for pair in self.fields.items() if pair[0].startswith("fact")],
            "question": [self.fields[name] for name in ("who", "what", "k")],
            "law": self.fields["law"],
            "samples": samples.find(r"Sample \d+"),
            "deal": samples.controls["deal-again"]["value"],
            "walk": (
                steps.find(r"Step \d+ of"),
                re.findall(r"&(?:walk|seed)=\w+", steps.controls["step-again"]["href"]),
            ),
            "race": compare.find("Worlds drawn"),
            "order": [self.fields[name] for name in ("method", "count", "file-seed")],
            "file": download.find(r"Download worlds\S+ Worlds: \d+. Seed: \d+"),
        }


def actions(luck):
    """The control, what is typed first, and the parts of the screen that this may change."""
    some = lambda *options: str(luck.choice(options))  # noqa: E731
    fact = {f"fact-{some(1, 2)}-{some(1, 2)}": some("1+", "0-2", "")}
    question = {"who": some(1, 2, 3), "what": some(1, 2, 3), "k": some(1, 2, 3)}
    order = {"count": some(5, 20), "file-seed": some("", 7), "method": some("shuffle", "uniform")}
    return [
        ("None=None", fact, {"facts", "race", "file"}),
        ("ask-button", question, {"question"}),
        ("ask-button", {"law": some("shuffle", "uniform")}, {"law"}),
        (f"cell={luck.randrange(9)}", {}, {"question"}),
        ("more-worlds", {}, {"samples"}),
        ("deal-again", {}, {"deal"}),
        (some("step-next", "step-last", "step-again"), {}, {"walk"}),
        (some("walk-dealing", "walk-greedy"), {}, {"walk"}),
        ("run-comparison", {}, {"race"}),
        (some("export-csv", "export-json"), order, {"order", "file"}),
    ]


@pytest.mark.parametrize("seed", range(2))
def test_after_any_actions_a_stranger_sees_the_same_and_nothing_else_has_changed(app, client, seed):
    luck, stranger = random.Random(seed), app.test_client()
    screen = Workbench(client, f"/labs/worlds?{NAMED}")
    sequence = actions(luck) + actions(luck)[:-2]
    luck.shuffle(sequence)
    for control, typed, may_change in sequence:
        address, before = screen.press(client, control, typed), screen.parts
        screen, shared = Workbench(client, address), Screen(stranger.get(address))
        own = screen.screens[re.search(r"/worlds/(\w+)", address)[1]]
        assert (shared.fields, shared.text) == (own.fields, own.text)
        assert {part for part, was in before.items() if screen.parts[part] != was} <= may_change
        assert all(screen.fields[name] == value for name, value in typed.items())
        assert screen.parts["race"] or control != "run-comparison"
        assert screen.parts["file"] or not control.startswith("export")


def test_the_question_outlasts_a_faulty_grid_and_follows_its_hand(client):
    screen = Screen(
        client.get(f"/labs/worlds?{NAMED}&fact-2-1=1%2B&with-facts=1&who=3&what=2&k=3&step=2")
    )
    screen = Screen(client.get(screen.press(client, "drop-hand=0")))
    assert "The totals differ" in screen.text
    screen.fields.setlist("size", ["6", "6"])
    screen = Workbench(client, screen.press(client, "None=None"))
    assert (screen.parts["question"], screen.parts["walk"][0]) == (["2", "2", "3"], "Step 2 of")
    assert "with-facts" in screen.fields


def test_a_file_obeys_a_fact_that_was_only_typed(client):
    screen = Screen(client.get(f"/labs/worlds/download?{NAMED}"))
    page = finished(client, screen.press(client, "export-json", {"fact-1-1": "0"}))
    worlds = client.get(re.search(r'href="([^"]+)" download', page.text)[1]).json["worlds"]
    assert len(worlds) == 1000 and not any(world[0][0] for world in worlds)


def largest_grid(name):
    """16 by 20, with names at their longest, a fact in every cell, and twelve cards."""
    luck = random.Random(0)
    fields = [(line, name(luck)) for line in ["hand"] * 16 + ["rank"] * 20]
    fields += [("size", int(n < 12)) for n in range(16)] + [
        ("total", int(n < 12)) for n in range(20)
    ]
    cells = [(hand, rank) for hand in range(1, 17) for rank in range(1, 21)]
    return fields + [(f"fact-{i}-{j}", f"{luck.randint(1, 999)}以下") for i, j in cells]


def random_letters(luck):
    return "".join(luck.choices("abcdefghijklmnopqrstuvwxyz", k=40))


@pytest.mark.parametrize("name", [random_letters, lambda luck: "プレイヤーの手札" * 5])
def test_the_largest_grid_fits_the_headers_and_comes_back_whole(client, name):
    fields = largest_grid(name)
    body = MultiDict([*fields, ("csrf_token", csrf_token(client))])
    query = urlencode(fields)
    for answer in (
        client.post("/labs/worlds/edit?k=2", data=body),
        client.post("/labs/worlds/export?k=2", data=body),
        client.get(f"/labs/worlds/edit?{query}&k=2"),
        client.get(f"/labs/worlds?{query}&k=2"),
    ):
        assert len(str(answer.headers)) < NGINX_HEADERS - 200
        shown = Screen(client.get(answer.location)).fields
        assert "&k=2" in answer.location
        for field, values in MultiDict(fields).lists():
            assert shown.getlist(field) == list(map(str, values))


def test_a_grid_that_no_address_holds_is_refused_and_kept(client):
    fields = largest_grid(
        lambda luck: "".join(chr(luck.randint(0x4E00, 0x9F00)) for _ in range(40))
    )
    body = MultiDict([*fields, ("csrf_token", csrf_token(client))])
    page = client.post("/labs/worlds/edit", data=body)
    assert (page.status_code, len(str(page.headers)) < NGINX_HEADERS) == (413, True)
    assert "Shorten its names" in page.text and fields[0][1] in page.text


@pytest.mark.parametrize(
    "packed",
    [b"", b"junk", zlib.compress(b"size\t1\ntotal\t1")[:-3], zlib.compress(b"size\t1" * 10**5)],
    ids=["empty", "junk", "cut short", "too much"],
)
def test_a_damaged_grid_says_so(client, packed):
    page = client.get("/labs/worlds", query_string={"grid": urlsafe_b64encode(packed).decode()})
    assert (page.status_code, "may have been cut short" in page.text) == (400, True)
