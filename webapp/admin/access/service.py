"""Controls access to the admin pages: setting the password, and signing in and out.

All admins share one password, and there is no default password.
"""

import hmac
import secrets
import unicodedata

from werkzeug.security import check_password_hash, generate_password_hash

from webapp.admin.access import store
from webapp.core.errors import InputError
from webapp.db.database import Connection
from webapp.site.errors import Forbidden
from webapp.site.installation import Site
from webapp.site.limits import service as limits

MIN_PASSWORD = 8
ATTEMPTS = 5
ATTEMPT_SECONDS = 600
SIGNED_IN_SECONDS = 7 * 86400
SETUP_SECONDS = 86400


def has_password(site: Site) -> bool:
    with site.database.read() as connection:
        return bool(_credential(site, connection))


def sign_in(site: Site, password: str, ip_address: str) -> str:
    """Check a typed admin password, and return a sign-in token for the browser's cookie.

    Raise `Forbidden` if the password is wrong. A wrong password counts towards the limit on
    sign-in attempts from `ip_address`.
    """
    credential = _verified(site, password, ip_address)
    with site.database.write() as connection:
        return _issue(site, connection, credential, SIGNED_IN_SECONDS)


def is_signed_in(site: Site, token: str) -> bool:
    with site.database.read() as connection:
        credential = _credential(site, connection)
        return bool(credential) and store.has_token(
            connection, _digest(token, credential), site.now()
        )


def sign_out(site: Site, token: str) -> None:
    with site.database.write() as connection:
        store.delete_token(connection, _digest(token, _credential(site, connection)))


def setup_token(site: Site) -> str | None:
    """Make and return the token for the link that sets the first admin password.

    Returns None if the site already has a password.
    """
    with site.database.write() as connection:
        if _credential(site, connection):
            return None
        return _issue(site, connection, "", SETUP_SECONDS)


def check_setup_token(site: Site, token: str) -> None:
    with site.database.read() as connection:
        _check_setup_token(site, connection, token)


def set_up(site: Site, token: str, password: str) -> str:
    """Set the site's first admin password, and return a token that signs the admin in.

    `token` is the secret from the set-up link. Raise `Forbidden` if that link is not valid or a
    password already exists.
    """
    check_setup_token(site, token)
    hashed = _hashed(site, password)
    with site.database.write() as connection:
        _check_setup_token(site, connection, token)
        store.set_password_hash(connection, hashed)
        return _issue(site, connection, hashed, SIGNED_IN_SECONDS)


def set_password(site: Site, password: str) -> None:
    """Store a new password for the admin pages, which signs out every admin."""
    hashed = _hashed(site, password)
    with site.database.write() as connection:
        store.set_password_hash(connection, hashed)


def change_password(site: Site, current: str, password: str, ip_address: str) -> str:
    _verified(site, current, ip_address)
    set_password(site, password)
    return sign_in(site, password, ip_address)


def check_changeable(site: Site) -> None:
    if site.settings.admin_password:
        raise InputError("The password comes from INKMATCH_ADMIN_PASSWORD. Change or unset that.")


def _verified(site: Site, password: str, ip_address: str) -> str:
    """Check a typed admin password, and raise `Forbidden` if it is wrong.

    Return the site's credential, which is needed to issue a sign-in token. The credential
    is the password from the environment if one is set there. Otherwise it is the password
    hash from the database.

    A wrong password counts towards the limit on sign-in attempts from `ip_address`.
    """
    # Counted before it is checked, so that guesses sent together are throttled too.
    with site.database.write() as connection:
        limits.spend(site, connection, "sign-in", ip_address, ATTEMPTS, ATTEMPT_SECONDS)
        credential = _credential(site, connection)
    if site.settings.admin_password:
        right = hmac.compare_digest(_digest("", _typed(password)), _digest("", _typed(credential)))
    else:
        right = bool(credential) and check_password_hash(credential, _typed(password))
    if not right:
        raise Forbidden("That is not the password.", field="password")
    with site.database.write() as connection:
        limits.forgive(site, connection, "sign-in", ip_address)
    return credential


def _credential(site: Site, connection: Connection) -> str:
    """Return what a typed password is checked against, or "" if no password is set.

    This is the password from the environment if there is one, and otherwise the stored hash.
    """
    return site.settings.admin_password or store.password_hash(connection) or ""


def _issue(site: Site, connection: Connection, credential: str, seconds: float) -> str:
    token = secrets.token_urlsafe(24)
    store.add_token(connection, _digest(token, credential), site.now(), seconds)
    return token


def _digest(token: str, credential: str) -> str:
    """Return the hash under which an admin's access token is stored.

    The hash also covers `credential`, which is the admin password or its stored hash, so that
    changing the password invalidates the token.
    """
    return hmac.digest(token.encode(), credential.encode(errors="replace"), "sha256").hex()


def _check_setup_token(site: Site, connection: Connection, token: str) -> None:
    valid = store.has_token(connection, _digest(token, ""), site.now())
    if _credential(site, connection) or not valid:
        raise Forbidden("This set-up link has been used or has expired.")


def _hashed(site: Site, password: str) -> str:
    check_changeable(site)
    if len(password) < MIN_PASSWORD:
        raise InputError(
            "A password needs at least %(length)s characters.", field="new", length=MIN_PASSWORD
        )
    return generate_password_hash(_typed(password))


def _typed(password: str) -> str:
    """Return `password` in Unicode's NFKC form, so that it matches however it was typed.

    For example, a Japanese keyboard may produce full-width letters and digits. These
    become their ASCII equivalents.
    """
    return unicodedata.normalize("NFKC", password).encode(errors="replace").decode()
