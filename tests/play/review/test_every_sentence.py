"""Each sentence of a review is a claim. Each is read off the page and checked by brute force."""

import html
import random
import re
from itertools import islice, permutations

import pytest

from tests.support.brute_force import Moment, moments_of, most_points
from tests.support.finished_games import played_at_random, random_games, store_game, store_trap_game
from webapp.game.deal import deal
from webapp.game.rules import MODES
from webapp.rosters import service as rosters


def points(m, a, b):
    """Of two cards on the table, numbered as on the page."""
    assert {a - 1, b - 1} <= m.table
    return m.weights[a - 1][b - 1]


def own(m, a, b):
    return (a - 1, b - 1) == m.pair


def shown_on(m, card, number):
    turn = m.game.turns[number - 1]
    return number < m.number and card - 1 in (turn.first, turn.second)


def partner(m, first, card):
    m.partner = first - 1, card - 1
    return first - 1 == m.turn.first and card - 1 in m.seen and points(m, first, card)


def partner_scores(m, score, loss=None):
    a, b = m.partner
    if loss is None:
        return m.weights[a][b] == score > m.turn.points
    return m.weights[a][b] == score and m.loss_of(a, b) == loss and (loss < m.loss or not loss)


def right_to_take(m):
    return m.turn.taken and m.game.rules.optional and m.loss <= m.loss_of()


def left(m):
    return m.turn.points and not m.turn.taken


def no_answer_is_free(m):
    return m.game.rules.optional and m.turn.points and m.loss_of() and m.loss_of(*m.pair)


def gambled(m):
    return m.turn.taken and m.blind and m.safe and not m.game.rules.optional


def could_have_kept_everything(m):
    """Whether some other decision, on cards that had all been seen, loses nothing."""
    if m.game.rules.optional:
        return not m.unseen and not m.loss_of()
    partners = [b for b in m.table if m.weights[m.turn.first][b]]
    return not m.unseen and (m.safe or any(not m.loss_of(m.turn.first, b) for b in partners))


def best_together(m, a, b, c, d, total):
    four = {a - 1, b - 1, c - 1, d - 1}
    rest = most_points(m.weights, m.table - four, m.turns_left - 2)
    sums_hold = points(m, a, b) + points(m, c, d) == total == m.reach - m.score - rest
    return sums_hold and set(m.pair) < four


def splits_two(m):
    a, b = m.pair
    others = permutations(m.table - {a, b}, 2)
    return any(
        m.weights[a][c] and m.weights[b][d] and m.weights[a][c] + m.weights[b][d] > m.turn.points
        for c, d in others
    )


