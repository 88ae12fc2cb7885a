"""Bonuses by rarity, which tell apart the pairs of one kind."""

from dataclasses import dataclass
from math import log2

from webapp.core.errors import N_
from webapp.game.graph import RosterGraph
from webapp.game.roster import Part, Slot

STRENGTHS = {5: N_("Gentle"), 10: N_("Usual"), 20: N_("Strong")}
USUAL_STRENGTH = 10  # as in the formula for a kind


@dataclass(frozen=True)
class Suggestion:
    slot: Slot
    part: Part
    carriers: int
    bonus: int

    @property
    def address(self) -> str:
        return f"{self.slot}:{self.part.key}"


def suggest_bonuses(graph: RosterGraph, strength: int) -> list[Suggestion]:
    """`strength` points for each halving from the commonest part of the slot; the rarest first.

    A part that fewer than two cards carry makes no pair, so its bonus is left alone.
    """
    suggestions = []
    for slot, parts in graph.roster.parts.items():
        carriers = {key: len(graph.groups.get((slot, key), ())) for key in parts}
        most = max(carriers.values(), default=0)
        suggestions += [
            Suggestion(slot, parts[key], count, round(strength * log2(most / count)))
            for key, count in sorted(carriers.items(), key=lambda item: item[1])
            if count > 1
        ]
    return suggestions
