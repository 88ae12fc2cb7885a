"""The commands that save or recover a site's data: `backup`, `restore` and `start-anew`."""

import signal
import sys
from contextlib import closing
from pathlib import Path

import click

from webapp import startup
from webapp.settings import Settings
from webapp.site.backup import service
from webapp.site.installation import Site


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Back up the site's whole database, and its generated secret key, to FILE.

    The server may keep running.
    """
    _tidy_up_when_stopped()
    site = Site(Settings.from_environment())
    with closing(site.database):
        saved = service.back_up(site, file)
    click.echo(f"Backed up {site.database} to {file}. It holds {_described(saved.rows)}.")
    if saved.kept:
        warning = f"{file} seems to have been another site's backup, and is kept as {saved.kept}."
        click.echo(f"Warning: {warning} Is INKMATCH_HOME right?", err=True)
    if saved.lacks_secret:
        warning = f"{site.settings.home} has no secret, so the backup has none."
        click.echo(f"Warning: {warning} Players need it to find their games.", err=True)


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Replace all of the site's data with the backup in FILE.

    The old data is first saved to a separate file, whose name is printed.
    """
    _tidy_up_when_stopped()
    site = Site(Settings.from_environment())
    with closing(site.database):
        restored = service.restore(site, file)
    click.echo(f"Restored {file} into {site.database}. It holds {_described(restored.rows)}.")
    if restored.kept:
        click.echo(f"What it replaced is in {restored.kept}.")
    else:
        click.echo("There was no site there. If you meant to replace one, check INKMATCH_HOME.")
    if restored.secret_changed:
        click.echo("The backup's secret is back too. Restart any running server to use it.")
    _name_old_logs(restored.old_logs)


@click.command()
def start_anew() -> None:
    """Replace a lost database with an empty one, or a lost secret key with a new one.

    Use this to get the site running again without a backup. Nothing else is changed.
    """
    settings = Settings.from_environment()
    renewed = startup.start_anew(settings)
    if renewed.database:
        click.echo(f"Began an empty site in {Site(settings).database}.")
    if renewed.secret:
        click.echo(f"Made a new secret in {settings.home}. Every visitor is now a new player.")
    if not (renewed.database or renewed.secret):
        click.echo(f"Nothing is lost in {settings.home}, so nothing was changed.")
    _name_old_logs(renewed.old_logs)


def _name_old_logs(logs: list[Path]) -> None:
    for log in logs:
        click.echo(f"The removed database had left a log behind. It is kept as {log}.")


def _described(rows: dict[str, int]) -> str:
    counts = {thing: rows.get(f"{thing}s", 0) for thing in ("game", "tournament", "roster")}
    return ", ".join(f"{n:,} {thing}{'' if n == 1 else 's'}" for thing, n in counts.items())


def _tidy_up_when_stopped() -> None:
    """Turn SIGTERM and SIGHUP into SystemExit, so that scratch files are still removed."""
    for name in ("SIGTERM", "SIGHUP"):
        if (stop := getattr(signal, name, None)) and signal.getsignal(stop) == signal.SIG_DFL:
            signal.signal(stop, lambda number, _: sys.exit(128 + number))
