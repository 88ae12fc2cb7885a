"""The kit's fields, and the one way to answer a form."""

import io

import pytest
from flask import render_template_string

from tests.support.pages import csrf_token, forms_in
from webapp.core.errors import N_, InputError
from webapp.db.failures import BUSY, Unavailable
from webapp.site.errors import Conflict
from webapp.web.fields import Choice, Number, Seed, Text, Tick
from webapp.web.forms import Form, answer, go_to
from webapp.web.security import takes_password

JAPANESE = {"Accept-Language": "ja"}
BROWSER = {"Accept": "text/html,*/*;q=0.8"}
PAGE = """{% extends "shared/base.html" %}{% from "shared/fields.html" import field, problems %}
{% block content %}<form>{{ problems(form) }}{% for f in form %}{{ field(f) }}{% endfor %}</form>
{% endblock %}"""


class Order(Form):
    count = Number(N_("Cards"), range(1, 100_001), default=5)
    seed = Seed(default=1, hidden=True)
    size = Choice(N_("Roster"), (8, 12), default=12)
    who = Text(N_("Name"))
    again = Tick(N_("Deal"))


@pytest.fixture
def client(app):
    def submit(form):
        if refusal := {
            "field": InputError("This game is over.", field="who"),
            "form": Conflict("This game is over."),
            "outage": Unavailable(BUSY),
        }.get(form.who.data):
            raise refusal
        return go_to(f"/order?count={form.count.data}")

    @app.get("/order")
    def show():
        form = Order.from_query()
        return render_template_string(PAGE, form=form), form.status, {"Query": form.query()}

    @app.post("/order/send")
    def send():
        form = Order.posted()
        return answer(form, lambda: render_template_string(PAGE, form=form), lambda: submit(form))

    app.add_url_rule("/order/sign", "sign", takes_password(lambda: send()), methods=["POST"])
    return app.test_client()


def post(client, path="/order/send", headers=None, **typed):
    return client.post(path, data={"csrf_token": csrf_token(client), **typed}, headers=headers)


@pytest.mark.parametrize(
    ("typed", "read"), [("2,000", 2000), ("100,000", 100_000), (" ２０ ", 20), ("", 5), ("7.0", 7)]
)
def test_a_number_is_read_as_people_write_it(client, typed, read):
    assert post(client, count=typed).location == f"/order?count={read}"


@pytest.mark.parametrize("typed", ["1 0", "2,5", "1.000", "1e3", "1_0", "0", "100001", "9" * 5000])
def test_a_bad_number_is_refused_by_its_label_and_stays_typed(client, typed):
    page = post(client, count=typed, who="Ika")
    assert page.status_code == 400 and "“Cards” must be" in page.text
    assert forms_in(page.text)[0][1] == {"count": typed, "seed": "1", "who": "Ika"}
    assert "「カード」は" in post(client, headers=JAPANESE, count=typed).text


def test_a_file_in_place_of_text_counts_as_nothing_sent(client):
    assert post(client, count=(io.BytesIO(b"9"), "a.txt")).location == "/order?count=5"


def test_a_bad_value_in_an_address_falls_back_and_is_named(client):
    page = client.get("/order?seed=abc&size=8&count=5")
    assert page.status_code == 400 and page.headers["Query"] == "{'size': 8}"
    assert "“Seed” must be a whole number, not “abc”." in page.text
    assert "“Roster” must be one of 8, 12, not “9”." in client.get("/order?size=9").text


def test_a_refusal_stands_beside_its_field_or_above_the_form(client):
    beside, above = post(client, who="field"), post(client, who="form")
    assert beside.status_code == 400 and 'id="who-error"' in beside.text
    assert above.status_code == 409 and 'class="callout warning"' in above.text


def test_an_outage_is_nobodys_mistake_and_keeps_what_was_typed(client):
    page = post(client, who="outage", count="7")
    assert page.status_code == 503 and "field-error" not in page.text
    [(action, kept)] = forms_in(page.text)
    assert client.post(action, data=kept | {"who": ""}).location == "/order?count=7"
    assert "outage" not in post(client, "/order/sign", who="outage").text


def test_the_answer_to_a_post_leads_back_to_a_page(client):
    page = post(client, headers={"Referer": "http://localhost/order?size=8"}, count="x")
    assert 'data-address="http://localhost/order?size=8"' in page.text
    link = page.text.partition('class="language"')[2].split('"')[3]
    assert client.get(link).location == "http://localhost/order?size=8"
    assert 'data-address="http://localhost/order"' in post(client, count="x").text
    assert client.get("/order/send", headers=BROWSER).location == "http://localhost/order"
    assert client.get("/order/send").status_code == 405


@pytest.mark.parametrize("back", ["https://example.org/", "//example.org/", "/order/send", "//["])
def test_the_language_switch_stays_on_this_site(client, back):
    assert client.get("/language/ja", query_string={"back": back}).location == "/"
