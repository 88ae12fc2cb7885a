"""The signed cookie that names a player. It lasts as long as they keep coming."""

import time
from datetime import timedelta

from flask import Flask, Request, Response, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from itsdangerous import BadData

from webapp.web.i18n import LANGUAGE_COOKIE, LANGUAGES

COOKIE_LIFETIME = timedelta(days=400)  # the most that browsers allow
RENEWED_AFTER = timedelta(days=1)


def install(app: Flask, secret: str) -> None:
    app.config.update(
        SECRET_KEY=secret,
        SESSION_COOKIE_NAME="inkmatch",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=COOKIE_LIFETIME,
    )
    app.session_interface = _Sessions(app)


def remember_language(response: Response, code: str) -> None:
    response.set_cookie(
        LANGUAGE_COOKIE, code, COOKIE_LIFETIME, secure=request.is_secure, samesite="Lax"
    )


class _Session(SecureCookieSession):
    is_due = False  # for renewal


class _Sessions(SecureCookieSessionInterface):
    def __init__(self, app: Flask) -> None:
        serializer = self.get_signing_serializer(app)
        assert serializer
        self._serializer = serializer

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure

    def open_session(self, app: Flask, request: Request) -> _Session:
        """Flask would also refuse a cookie from the future, as a host with a faster clock signs."""
        if not (cookie := request.cookies.get(self.get_cookie_name(app))):
            return _Session()
        try:
            values, signed = self._serializer.loads(cookie, return_timestamp=True)
        except BadData:
            return _Session()
        age = time.time() - signed.timestamp()
        session = _Session(values if age <= COOKIE_LIFETIME.total_seconds() else None)
        session.is_due = bool(session) and age >= RENEWED_AFTER.total_seconds()
        return session

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        # A cookie on an answer that may be cached could be handed to someone else.
        if isinstance(session, _Session) and session.is_due and response.cache_control.no_store:
            session.modified = True
            code = request.cookies.get(LANGUAGE_COOKIE, "")
            being_set = {line.partition("=")[0] for line in response.headers.getlist("Set-Cookie")}
            if code in LANGUAGES and LANGUAGE_COOKIE not in being_set:
                remember_language(response, code)
        super().save_session(app, session, response)
