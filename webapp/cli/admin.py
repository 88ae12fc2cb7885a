"""Commands for whoever maintains the data."""

import click

COMMANDS: list[click.Command] = []
