"""The Tortoise and the Hare.

In each tick both animals throw a die and move, and the first to the last square wins. That is the classic race, and
the default. A stage can add a rider, who picks the tortoise's die and spends carrots to throw again; slides, which
carry an animal up or down; and a bite, which sends the hare back when the two land on one square.

Two of the classic exercise's five functions (see docs/rules.md) are here: `move_tortoise` and `move_hare`.
The three that produce words are in `arcade.games.race.words`.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from arcade.rules.protocol import CHANCE, Chances, Move, Rules, Seat, evenly, number_in

TORTOISE, HARE, TIE = "tortoise", "hare", "tie"
KEEP, AGAIN = "keep", "again"
START = 1
CLASSIC_LENGTH = 70
RIDE_CARROTS = 2  # how many the rider of a classic race starts with


class Gait(NamedTuple):
    """One face of a die: how far it moves an animal, and what that is called, if anything."""

    name: str
    squares: int


class Die(NamedTuple):
    """Equally likely faces, numbered from 1."""

    name: str
    faces: tuple[Gait, ...]

    def gait(self, face: int) -> Gait:
        """Returns what is on that face."""
        return self.faces[face - 1]

    def numbers(self) -> range:
        """Returns every face's number."""
        return range(1, len(self.faces) + 1)


TORTOISE_DIE = Die(
    "classic",
    5 * (Gait("fast plod", +3),)
    + 2 * (Gait("slip", -6),)
    + 3 * (Gait("slow plod", +1),),
)  # fmt: skip
HARE_DIE = Die(
    HARE,
    2 * (Gait("sleep", 0),)
    + 2 * (Gait("big hop", +9),)
    + 1 * (Gait("big slip", -12),)
    + 3 * (Gait("small hop", +1),)
    + 2 * (Gait("small slip", -2),),
)  # fmt: skip


class RaceState(NamedTuple):
    """Where the animals are, and how far the tick has got."""

    tortoise: int = START
    hare: int = START
    ticks: int = 0
    carrots: int = 0
    throw: int | None = None  # the tortoise's face, while it waits for the hare's
    deciding: bool = False  # the rider may still throw again
    last_dice: tuple[int, int] | None = None  # the tortoise's face and the hare's in the latest tick
    picking: bool = False  # the rider has yet to pick this tick's die
    die: int = 0  # the one picked last, as an index into the race's dice


@cache
def _throws(animal: str, faces: range) -> Chances:
    return evenly(f"{animal} {face}" for face in faces)


