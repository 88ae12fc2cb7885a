"""Plans and applies the moves that even out the numbers of players at poker tables.

1. `begin` chooses which tables lose or gain players.
2. The director says which seats paid the blinds at those tables.
3. `plan` works out who moves where. The director can change a move with `amend`.
4. `apply` moves the players.

A plan stays valid if a player busts at a table that it does not involve.
"""

import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from webapp.core.errors import InputError
from webapp.core.seating import Field, Move, outline, price, rebalance
from webapp.core.seating.sizes import outline_of
from webapp.desk.tournament import actions, checks
from webapp.desk.tournament.checks import AlreadyDone
from webapp.desk.tournament.state import Effect, MovePolicy, Seat, Slip, StepKind, Tournament

SOLVER_SECONDS = 1.0
NO_HAND_YET = 0  # as the big blind's seat, at a table that has only just opened

Blinds = tuple[int, int]  # the seats of the last small and big blind
Answers = Mapping[int, tuple[int | None, int | None]]


@dataclass(frozen=True)
class DraftPlan:
    """A plan for balancing poker tables that has not been applied yet.

    The three mappings are keyed by table number.

    - `sizes` is the final number of players at each table that changes.
    - `blinds` is the two seats that paid the small and big blind in the most recent hand.
    - `answers` is those seats as the director entered them, kept for refilling the form.
    - `slips` is the moves. It is empty until `plan` has worked them out.
    """

    sizes: Mapping[int, int]
    blinds: Mapping[int, Blinds] = field(default_factory=dict)
    slips: tuple[Slip, ...] = ()
    answers: Answers = field(default_factory=dict)

    @property
    def tables(self) -> list[int]:
        return sorted({*self.sizes, *(slip.to_table for slip in self.slips)})


def begin(tournament: Tournament, rng: random.Random) -> DraftPlan:
    """Start a balancing plan by choosing which tables close, lose players or gain players.

    The plan has no moves yet. Raise AlreadyDone if the tables are balanced.
    """
    if tournament.balanced:
        raise AlreadyDone("The tables are already balanced.")
    checks.locks(tournament, tournament.seats)
    chosen = outline(tournament.field(), tournament.policy, rng.getrandbits(128))
    return DraftPlan({number: chosen.sizes[number] for number in chosen.tables})


def questions(tournament: Tournament, draft: DraftPlan) -> dict[int, bool]:
    """Return the tables at which to ask the director which seats paid the blinds.

    `draft` is the balancing plan, which has no moves yet. The result maps each table's
    number to True if an answer is required, or False if it is optional.

    Answers are optional only when both of these hold:

    - The tournament follows the rules of the Tournament Directors Association (TDA).
    - Every player who moves comes from a table that closes. The TDA rules seat such players
      at random, wherever the blinds are.
    """
    if tournament.policy == MovePolicy.FAIR:
        return dict.fromkeys(draft.sizes, True)
    # For players seated at random, the blinds only show who must sit out a hand on arrival.
    staying = {number: size for number, size in draft.sizes.items() if size}
    giving = any(size < len(tournament.tables[number]) for number, size in staying.items())
    return dict.fromkeys(staying, giving)


def plan(
    tournament: Tournament, draft: DraftPlan, answers: Answers, rng: random.Random
) -> DraftPlan:
    """Work out which players move where to balance the tables, and return the completed plan.

    `draft` is the plan so far, which gives the final size of each table that changes. `answers`
    maps table numbers to the seats that, according to the director, posted the small and big blinds
    in the last hand.
    """
    blinds, by_lot = {}, {}
    for number, needed in questions(tournament, draft).items():
        small, big = answers.get(number, (None, None))
        if big == NO_HAND_YET:
            by_lot[number] = _blinds(
                tournament, number, None, _first_small(tournament, number, rng)
            )
        elif needed or small is not None or big is not None:
            blinds[number] = _blinds(tournament, number, small, big)
    concerned = _with_blinds(tournament, draft.sizes, blinds | by_lot)
    solved = rebalance(
        concerned,
        tournament.policy,
        rng.getrandbits(128),
        within=outline_of(concerned, draft.sizes),
        time_limit=SOLVER_SECONDS,
    )
    given = {number: answers[number] for number in blinds | by_lot}
    answered = DraftPlan(draft.sizes, blinds, answers=given)
    return _with_slips(tournament, answered, solved.moves, [move.reason for move in solved.moves])


