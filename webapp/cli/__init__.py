"""The `inkmatch` command. `docs/commands.md` describes it."""

import io
import sys

import click

from webapp.cli import admin
from webapp.cli.backup import backup, restore, start_anew
from webapp.cli.deal import deal
from webapp.cli.serve import serve
from webapp.core.errors import WordedError


@click.group(
    invoke_without_command=True,
    commands=[serve, deal, backup, restore, start_anew, *admin.COMMANDS],
)
@click.version_option(package_name="inkmatch")
@click.pass_context
def inkmatch(context: click.Context) -> None:
    """A concentration game on Splatoon's weapons. Without a command, it serves the game."""
    if context.invoked_subcommand is None:
        context.invoke(serve)


def main() -> None:
    """Run the `inkmatch` command, printing an expected error as one line instead of a traceback.

    Expected errors are the project's own, such as for bad input, and those of the operating system.
    """
    if isinstance(sys.stdout, io.TextIOWrapper):  # not every console can show Japanese
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        inkmatch(prog_name="inkmatch")
    except WordedError as refusal:
        sys.exit(f"Error: {refusal}")
    except OSError as error:
        place = f": {error.filename}" if error.filename else ""
        sys.exit(f"Error: {error.strerror or error}{place}")
