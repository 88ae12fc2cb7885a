import json

from tests.support.rosters import seed_graph
from tests.support.server import run_command


def test_deal_seeds_a_new_home_and_repeats_with_a_seed(tmp_path):
    arguments = "deal", "--roster", "splatoon3", "--cards", 8, "--seed", 5, "--count", 3
    lines = run_command(tmp_path, *arguments, "--json").stdout.splitlines()
    graph, text = seed_graph("splatoon3"), run_command(tmp_path, *arguments).stdout
    assert len(set(lines)) == 3
    for board in map(json.loads, lines):
        cards = [graph.roster.cards[key] for key in board["cards"]]
        assert board["target"] == sum(graph.weights(cards)[a][b] for a, b in board["pairs"])
        assert f"Target {board['target']}, best clear {board['best_clear']}" in text
        assert len(cards) == 8


def test_a_refusal_is_one_line_and_a_failing_status(home):
    result = run_command(home, "deal", "--cards", 7)
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr == "Error: A board has an even number of cards from 6 to 24, not 7.\n"