def alternatives(
    tournament: Tournament, draft: DraftPlan, slip: Slip
) -> tuple[list[int], list[Seat]]:
    """Return the choices that the director has for changing one move of the plan `draft`.

    `slip` is the move. The result is two lists, which include its current player and seat:

    - The entry numbers of the players who could move instead. They sit at the same table,
      are allowed to be moved, and have no other move in the plan.
    - The free seats at the other tables, except tables that the plan closes.
    """
    others = [other for other in draft.slips if other != slip]
    moving = {other.entry for other in others}
    origin = tournament.players[slip.entry].table
    players = [
        entry
        for _, entry in sorted(tournament.tables[origin].items())
        if entry not in moving and not tournament.players[entry].locked
    ]
    seats = {*tournament.free_seats(), (slip.to_table, slip.to_seat)}
    return players, sorted(s for s in seats if s[0] != origin and draft.sizes.get(s[0]) != 0)


def amend(
    tournament: Tournament, draft: DraftPlan, mover: int, entry: int, seat: Seat
) -> DraftPlan:
    """Return a copy of the balancing plan `draft` with one move replaced.

    The move of player `mover` is dropped, and player `entry` moves to `seat` instead. Both
    arguments are entry numbers. To change only the destination, pass the same number twice.

    If another player was going to `seat`, they now go to the seat that `mover` was to take.
    Raise `InputError` if the new move is not allowed.
    """
    old = next((slip for slip in draft.slips if slip.entry == mover), None)
    if old is None:
        raise InputError("This plan does not move %(player)s.", player=tournament.label(mover))
    checks.movable(tournament, entry)
    players, seats = alternatives(tournament, draft, old)
    if entry not in players:
        raise InputError(
            "%(player)s cannot take this move: choose someone else from table %(table)s.",
            player=tournament.label(entry),
            table=old.from_table,
        )
    if checks.free(tournament, seat) not in seats:
        raise InputError("Choose a seat at another table that stays open.")
    if (entry, *seat) == (mover, old.to_table, old.to_seat):
        return draft

    def amended(slip: Slip) -> Slip:
        if slip == old:
            return slip._replace(entry=entry, to_table=seat[0], to_seat=seat[1], reason="director")
        if (slip.to_table, slip.to_seat) == seat:
            return slip._replace(to_table=old.to_table, to_seat=old.to_seat, reason="director")
        return slip

    return _worked_out(tournament, replace(draft, slips=tuple(map(amended, draft.slips))))


def sizes_after(tournament: Tournament, slips: Sequence[Slip]) -> dict[int, tuple[int, int]]:
    """Return {table number: (players before, players after)} for tables that the slips affect."""
    gains = Counter(slip.to_table for slip in slips)
    gains.subtract(tournament.players[slip.entry].table for slip in slips)
    sizes = {number: len(tournament.tables[number]) for number in sorted(gains)}
    return {number: (size, size + gains[number]) for number, size in sizes.items()}


def apply(tournament: Tournament, draft: DraftPlan) -> Effect:
    """Move the players as the balancing plan `draft` says.

    Return the changed tournament and the step to record in its history. Raise `InputError`
    if the plan has no moves yet.
    """
    if not draft.slips:
        raise InputError("Give the blinds first: there are no moves to apply yet.")
    after = actions.moved(tournament, draft.slips)
    # `buttons` holds where the dealer buttons start. Once blinds are paid, that is out of date.
    if draft.blinds:
        after = replace(after, buttons={})
    facts = {"moves": len(draft.slips), "broken": len(tournament.tables) - len(after.tables)}
    return Effect(after, StepKind.BALANCE, facts, draft.slips)


