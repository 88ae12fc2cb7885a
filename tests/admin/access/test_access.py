from dataclasses import replace

import pytest

from tests.support.admin import Form
from tests.support.pages import csrf_token
from webapp.admin.access import service as access
from webapp.app import create_app
from webapp.db.failures import BUSY, Unavailable
from webapp.startup import open_site

# A value for every variable in an admin address.
VALUES = {
    "key": "splatoon2",
    "weapon": "52-gal",
    "action": "retire",
    "slot": "sub",
    "part": "torpedo",
    "number": 1,
    "format": "csv",
    "upload_id": "0",
    "batch_id": "0",
    "name": "days",
    "token": "0",
}


def sign_in(client, password, path="/admin/sign-in"):
    return Form(client, client.get(path), "sign-in").send(password=password)


def is_in(client):
    return client.get("/admin").status_code == 200


@pytest.fixture
def fresh(settings, clock):
    """A site whose environment gives no password."""
    site = open_site(replace(settings, admin_password=""), clock)
    yield site
    site.database.close()


def test_every_admin_route_refuses_a_stranger_and_a_request_without_its_token(
    app, client, admin, workspace
):
    token, walked = csrf_token(client, "/admin/sign-in"), 0
    for rule in app.url_map.iter_rules():
        if not rule.rule.startswith("/admin"):
            continue
        path = rule.build({name: VALUES[name] for name in rule.arguments} | (rule.defaults or {}))[
            1
        ]
        if "GET" in rule.methods and rule.endpoint != "admin.access.sign_in":
            answer = client.get(path)
            assert answer.status_code == 403 or answer.location.startswith("/admin/sign-in"), path
            assert client.get(path, headers={"HX-Request": "true"}).status_code == 403, path
        for method in rule.methods - {"GET", "HEAD", "OPTIONS"}:
            answer = client.open(path, method=method, data={"csrf_token": token})
            assert answer.status_code == (303 if path == "/admin/sign-out" else 403), path
            refused = admin.client.open(path, method=method)
            assert (refused.status_code, "out of date" in refused.text) == (400, True), path
        walked += 1
    assert walked > 30
    assert (workspace().has_draft, workspace().head.number, is_in(admin.client)) == (False, 1, True)


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [("/admin/rosters/splatoon1", "/admin/rosters/splatoon1"), ("//example.org/admin/", "/admin/")],
)
def test_signing_in_leads_only_to_admin_pages(client, wanted, reached):
    assert sign_in(client, "open sesame", f"/admin/sign-in?next={wanted}").location == reached


@pytest.mark.database
def test_failed_sign_ins_are_throttled_across_servers_and_for_a_while(client, settings, clock):
    assert [sign_in(client, "wrong").status_code for _ in range(5)] == [403] * 5
    other = open_site(settings, clock)
    assert sign_in(create_app(other).test_client(), "open sesame").status_code == 429
    other.database.close()
    clock.time += access.ATTEMPT_SECONDS
    assert sign_in(client, "open sesame").status_code == 303


@pytest.mark.database
def test_there_is_no_default_password_and_the_set_up_link_works_once(fresh):
    client = create_app(fresh).test_client()
    guess = {"csrf_token": csrf_token(client), "password": ""}
    assert client.post("/admin/sign-in", data=guess).status_code == 403
    token = access.setup_token(fresh)
    assert not access.is_signed_in(fresh, token)
    form = Form(client, client.get(f"/admin/setup/{token}"), "password")
    assert "at least 8" in form.send(new="short", again="short").text
    assert "differ" in form.send(new="long enough", again="long enougg").text
    assert form.send(new="long enough", again="long enough").status_code == 303
    assert is_in(client)
    assert form.send(new="taken over", again="taken over").status_code == 403
    assert access.setup_token(fresh) is None


def test_a_new_password_is_hashed_and_signs_everyone_else_out(fresh):
    access.set_password(fresh, "first password")
    app = create_app(fresh)
    one, other = app.test_client(), app.test_client()
    for client in one, other:
        sign_in(client, "first password")
    form, typed = Form(one, one.get("/admin/password"), "password"), "second password"
    assert form.send(password="wrong", new=typed, again=typed).status_code == 403
    assert is_in(other)
    form.send(password="first password", new=typed, again=typed)
    assert (is_in(one), is_in(other)) == (True, False)
    assert not any(b" password" in file.read_bytes() for file in fresh.settings.home.iterdir())


def test_a_sign_in_ends_with_sign_out_with_time_and_with_a_new_setting(site, settings, clock):
    first, second = (access.sign_in(site, "open sesame", "") for _ in range(2))
    access.sign_out(site, first)
    assert [access.is_signed_in(site, token) for token in (first, second)] == [False, True]
    restarted = open_site(replace(settings, admin_password="another"), clock)
    assert not access.is_signed_in(restarted, second)
    restarted.database.close()
    clock.time += access.SIGNED_IN_SECONDS
    assert not access.is_signed_in(site, second)


@pytest.mark.parametrize("how", ["expiry", "another tab"])
@pytest.mark.parametrize(
    ("page", "origin", "typed"),
    [
        ("/new-weapon", "edit", {"name": 'Mop "<2>"', "sub": "Soap", "special": "Rinse"}),
        ("/settings", "rename", {"name": "Mine"}),
        ("/scores", "kind-1", {"points": "5"}),
    ],
)
def test_a_form_sent_after_sign_out_is_kept_and_applied_on_signing_in(
    admin, clock, workspace, how, page, origin, typed
):
    form = admin.form(page, origin)
    if how == "expiry":
        clock.time += access.SIGNED_IN_SECONDS
    else:
        admin.client.post("/admin/sign-out", data=form.values)
    held = form.send(**typed)
    wrong = admin.form(held, origin).send(resume_password="wrong guess")
    assert (held.status_code, wrong.status_code, workspace().has_draft) == (403, 403, False)
    assert "not the password" in wrong.text and "wrong guess" not in wrong.text
    again = admin.form(wrong, origin)
    assert again.values == form.values | typed | {"resume_password": ""}
    assert again.send(resume_password="open sesame").status_code == 303
    assert workspace().has_draft and is_in(admin.client)


def test_a_kept_form_gets_no_more_guesses_than_the_sign_in_page(admin, clock):
    form = admin.form("/settings", "rename")
    clock.time += access.SIGNED_IN_SECONDS
    assert [form.send(resume_password="wrong").status_code for _ in range(5)] == [403] * 5
    refused = form.send(name="Mine", resume_password="open sesame")
    assert (refused.status_code, admin.form(refused, "rename").values["name"]) == (429, "Mine")


def test_no_password_and_no_strangers_post_is_sent_back(admin, client, clock, monkeypatch):
    def busy(*_):
        raise Unavailable(BUSY)

    form = admin.form("/settings", "rename")
    clock.time += access.SIGNED_IN_SECONDS
    change = admin.client.post("/admin/password", data=form.values | {"new": "my secret"})
    stranger = client.post(form.action, data={"csrf_token": csrf_token(client), "a": "my secret"})
    monkeypatch.setattr(access, "sign_in", busy)
    outage = form.send(name="Mine", resume_password="my secret")
    assert [page.status_code for page in (change, stranger, outage)] == [403, 403, 503]
    assert not any("my secret" in page.text for page in (change, stranger, outage))
    assert admin.form(outage, "rename").values["name"] == "Mine"
