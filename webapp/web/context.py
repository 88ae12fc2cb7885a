"""What views and templates need to know about the current request: site, visitor and page."""

from collections.abc import Callable
from urllib.parse import urljoin, urlsplit

from flask import Flask, current_app, g, request, session
from flask.typing import ResponseReturnValue

from webapp.core.errors import InputError
from webapp.db.database import Connection, WriteGuard, write_guard
from webapp.site.devices import service as devices
from webapp.site.devices.store import Device, load_device
from webapp.site.errors import Conflict
from webapp.site.installation import Site
from webapp.site.visitor import Visitor


def install(app: Flask) -> None:
    """Wrap every Flask view so that it is retried if it ran as the wrong player.

    The player that a browser belongs to changes when its user links devices, signs out or deletes
    their data, and this can happen during a request. The view is then run again as the new player,
    unless it has already written to the database.
    """
    dispatch = app.dispatch_request
    app.dispatch_request = lambda: _DeviceCheck().run(dispatch)  # type: ignore[method-assign]


def current_site() -> Site:
    site: Site = current_app.extensions["inkmatch"]
    return site


def current_visitor() -> Visitor:
    """Return who sent this request. A new visitor gets an id, which their cookie keeps."""
    player = current_device().player
    return Visitor(player, client_ip_address(), current_app.extensions["is_admin"])


def current_device() -> Device:
    """Return the `Device` that sent this request: the browser's id and its current player."""
    check: _DeviceCheck | None = g.get("device_check")
    return check.device() if check else _look_up_device()


def has_cookie() -> bool:
    """Say whether this browser's session cookie already identifies it as a player's device.

    Asking does not create an id or a cookie for a new visitor.
    """
    return "player" in session


def _device_in_cookie() -> Device:
    """Return this browser's `Device` (its id and its player) from the session cookie alone.

    The database is not consulted, so the player may be out of date.
    """
    # Despite its name, "player" is the browser's id, which never changes. "linked" is [player id,
    # version], and the version rises whenever the browser passes to a different player. Until the
    # browser is first linked, "linked" is absent and the browser's id is also the player's id.
    return Device(session["player"], *session.get("linked", [session["player"]]))


def _look_up_device() -> Device:
    """Return the current request's device, with the player that the database has for it.

    If the session cookie disagrees with the database, the cookie is updated. A browser with no
    cookie is given a new device id.
    """
    if not has_cookie():
        session["player"] = devices.new_id()
        session.permanent = True
        return _device_in_cookie()
    device = devices.look_up(current_site(), session["player"])
    if device != _device_in_cookie():
        session["linked"] = [device.player, device.version]
    return device


class _DeviceChanged(Exception):
    """Raised to stop a database write that might be made for the wrong player.

    That happens if the browser was linked to another device, or signed out, after the Flask view
    found out whose browser it is. The exception is caught, and the view is run again for the right
    player.
    """


class _DeviceCheck:
    """Runs a Flask view, and runs it again if it acted for the wrong player.

    The session cookie says which player a browser belongs to. Linking devices or signing out
    can change that player, so the cookie must be checked against the database:

    - For a GET, it is checked as soon as the view asks who the player is.
    - For a POST, the check is put off, which saves a database connection. If the view writes
      nothing, the cookie is checked after the view returns.
    - For any request, the player is also checked inside each write transaction.
    """

    def __init__(self) -> None:
        self._device: Device | None = None
        self._from_cookie = False
        self._has_written = False

    def device(self) -> Device:
        if self._device is None:
            self._from_cookie = request.method == "POST" and has_cookie()
            self._assume(_device_in_cookie() if self._from_cookie else _look_up_device())
        assert self._device
        return self._device

    def run(self, view: Callable[[], ResponseReturnValue]) -> ResponseReturnValue:
        """Call the Flask view and return its response, retrying if it ran as the wrong player.

        That happens when the browser's cookie is out of date, as after its device was linked to
        another player. The view is retried, as the right player, only if it has not yet written to
        the database.
        """
        g.device_check = self
        try:
            while True:
                try:
                    response = view()
                    if not (self._from_cookie and self._was_mistaken()):
                        return response
                except _DeviceChanged:
                    self._assume(_look_up_device())
                except InputError:  # "someone else's game", if a merge has just moved it
                    if not self._was_mistaken():
                        raise
                for _, upload in request.files.items(multi=True):
                    upload.seek(0)
        finally:
            write_guard.set(None)
            del g.device_check

    def _assume(self, device: Device) -> None:
        self._device = device
        write_guard.set(WriteGuard(self._check_before_write, lock=device.player))

    def _was_mistaken(self) -> bool:
        """Reload the visitor's `Device` from the database, and return whether it had changed.

        A `Device` says which player the browser belongs to. It changes when the browser is
        linked or signed out. The rest of the request uses the reloaded one.

        Return False without reloading if the request never asked who the player is, or if it
        has already written to the database.
        """
        if self._device is None or self._has_written:
            return False
        assumed = self._device
        self._assume(_look_up_device())
        return self._device != assumed

    def _check_before_write(self, connection: Connection) -> None:
        """Raise an error if a database write is about to be made for the wrong player.

        Compare the device that this request has been using with its record in the database.
        They differ if, for example, the browser has been linked or signed out.

        If they differ, raise `_DeviceChanged`, which makes the Flask view run again. But if the
        view has already written something, raise `Conflict`, because a second run would repeat
        that write.
        """
        assert self._device
        if load_device(connection, self._device.id) == self._device:
            self._has_written = True
        elif self._has_written:  # running the view again could do its first part twice
            raise Conflict("This browser was linked or signed out just now. Please try again.")
        else:
            raise _DeviceChanged


def client_ip_address() -> str:
    return request.remote_addr or ""


def is_htmx() -> bool:
    """Return whether this is an htmx request for part of a page.

    The request that htmx makes for the Back button does not count, since it needs a whole page.
    """
    headers = request.headers
    return "HX-Request" in headers and "HX-History-Restore-Request" not in headers


def own_page(url: str) -> str | None:
    """Return `url` made absolute if it is a page of this site, and otherwise None."""
    try:
        whole = urljoin(request.url, url)
    except ValueError:
        return None
    is_ours = url and whole.startswith(request.root_url) and whole.isprintable()
    is_page = is_ours and _is_page(urlsplit(whole).path.removeprefix(request.script_root))
    return whole if is_page else None


def page_behind_post() -> str | None:
    """Return the URL of the page whose form sent this POST, or None if this is not a POST.

    The URL comes from the Referer header. If that header is missing or does not name a page
    of this site, return `nearest_page()`. For a POST to "/a/b", that is the first of "/a/b",
    "/a" and "/" that accepts a GET.
    """
    if request.method != "POST":
        return None
    return own_page(request.referrer or "") or nearest_page()


def nearest_page() -> str:
    """Return the URL of the closest page that a browser can GET, starting from this request.

    That is the request's own URL if it accepts a GET. Otherwise segments are dropped from
    the end of its path until one does: "/a/b/c", then "/a/b", then "/a", and finally the
    home page.
    """
    path = request.path
    while path and not _is_page(path):
        path = path.rpartition("/")[0]
    return request.url if path == request.path else request.root_url + path.lstrip("/")


def _is_page(path: str) -> bool:
    return current_app.url_map.bind("").test(path, "GET")