@dataclass(frozen=True)
class Race(Rules[RaceState]):
    """A course, and the dice that are thrown on it."""

    length: int = CLASSIC_LENGTH
    carrots: int = 0
    dice: tuple[Die, ...] = (TORTOISE_DIE,)
    hare_die: Die = HARE_DIE
    slides: tuple[tuple[int, int], ...] = ()  # from, to
    bite: int = 0  # how far a bite sends the hare back

    name = "race"
    seats = (TORTOISE, HARE)
    draw = TIE

    def __hash__(self) -> int:
        """Hashes only a few fields, because the screen and the solver look things up by the rules very often."""
        return hash((self.length, self.carrots, self.bite, self.slides))

    def move_tortoise(self, position: int, face: int, die: int = 0) -> int:
        """Returns where the tortoise ends up after throwing that face."""
        return self.landing(position, self.dice[die].gait(face))

    def move_hare(self, position: int, face: int) -> int:
        """Returns where the hare ends up after throwing that face, before any bite."""
        return self.landing(position, self.hare_die.gait(face))

    def step(self, position: int, gait: Gait) -> int:
        """Returns the square that a move reaches, held to the course, before any slide."""
        return max(START, min(position + gait.squares, self.length))

    def landing(self, position: int, gait: Gait) -> int:
        """Returns the square that a move ends on, after any slide.

        >>> Race(slides=((4, 2),)).landing(1, Gait("fast plod", +3))
        2
        """
        square = self.step(position, gait)
        return self.slide_ends.get(square, square)

    @cached_property
    def slide_ends(self) -> dict[int, int]:
        """Returns where each slide ends, by where it starts."""
        return dict(self.slides)

    def hare_after_bite(self, tortoise: int, hare: int) -> int:
        """Returns where the hare stands once both have landed. A bitten hare takes no slide."""
        is_bitten = tortoise == hare and hare != self.length
        return max(START, hare - self.bite) if is_bitten else hare

    def has_choices(self) -> bool:
        """Returns whether there is anything for a rider to decide."""
        return self.carrots > 0 or self._has_several_dice()

    def _has_several_dice(self) -> bool:
        return len(self.dice) > 1

    def start(self) -> RaceState:
        return RaceState(carrots=self.carrots, picking=self._has_several_dice())

    def turn(self, state: RaceState) -> Seat | None:
        if self.outcome(state):
            return None
        return TORTOISE if state.picking or state.deciding else CHANCE

    def choices(self, state: RaceState) -> tuple[Move, ...]:
        if state.picking:
            return tuple(f"die {die.name}" for die in self.dice)
        return KEEP, AGAIN

    def chances(self, state: RaceState) -> Chances:
        if state.throw is None:
            return _throws(TORTOISE, self.dice[state.die].numbers())
        return _throws(HARE, self.hare_die.numbers())

    def stream(self, state: RaceState) -> str:
        return TORTOISE if state.throw is None else HARE

    def mid_turn(self, state: RaceState) -> bool:
        return state.throw is not None

    def after(self, state: RaceState, move: Move) -> RaceState:
        # A tick's moves come in this order: a die, the tortoise's throw, keep or again, and the hare's throw.
        if state.picking:
            return state._replace(picking=False, die=self.choices(state).index(move))
        if move == KEEP:
            return state._replace(deciding=False)
        if move == AGAIN:
            return state._replace(deciding=False, throw=None, carrots=state.carrots - 1)
        if state.throw is None:
            return state._replace(throw=number_in(move), deciding=state.carrots > 0)
        return self._both_moved(state, state.throw, number_in(move))

    def _both_moved(self, state: RaceState, tortoise_face: int, hare_face: int) -> RaceState:
        tortoise = self.move_tortoise(state.tortoise, tortoise_face, state.die)
        hare = self.move_hare(state.hare, hare_face)
        return RaceState(
            tortoise=tortoise,
            hare=self.hare_after_bite(tortoise, hare),
            ticks=state.ticks + 1,
            carrots=state.carrots,
            last_dice=(tortoise_face, hare_face),
            picking=self._has_several_dice(),
            die=state.die,
        )

    def outcome(self, state: RaceState) -> str | None:
        if state.tortoise == self.length:
            return TIE if state.hare == self.length else TORTOISE
        return HARE if state.hare == self.length else None

    def landings(self, position: int, die: int) -> list[int]:
        """Returns where each face of one of the tortoise's dice would take it."""
        return [self.move_tortoise(position, face, die) for face in self.dice[die].numbers()]

    def obvious_move(self, view: RaceState) -> Move | None:
        """Returns KEEP if no other throw could be better. With slides or a bite, further is not always better."""
        if view.throw is None:
            return None
        landing = self.move_tortoise(view.tortoise, view.throw, view.die)
        others = set(self.landings(view.tortoise, view.die)) - {landing}
        further_is_better = not (self.slides or self.bite)
        is_furthest = all(other < landing for other in others)
        if not others or landing == self.length or (further_is_better and is_furthest):
            return KEEP
        return None

    def facts(self, view: RaceState) -> dict[str, object]:
        return {
            "tortoise": view.tortoise,
            "hare": view.hare,
            "ticks": view.ticks,
            "carrots": view.carrots,
            "throw": view.throw,
            "die": None if view.picking else self.dice[view.die].name,
        }