# "#" stands for a number, which is passed to the check after the moment.
TURN_CLAIMS = {
    "Pair! Player #": lambda m, n: m.turn.taken and m.turn.player == n - 1,
    "A miss Player #": lambda m, n: not m.turn.points and m.turn.player == n - 1,
    "A sound pair": lambda m: m.verdict == "sound",
    "A lucky pair": lambda m: m.verdict == "fluke" and len(m.table) > 2,
    "Bad luck −#": lambda m, n: (m.verdict, m.loss) == ("luck", n),
    "A gamble −#": lambda m, n: gambled(m) and m.loss == n,
    "A costly choice −#": lambda m, n: could_have_kept_everything(m) and m.loss == n,
    "A costly pair −#": lambda m, n: m.turn.taken and m.loss == n,
    "No turn to spare −#": lambda m, n: m.loss == n == min(m.loss_of(), m.loss_of(*m.pair)),
    "A costly miss −#": lambda m, n: not m.turn.points and m.loss == n,
    "Well left": lambda m: left(m) and m.loss_of(*m.pair) > m.loss == 0,
    "Left on the table": lambda m: left(m) and not m.loss,
    "Left on the table −#": lambda m, n: left(m) and m.loss == n > m.loss_of(*m.pair),
    "A look": lambda m: (m.verdict, m.loss) == ("look", 0),
    "Nothing new": lambda m: (m.verdict, m.loss) == ("slip", 0),
    "Cards # and # share no part.": lambda m, a, b: own(m, a, b) and not points(m, a, b),
    "Cards # and # pair for #.": lambda m, a, b, n: own(m, a, b) and points(m, a, b) == n,
    "Taking it was right, but a #-point pair was on the table.": lambda m, n: (
        right_to_take(m)
        and n > m.turn.points
        and any(m.weights[a][b] == n for a in m.table for b in m.table)
    ),
    "Taking it was right with so few turns left, but it split two pairs that add up to more.": (
        lambda m: right_to_take(m) and splits_two(m)
    ),
    "Leaving it was right: taking it would have cost #.": lambda m, n: (
        left(m) and m.loss_of(*m.pair) == n > m.loss
    ),
    "Taking it would have cost as much as leaving it.": lambda m: m.loss_of(*m.pair) == m.loss_of(),
    "They were the last two cards.": lambda m: m.table == set(m.pair),
    "The best pairs put card # with # and card # with #, for # together.": best_together,
    "No card was safe to turn, and card # had never been seen.": lambda m, n: (
        not m.safe and n - 1 in m.new
    ),
    "Card # was turned blind.": lambda m, n: m.blind and n - 1 == m.turn.second,
    "It was taken with # cards? still unseen.": lambda m, n: m.turn.taken and len(m.unseen) == n,
    "Every card had been seen, and other pairs add up to more.": lambda m: (
        not m.unseen and m.loss > m.loss_of()
    ),
    "The best pairs put card # with card #, for #.": lambda m, a, b, n: (
        points(m, a, b) == n and not m.loss_of(a - 1, b - 1) and {a - 1, b - 1} & set(m.pair)
    ),
    "Taking it would have cost #.": lambda m, n: left(m) and m.loss_of(*m.pair) == n,
    "Taking it would have cost nothing.": lambda m: left(m) and not m.loss_of(*m.pair),
    "Taking it would have saved #.": lambda m, n: left(m) and m.loss - m.loss_of(*m.pair) == n > 0,
    "Leaving it would have cost nothing.": lambda m: m.turn.taken and not m.loss_of(),
    "Leaving it would have cost only #.": lambda m, n: m.turn.taken and m.loss_of() == n < m.loss,
    "The turn showed # new cards?.": lambda m, n: len(m.new) == n,
    "Both had been seen before.": lambda m: not m.new,
    "It was the last turn.": lambda m: m.turns_left == 1,
    "There was no turn to spare.": lambda m: m.loss_of() > 0,
    "The best final score in reach fell from # to #.": lambda m, before, after: (
        (before, after) == (m.reach, m.reach - m.loss) and m.loss
    ),
    "It cost nothing: # stayed in reach.": lambda m, n: not m.loss and m.reach == n,
    "It cost nothing, and the game ended on #.": lambda m, n: (
        not m.loss and m.number == len(m.game.turns) and m.game.score == n
    ),
    "Card # was safe to turn: it had been seen, and shares no part with card #.": lambda m, a, b: (
        a - 1 in m.safe and b - 1 == m.turn.first
    ),
    "Card #, face up at the start, pairs with card #.": lambda m, card, first: (
        partner(m, first, card) and card - 1 in Moment(m.game, 1).seen
    ),
    "A partner for card # was seen at card #, on turn #.": lambda m, first, card, number: (
        partner(m, first, card) and shown_on(m, card, number)
    ),
    "That pair scores #.": partner_scores,
    "That pair scores #, and would have cost only #.": partner_scores,
    "That pair scores #, and would have cost nothing.": lambda m, n: partner_scores(m, n, 0),
    "Cards # and # score #, and would have cost nothing.": lambda m, a, b, n: (
        points(m, a, b) == n and not m.loss_of(a - 1, b - 1) and {a - 1, b - 1} <= m.seen
    ),
}

