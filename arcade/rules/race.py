"""The Tortoise and the Hare.

Two of the classic exercise's five functions are here: `move_tortoise` and `move_hare`.
The three that produce words are in `arcade.games.race.words`.
"""

from dataclasses import dataclass
from typing import NamedTuple

from arcade.rules.options import Choice, Number
from arcade.rules.protocol import CHANCE, Chances, Move, Rules, Seat, evenly, number_in

TORTOISE, HARE, TIE = "tortoise", "hare", "tie"
KEEP, AGAIN = "keep", "again"
START = 1
CARROTS = 2
FACES = range(1, 11)


class Gait(NamedTuple):
    name: str
    squares: int


def _by_face(*rows: tuple[int, int, Gait]) -> dict[int, Gait]:
    return {face: gait for first, last, gait in rows for face in range(first, last + 1)}


TORTOISE_GAITS = _by_face(
    (1, 5, Gait("fast plod", +3)),
    (6, 7, Gait("slip", -6)),
    (8, 10, Gait("slow plod", +1)),
)
HARE_GAITS = _by_face(
    (1, 2, Gait("sleep", 0)),
    (3, 4, Gait("big hop", +9)),
    (5, 5, Gait("big slip", -12)),
    (6, 8, Gait("small hop", +1)),
    (9, 10, Gait("small slip", -2)),
)
THROWS = {animal: evenly(f"{animal} {face}" for face in FACES) for animal in (TORTOISE, HARE)}


def move_tortoise(position: int, die: int, length: int) -> int:
    return _on_course(position + TORTOISE_GAITS[die].squares, length)


def move_hare(position: int, die: int, length: int) -> int:
    return _on_course(position + HARE_GAITS[die].squares, length)


def _on_course(position: int, length: int) -> int:
    return max(START, min(position, length))


class RaceState(NamedTuple):
    tortoise: int = START
    hare: int = START
    ticks: int = 0
    carrots: int = 0
    throw: int | None = None  # the tortoise's die, while it waits for the hare's
    deciding: bool = False  # the rider may still throw again
    last_dice: tuple[int, int] | None = None  # the tortoise's and the hare's in the latest tick


@dataclass(frozen=True)
class Race(Rules[RaceState]):
    """A tick is the tortoise's throw, the rider's say if any, then the hare's throw, which moves both."""

    ride: bool = False
    length: int = 70

    name = "race"
    options = (
        Choice("ride", {False: "Watch", True: "Ride"}, "ride the tortoise with two carrots, instead of watching"),
        Number("length", 10, 200, "squares on the course"),
    )

    def mode(self) -> str:
        return "ride" if self.ride else self.name

    def humans(self) -> tuple[Seat, ...]:
        return (TORTOISE,) if self.ride else ()

    def start(self) -> RaceState:
        return RaceState(carrots=CARROTS if self.ride else 0)

    def turn(self, state: RaceState) -> Seat | None:
        if self.outcome(state):
            return None
        return TORTOISE if state.deciding else CHANCE

    def choices(self, state: RaceState) -> tuple[Move, ...]:
        return KEEP, AGAIN

    def chances(self, state: RaceState) -> Chances:
        return THROWS[self.stream(state)]

    def stream(self, state: RaceState) -> str:
        return TORTOISE if state.throw is None else HARE

    def mid_turn(self, state: RaceState) -> bool:
        return state.throw is not None

    def after(self, state: RaceState, move: Move) -> RaceState:
        if move == KEEP:
            return state._replace(deciding=False)
        if move == AGAIN:
            return state._replace(deciding=False, throw=None, carrots=state.carrots - 1)
        die = number_in(move)
        if state.throw is None:
            return state._replace(throw=die, deciding=state.carrots > 0)
        return RaceState(
            tortoise=move_tortoise(state.tortoise, state.throw, self.length),
            hare=move_hare(state.hare, die, self.length),
            ticks=state.ticks + 1,
            carrots=state.carrots,
            last_dice=(state.throw, die),
        )

    def outcome(self, state: RaceState) -> str | None:
        if state.tortoise == self.length:
            return TIE if state.hare == self.length else TORTOISE
        return HARE if state.hare == self.length else None
