"""An admin who fills in the real forms, without a browser."""

import html
import re

from tests.support.pages import forms_in
from webapp.admin.access import service as access


class Form:
    """The form of a page whose hidden `origin` starts with this text, as the page filled it in."""

    def __init__(self, client, response, origin):
        self._client = client
        forms = forms_in(response.text)
        action, self.values = next(f for f in forms if f[1].get("origin", "").startswith(origin))
        self.action = action or response.request.full_path.rstrip("?")

    def send(self, **typed):
        return self._client.post(self.action, data=self.values | typed)


def ticks(admin, *keys):
    page = admin.get().text
    return [re.search(rf'name="ticked" value="({key}:[^"]+)"', page)[1] for key in keys]


def undo(admin, name, value, page=None):
    page = page or admin.get("/review")
    address = re.search(
        rf'formaction="([^"]+)" name="{name}" value="{re.escape(value)}"', page.text
    )
    form = admin.form(page, "undo")
    form.action = html.unescape(address[1])
    return form.send(**{name: value})


class Admin:
    def __init__(self, app, site, roster="splatoon2"):
        self.client, self.site, self.roster = app.test_client(), site, roster
        with self.client.session_transaction() as session:
            session["admin"] = access.sign_in(site, site.settings.admin_password, "")

    def get(self, path=""):
        path = path if path.startswith("/admin") else f"/admin/rosters/{self.roster}{path}"
        return self.client.get(path)

    def form(self, page, origin):
        return Form(self.client, self.get(page) if isinstance(page, str) else page, origin)

    def edit(self, weapon, **typed):
        return self.form(f"/weapons/{weapon}", "edit").send(**typed)

    def publish(self, **typed):
        return self.form("/review", "publish").send(**typed)

    def preview(self, text, query=""):
        location = self.form("/files", "upload").send(text=text).location
        return self.get(location + query)

    def import_text(self, text, query=""):
        return self.form(self.preview(text, query), "apply").send()