REASONS = {
    "Bad luck: no card was safe, and a blind flip paired.": lambda m: m.verdict == "luck",
    "A slip of memory: two cards already seen did not pair, with no turn to spare.": lambda m: (
        not m.new and not m.turn.points
    ),
    "A gamble: a blind flip paired, when a safe card was known.": gambled,
    "A choice: every card had been seen, and other pairs add up to more.": (
        could_have_kept_everything
    ),
    "A choice: a pair was left, with no turn to spare.": lambda m: (
        left(m) and not m.loss_of(*m.pair)
    ),
    "Turn: with no turn to spare, its two cards were not one of the best pairs.": no_answer_is_free,
    "Turn: its pair was taken before every card had been seen, and other pairs add up to more.": (
        lambda m: m.turn.taken and m.unseen
    ),
    "Turn: its cards did not pair, with no turn to spare.": lambda m: (
        not m.turn.points and m.loss_of()
    ),
}


def count(moments, verdict):
    return sum(moment.verdict == verdict for moment in moments)


def blames(moments, cause, number, loss, lost, reason):
    losses, worst = [moment.loss for moment in moments], moments[number - 1]
    sums_hold = worst.loss == loss == max(losses) and (lost or loss) == sum(losses)
    return sums_hold and REASONS[f"{cause.removesuffix(' on turn')}: {reason}"](worst)


GAME_CLAIMS = {
    "# points? short of the target": lambda ms, n: ms[0].reach - ms[0].game.score == n,
    "Not a point was lost": lambda ms: ms[0].reach == ms[0].game.score,
    "(.+ on turn|Turn) # cost #(?: of the # points lost| points?): (.+)": blames,
    "# pairs? (?:was|were) found by .+": lambda ms, n: sum(m.blind * m.turn.taken for m in ms) == n,
    "# pairs? (?:was|were) lucky: .+": lambda ms, n: count(ms, "fluke") == n,
    "These are the best pairs that this board has.": lambda ms: ms[0].reach == ms[0].game.score,
    "No pair was taken blind.": lambda ms: (
        not any(m.turn.taken and m.turn.second in m.new for m in ms)
    ),
    "# turns? took nothing and showed nothing new.": lambda ms, n: count(ms, "slip") == n,
    "A draw!": lambda ms: len(set(ms[0].game.scores)) == 1,
    "Player # wins!": lambda ms, n: ms[0].game.scores[n - 1] > ms[0].game.scores[2 - n],
    "Together the two sides took # of the # points that this board allows.": lambda ms, a, b: (
        (a, b) == (sum(ms[0].game.scores), ms[0].reach)
    ),
}


def words(page, pattern):
    markup = re.search(pattern, page, re.DOTALL)[1]
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", markup)).split())


def check(page, claims, subject):
    lesson = words(page, r'id="lesson"[^>]*>(.*?)</div>').replace("What was better ", "")
    for sentence in words(page, r'id="headline"[^>]*>(.*?)</h2>'), *re.split(r"(?<=\.) ", lesson):
        found = (re.fullmatch(claim.replace("#", r"(\d+)"), sentence) for claim in claims)
        claimed = [item for item in zip(found, claims.values(), strict=True) if item[0]]
        assert len(claimed) == 1, f"no check for: {sentence}"
        [(match, holds)] = claimed
        values = [int(value) if value and value.isdigit() else value for value in match.groups()]
        assert holds(subject, *values), sentence


def check_table(page, moment):
    places = re.findall(r'<li id="known-\d+".*?</li>', page, re.DOTALL)
    face_up = {position for position, place in enumerate(places) if "card-preview" in place}
    assert face_up == moment.table & (moment.seen | set(moment.pair))


def check_chart(page, game):
    table = words(page, r'id="course".*?<tbody>(.*?)</tbody>')
    turns, upper, lower = ([int(n) for n in table.split()[column::3]] for column in range(3))
    assert turns == list(range(len(game.turns) + 1))
    stages = [Moment(game, turn + 1) for turn in turns]
    if game.rules.players == 1:
        assert (upper, lower) == ([m.reach for m in stages], [m.score for m in stages])
        assert upper[-1] == game.score
    else:
        assert [a + b for a, b in zip(upper, lower, strict=True)] == [m.score for m in stages]
        assert (upper[-1], lower[-1]) == game.scores


