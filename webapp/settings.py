"""Settings, read from the environment. `docs/hosting.md` describes each one."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs

from webapp.core.errors import InputError
from webapp.core.spelling import read_whole


@dataclass(frozen=True)
class Settings:
    """A site's settings, read from environment variables.

    Each variable is named after its field: `home` comes from `INKMATCH_HOME`, for example.
    """

    home: Path
    database_url: str = field(default="", repr=False)
    secret_key: str = field(default="", repr=False)
    admin_password: str = field(default="", repr=False)
    trusted_proxies: int | None = None  # None is like 0, but a proxy that shows up is reported
    games_per_hour: int = 6000
    tournaments_per_hour: int = 200
    abandoned_days: int = 30
    log_requests: int = 0
    wait_seconds: int = 5

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> "Settings":
        """Build the settings from the `INKMATCH_*` variables in `environment`.

        Raise InputError, naming the variable, if a value is not valid.
        """

        def text(name: str) -> str:
            return environment.get(f"INKMATCH_{name.upper()}", "")

        def number(name: str, least: int, most: int = 10**9 - 1) -> int:
            given = text(name).strip() or str(getattr(cls, name))
            value = read_whole(given)
            if value is None or not least <= value <= most:
                raise InputError(
                    "%(name)s must be a whole number from %(least)s to %(most)s, not “%(given)s”.",
                    name=f"INKMATCH_{name.upper()}",
                    least=least,
                    most=most,
                    given=given,
                )
            return value

        home = text("home") or platformdirs.user_data_dir("inkmatch", appauthor=False)
        return cls(
            home=Path(home).expanduser().resolve(),
            database_url=text("database_url").strip(),
            secret_key=text("secret_key"),
            admin_password=text("admin_password"),
            trusted_proxies=number("trusted_proxies", 0)
            if text("trusted_proxies").strip()
            else None,
            games_per_hour=number("games_per_hour", 1),
            tournaments_per_hour=number("tournaments_per_hour", 1),
            abandoned_days=number("abandoned_days", 1),
            log_requests=number("log_requests", 0),
            wait_seconds=number("wait_seconds", 1, most=600),
        )
