"""Splits a result into par, luck and mistakes.

A game's expected result starts at par and ends at the result. Each change on the way is made either by a
choice of the player's (a mistake) or by something else (luck), so the three parts add up to the whole.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from arcade.analysis.coach import TOLERANCE, AnyCoach, WinCoach, best_of
from arcade.engine.match import AnyBeat
from arcade.rules.protocol import AnyRules, Move, Seat

YEARS, CHANCE_OF_WINNING = "years", "chance of winning"


class Decision(NamedTuple):
    number: int  # among the choices that people made, from 1
    seat: Seat
    view: Any
    move: Move
    best: Move
    cost: float  # to whoever chose: years added, or chance of winning lost
    chance_given_up: float  # of finding life; any at all makes the flight a gamble

    def is_mistake(self) -> bool:
        return bool(self.cost or self.chance_given_up)


class Review(NamedTuple):
    unit: str
    side: Seat  # whose years or chance it is
    par: float
    luck: float
    mistakes: float
    result: float
    gifts: float  # the part of the luck that the computer's mistakes gave
    decisions: tuple[Decision, ...]

    def costliest(self) -> list[Decision]:
        mistakes = (decision for decision in self.decisions if decision.is_mistake())
        return sorted(mistakes, key=lambda decision: (decision.chance_given_up, decision.cost), reverse=True)

    def has_gamble(self) -> bool:
        return any(decision.chance_given_up for decision in self.decisions)


def _on_grid(value: float) -> float:
    """Multiples of 2**-40 add up with no rounding at all, up to 8,192."""
    return round(value * 2**40) / 2**40


def review(game: AnyRules, coach: AnyCoach, beats: Sequence[AnyBeat]) -> Review:
    sides = coach.sides if isinstance(coach, WinCoach) else ()
    side = (game.humans() or sides)[0]

    def for_side(value: float, whose: Seat) -> float:
        return _on_grid(1 - value if sides and whose != side else value)

    first = sides[0] if sides else side
    expected = par = for_side(coach.par(), first)
    luck = mistakes = gifts = 0.0
    decisions: list[Decision] = []
    for view, move, _ in beats:
        if move is None or (seat := game.turn(view)) is None:
            continue
        worths = coach.worths(view)
        best = best_of(worths)
        ideal, chosen = (for_side(worths[m].chance if sides else worths[m].years, seat) for m in (best, move))
        slip = chosen - ideal if abs(chosen - ideal) > TOLERANCE else 0.0
        luck += ideal - expected
        expected = ideal + slip
        if seat not in game.humans():
            luck, gifts = luck + slip, gifts + slip
            continue
        mistakes += slip
        given_up = 0.0 if sides else round(worths[best].chance - worths[move].chance, 9)
        cost = abs(slip) if sides else slip
        decisions.append(Decision(len(decisions) + 1, seat, view, move, best, cost, given_up))
    result = for_side(coach.result(beats[-1].after), first)
    luck += result - expected
    unit = CHANCE_OF_WINNING if sides else YEARS
    return Review(unit, side, par, luck, mistakes, result, gifts, tuple(decisions))