def survives(draft: DraftPlan, before: Tournament, after: Tournament) -> bool:
    """Return whether the balancing plan `draft` is still valid after the tournament changes.

    `before` is the tournament before the change, and `after` is the result. The plan is
    valid if all of these hold:

    - The tables still need balancing.
    - The number of seats per table is the same, and so is the rule for choosing who moves.
    - The plan's tables have the same players in the same seats.
    - None of those players has been locked or unlocked. A locked player may not be moved.
    """

    def sitting(tournament: Tournament, number: int) -> dict[int, tuple[int, bool]]:
        seats = tournament.tables.get(number, {})
        return {seat: (entry, tournament.players[entry].locked) for seat, entry in seats.items()}

    # Other tables are ignored. In a large tournament, busts there would cancel every plan.
    return (
        (before.seats, before.policy) == (after.seats, after.policy)
        and all(sitting(before, number) == sitting(after, number) for number in draft.tables)
        and not after.balanced
    )


def _blinds(tournament: Tournament, number: int, small: int | None, big: int | None) -> Blinds:
    """Validate the seats given for the blinds at poker table `number`, and return (small, big).

    `small` and `big` are the numbers of the seats that posted the small and the big blind in
    the last hand. If `small` is None, use the nearest occupied seat before the big blind.
    Raise `InputError` if `big` is None, or if the two seats are not valid blinds.
    """
    where = f"small-{number}"
    seats = range(1, tournament.seats + 1)
    if big is None:
        raise InputError(
            "Choose the big blind’s seat at table %(table)s.", table=number, field=where
        )
    if small is None:
        backwards = sorted((s for s in seats if s != big), key=lambda s: (big - s) % len(seats))
        small = next((s for s in backwards if s in tournament.tables[number]), backwards[0])
    try:
        tournament.field([number]).with_blinds(number, small, big)
    except InputError as error:
        error.field = where
        raise
    return small, big


def _first_small(tournament: Tournament, number: int, rng: random.Random) -> int:
    """Return the seat that posts the small blind in the first hand at the poker table `number`.

    It follows from the seat of the table's dealer button. If no button is recorded for the table,
    an occupied seat is picked at random.
    """
    seats, button = sorted(tournament.tables[number]), tournament.buttons.get(number)
    if button is None:
        return rng.choice(seats)
    return button if len(seats) == 2 else next((s for s in seats if s > button), seats[0])


def _with_blinds(
    tournament: Tournament, numbers: Iterable[int], blinds: Mapping[int, Blinds]
) -> Field:
    concerned = tournament.field(numbers)
    for number, (small, big) in blinds.items():
        concerned = concerned.with_blinds(number, small, big)
    return concerned


def _worked_out(tournament: Tournament, draft: DraftPlan) -> DraftPlan:
    """Return the balancing plan `draft` with the blind details on its slips recomputed.

    Call this after changing a move. Each slip says how many hands its player has until their
    big blind, and whether they must sit out on arrival. One changed move can alter these
    details for other players too, so every slip is recomputed.
    """
    routes = [(str(slip.entry), slip.to_table, slip.to_seat) for slip in draft.slips]
    concerned = _with_blinds(tournament, draft.tables, draft.blinds)
    try:
        moves = price(concerned, routes, single_big_blind=tournament.policy == MovePolicy.TDA).moves
    except InputError as error:
        # The seating library knows players by their entry numbers.
        named = error.values.keys() & {"player", "first", "second"}
        labels = {key: tournament.label(int(str(error.values[key]))) for key in named}
        raise InputError(error.template, field=None, **error.values | labels) from None
    return _with_slips(tournament, draft, moves, [slip.reason for slip in draft.slips])


def _with_slips(
    tournament: Tournament, draft: DraftPlan, moves: Sequence[Move], reasons: Sequence[str]
) -> DraftPlan:
    gains = Counter(move.to_table for move in moves)
    gains.subtract(move.from_table for move in moves)
    heads_up = {number for number in gains if len(tournament.tables[number]) + gains[number] == 2}
    slips = (
        _slip(move, reason, draft.blinds, move.to_table in heads_up)
        for move, reason in zip(moves, reasons, strict=True)
    )
    return replace(draft, slips=tuple(slips))


def _slip(move: Move, reason: str, blinds: Mapping[int, Blinds], heads_up: bool) -> Slip:
    known = move.to_table in blinds
    return Slip(
        int(move.player),
        move.from_table,
        move.from_seat,
        move.to_table,
        move.to_seat,
        reason,
        waits=move.waits if known else None,
        hands_before=move.before.b if move.from_table in blinds else None,
        hands_after=move.after.b if known else None,
        posts=("big" if heads_up else "single") if known and move.big_blind_stays else None,
    )
