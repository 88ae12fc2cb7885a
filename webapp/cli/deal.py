"""The `inkmatch deal` command, which deals boards and prints a best matching of each."""

import json

import click

from webapp.game.board import Board
from webapp.game.deal import DEFAULT_SIZE
from webapp.game.scoring import shared_slots
from webapp.rosters import service as rosters
from webapp.settings import Settings
from webapp.startup import open_site


@click.command()
@click.option("--roster", metavar="KEY", help="[default: the default roster, at first splatoon2]")
@click.option("--cards", default=DEFAULT_SIZE, show_default=True, help="Even, from 6 to 24.")
@click.option("--seed", type=int, help="The same seed deals the same boards.")
@click.option("--count", type=click.IntRange(min=1), default=1, show_default=True)
@click.option("--json", "as_json", is_flag=True, help="One JSON object a line.")
def deal(roster: str | None, cards: int, seed: int | None, count: int, as_json: bool) -> None:
    """Deal boards and show a best matching of each."""
    site = open_site(Settings.from_environment())
    for board in rosters.deal_boards(site, roster, cards, count, seed):
        click.echo(_as_json(board) if as_json else _as_text(board))


def _as_json(board: Board) -> str:
    return json.dumps(
        {
            "cards": [card.weapon.key for card in board.cards],
            "target": board.target,
            "best_clear": board.best_clear,
            "pairs": board.pairs,
        }
    )


def _as_text(board: Board) -> str:
    lines = [f"Target {board.target}, best clear {board.best_clear}"]
    for position, card in enumerate(board.cards):
        kit = " / ".join(part.name for part in card.parts.values())
        lines.append(f"{position:4}  {card.weapon.name:30}  {kit}")
    lines.append("A best matching:")
    for a, b in board.pairs:
        shared = ", ".join(shared_slots(board.cards[a], board.cards[b]))
        lines.append(f"{a:4} + {b:<2}  {board.weights[a][b]:4} points  {shared}")
    return "\n".join(lines) + "\n"
