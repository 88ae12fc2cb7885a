"""The signed cookie that holds a visitor's session, and the cookie that holds their language."""

import hmac
import time
from contextlib import suppress
from datetime import timedelta

from flask import Flask, Request, Response, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from itsdangerous import BadData

from webapp.web.i18n import LANGUAGE_COOKIE, LANGUAGES

COOKIE_LIFETIME = timedelta(days=400)  # the most that browsers allow
RENEWED_AFTER = timedelta(days=1)
# Earlier releases gave every site's cookie this name and the path "/". Browsers still hold those.
OLD_COOKIE = "inkmatch"


def install(app: Flask, secret: str) -> None:
    """Set up the app's session cookie, which is signed with `secret`.

    The cookie's name includes a hash of `secret`, so sites with different secrets do not
    overwrite each other's cookies. This matters because browsers share cookies among all
    the ports of a host.
    """
    # A new secret gives a new name, so the old cookies still work if the old secret is restored.
    suffix = hmac.digest(secret.encode(), b"cookie name", "sha256").hex()[:10]
    app.config.update(
        SECRET_KEY=secret,
        SESSION_COOKIE_NAME=f"inkmatch_{suffix}",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=COOKIE_LIFETIME,
    )
    app.session_interface = _Sessions(app)


def remember_language(response: Response, code: str) -> None:
    response.set_cookie(
        LANGUAGE_COOKIE,
        code,
        COOKIE_LIFETIME,
        path=_cookie_path(),
        secure=request.is_secure,
        samesite="Lax",
    )


def _cookie_path() -> str:
    """Return the path to set on cookies, which is the URL prefix that the site is served under.

    This keeps the site's cookies from being sent to other apps on the same host.
    """
    return request.script_root or "/"


class _Session(SecureCookieSession):
    needs_renewal = False


class _Sessions(SecureCookieSessionInterface):
    """A Flask session interface that keeps each visitor's session in a signed cookie.

    When a visitor returns, the cookie is sent again to extend its life. Unless the session
    has changed, that happens at most once a day.
    """

    def __init__(self, app: Flask) -> None:
        serializer = self.get_signing_serializer(app)
        assert serializer
        self._serializer = serializer

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure

    def get_cookie_path(self, app: Flask) -> str:
        return _cookie_path()

    def open_session(self, app: Flask, request: Request) -> _Session:
        """Return the session in the request's first valid session cookie, or else an empty one.

        A cookie is valid if this site signed it and it has not expired. Unlike Flask, this accepts
        a cookie whose timestamp is in the future, since the server that signed it may have a clock
        that runs ahead.
        """
        for name in self.get_cookie_name(app), OLD_COOKIE:
            for cookie in request.cookies.getlist(name):
                try:
                    values, signed = self._serializer.loads(cookie, return_timestamp=True)
                except BadData:
                    continue
                age = time.time() - signed.timestamp()
                if values and age <= COOKIE_LIFETIME.total_seconds():
                    session = _Session(values)
                    is_due = age >= RENEWED_AFTER.total_seconds()
                    session.needs_renewal = is_due or name == OLD_COOKIE
                    return session
        return _Session()

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        assert isinstance(session, _Session)
        # A cookie on a response that may be cached could be handed to someone else.
        if session.needs_renewal and response.cache_control.no_store:
            session.modified = True
            code = request.cookies.get(LANGUAGE_COOKIE, "")
            being_set = {line.partition("=")[0] for line in response.headers.getlist("Set-Cookie")}
            if code in LANGUAGES and LANGUAGE_COOKIE not in being_set:
                remember_language(response, code)
        super().save_session(app, session, response)
        # The old cookie stays, so that going back to the old release loses no player. It goes
        # where it would reach other apps, or would bring back a session that has been cleared.
        if session.modified and (request.script_root or not session):
            self._delete_old_cookie(response)

    def _delete_old_cookie(self, response: Response) -> None:
        """Delete the session cookie that earlier releases of Inkmatch set under a different name.

        It is deleted only if it has this site's signature, since another site on the same host may
        be using that name.
        """
        with suppress(BadData):
            self._serializer.loads(request.cookies.get(OLD_COOKIE, ""))
            response.delete_cookie(OLD_COOKIE)
