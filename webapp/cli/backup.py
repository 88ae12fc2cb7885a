"""`inkmatch backup` and `inkmatch restore`."""

from contextlib import closing
from pathlib import Path

import click

from webapp.settings import Settings
from webapp.site.backup import service
from webapp.site.installation import Site
from webapp.startup import open_site


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Copy everything to FILE. The server may keep running."""
    site = open_site(Settings.from_environment())
    with closing(site.database):
        service.back_up(site, file)
    click.echo(f"Backed up {site.database} to {file}.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Replace everything with the backup in FILE, keeping what it replaces."""
    site = Site(Settings.from_environment())
    with closing(site.database):
        restored = service.restore(site, file)
    click.echo(f"Restored {file}. What it replaced is in {restored.kept}.")
    if restored.secret_changed:
        click.echo("The backup's secret is back too. Restart any running server to use it.")