def check_advice(page, moments):
    """The advice must not be the move that lost most, where that move was the player's doing."""
    if "only one partner" not in page:
        return
    m = max((m for m in moments if m.verdict != "luck"), key=lambda m: m.loss)
    for card in m.table:
        partners = [other for other in m.table if m.weights[card][other]]
        assert len(partners) != 1 or not m.loss_of(card, *partners)


def check_clear(page, game):
    def clears(number):
        table = Moment(game, number + 1).table
        edges = tuple(tuple(map(bool, row)) for row in game.board.weights)
        return 2 * most_points(edges, table, len(table)) == len(table)

    if said := re.search(r"After turn (\d+) the table could no longer be cleared", page):
        assert clears(int(said[1]) - 1) and not clears(int(said[1]))
        if "That turn cost nothing" in page:
            assert not Moment(game, int(said[1])).loss
    else:
        assert clears(len(game.turns))


@pytest.mark.parametrize("mode", MODES)
def test_every_sentence_table_and_chart_is_true_of_a_random_game(site, client, mode):
    head = rosters.choose(site)
    for game in random_games(mode, 8, graph=rosters.graph_of(site, head.revision_id)):
        address = f"/games/{store_game(site, game, head.key, head.revision_id)}/review"
        page, moments = client.get(address).text, moments_of(game)
        check(page, GAME_CLAIMS, moments)
        check_advice(page, moments)
        check_chart(page, game)
        check_clear(page, game)
        for moment in moments[-10:]:
            page = client.get(address, query_string={"turn": moment.number}).text
            check(page, TURN_CLAIMS, moment)
            check_table(page, moment)


def rare_kind(m):
    """What tells apart the turns whose words differ, most of which random games seldom have."""
    answers = (m.loss_of(), m.loss_of(*m.pair) if m.turn.points else 0)
    order = (answers[0] > answers[1]) - (answers[0] < answers[1])
    facts = m.turn.points, m.loss, m.unseen, m.blind, m.safe, len(m.table) == 2, *answers
    return m.turn.taken, order, *map(bool, facts)


@pytest.mark.parametrize("mode", ["classic", "tactics"])
def test_the_sentences_are_true_of_each_kind_of_turn_and_of_costliest_turn(site, client, mode):
    head, kinds = rosters.choose(site), set()
    for game in random_games(mode, 200, size=6, graph=rosters.graph_of(site, head.revision_id)):
        moments = moments_of(game)
        worst = max(moments, key=lambda m: m.loss)
        found = {("turn", rare_kind(m)): m for m in moments} | {("worst", rare_kind(worst)): None}
        if not (new := [m for kind, m in found.items() if kind not in kinds]):
            continue
        kinds.update(found)
        address = f"/games/{store_game(site, game, head.key, head.revision_id)}/review"
        check(client.get(address).text, GAME_CLAIMS, moments)
        for moment in filter(None, new):
            check(client.get(f"{address}?turn={moment.number}").text, TURN_CLAIMS, moment)
    assert len(kinds) > 20


def test_pairs_found_blind_in_tactics_are_counted(site, client):
    moves = [0, 2, "take", 1, 3, "take", 4, 5, "take"]
    page = client.get(f"/games/{store_trap_game(site, moves, 'tactics')}/review").text
    assert "2 pairs were found by blind flips." in page and "No pair was taken blind" not in page


@pytest.mark.parametrize("leaves_cards", [False, True])
def test_a_lone_partner_is_advised_only_where_it_loses_nothing(site, client, leaves_cards):
    head, rng = rosters.choose(site), random.Random(5)
    boards = (deal(rosters.graph_of(site, head.revision_id), 8, rng) for _ in range(2000))
    alike = (board for board in boards if (board.best_clear < board.target) == leaves_cards)
    games = (played_at_random(board, rng, "puzzle") for board in alike)
    advice = []
    for game in islice((game for game in games if game.score < game.board.target), 6):
        page = client.get(
            f"/games/{store_game(site, game, head.key, head.revision_id)}/review"
        ).text
        check_advice(page, moments_of(game))
        advice.append("only one partner" in page)
    assert len(advice) == 6 and any(advice) != leaves_cards
