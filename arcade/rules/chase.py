"""Runner and Chaser.

[0, 0] . . . .    row 0 is the Runner's goal
   . . . . . .
   C . . . . R    both start on the bottom row
"""

from dataclasses import dataclass, replace
from enum import Enum
from functools import cache
from typing import NamedTuple, Self

from arcade.rules.options import Choice, Number
from arcade.rules.protocol import CHANCE, Chances, Move, Rules, Seat, evenly, number_in

RUNNER, CHASER, STALEMATE = "runner", "chaser", "stalemate"
GOAL_ROW = 0
OFFERS = ("take 1", "take 2")

Square = tuple[int, int]


class Direction(Enum):
    North = (0, -1)
    East = (1, 0)
    South = (0, 1)
    West = (-1, 0)


STEERS = {direction.name.lower(): direction for direction in Direction}


class Stride(NamedTuple):
    direction: Direction
    distance: int

    def __str__(self) -> str:
        return f"{self.direction.name} {self.distance}"


def slide(square: Square, stride: Stride, size: int) -> Square:
    """Where a straight move ends. It stops at the wall."""
    (x, y), (dx, dy) = square, stride.direction.value
    return _inside(x + dx * stride.distance, size), _inside(y + dy * stride.distance, size)


def _inside(coordinate: int, size: int) -> int:
    return max(0, min(coordinate, size - 1))


def winner_after(mover: Seat, runner: Square, chaser: Square) -> Seat | None:
    """Only the side that has just moved can win, so a Runner that lands on the Chaser is safe."""
    won = runner[1] == GOAL_ROW if mover == RUNNER else runner == chaser
    return mover if won else None


def strides(max_move: int) -> dict[Move, Stride]:
    return {
        f"{word} {distance}": Stride(direction, distance)
        for word, direction in STEERS.items()
        for distance in range(1, max_move + 1)
    }


@cache
def _stride_throws(max_move: int) -> Chances:
    return evenly(strides(max_move))


class ChaseState(NamedTuple):
    runner: Square
    chaser: Square
    played: int = 0
    offers: tuple[Stride, ...] = ()  # in a duel, what the side to move has thrown so far
    last: Stride | None = None
    winner: Seat | None = None


def side_to_move(played: int) -> Seat:
    return CHASER if played % 2 else RUNNER


def square_of(state: ChaseState, side: Seat) -> Square:
    return state.runner if side == RUNNER else state.chaser


@dataclass(frozen=True)
class Chase(Rules[ChaseState]):
    """In the classic game a throw is the move. In a duel, throws are offers and a side picks one."""

    play: str | None = None
    level: str = "normal"
    size: int = 10
    max_move: int = 3
    turns: int = 100

    name = "chase"
    options = (
        Choice(
            "play",
            {None: "Watch", RUNNER: "Runner", CHASER: "Chaser", "both": "Two players"},
            "duel as one side or as both, instead of watching",
        ),
        Choice("level", {"easy": "Easy", "normal": "Normal", "perfect": "Perfect"}, "how well the computer duels"),
        Number("size", 4, 16, "squares on each side of the board"),
        Number("max_move", 1, 9, "the longest move"),
        Number("turns", 2, 200, "turns until a stalemate"),
    )

    def mode(self) -> str:
        if self.play is None:
            return self.name
        return f"duel {self.play} {self.level}" if self.has_computer() else "duel"

    def has_computer(self) -> bool:
        return len(self.humans()) == 1

    def humans(self) -> tuple[Seat, ...]:
        return tuple(side for side in (RUNNER, CHASER) if self.play in (side, "both"))

    def start(self) -> ChaseState:
        edge = self.size - 1
        return ChaseState(runner=(edge, edge), chaser=(0, edge))

    def turn(self, state: ChaseState) -> Seat | None:
        if self.outcome(state):
            return None
        return side_to_move(state.played) if len(state.offers) >= len(OFFERS) else CHANCE

    def offered(self, state: ChaseState) -> dict[Move, Stride]:
        """The stride that each choice stands for."""
        moves = OFFERS if side_to_move(state.played) == RUNNER else tuple(STEERS)
        return dict(zip(moves, state.offers, strict=True))

    def choices(self, state: ChaseState) -> tuple[Move, ...]:
        return tuple(self.offered(state))

    def chances(self, state: ChaseState) -> Chances:
        if self.play and side_to_move(state.played) == CHASER:
            return evenly(f"distance {distance}" for distance in range(1, self.max_move + 1))
        return _stride_throws(self.max_move)

    def stream(self, state: ChaseState) -> str:
        return side_to_move(state.played)

    def mid_turn(self, state: ChaseState) -> bool:
        return bool(state.offers)

    def after(self, state: ChaseState, move: Move) -> ChaseState:
        if self.turn(state) != CHANCE:
            return self._moved(state, self.offered(state)[move])
        word, distance = move.split()[0], number_in(move)
        if word == "distance":
            return state._replace(offers=tuple(Stride(direction, distance) for direction in Direction))
        stride = Stride(STEERS[word], distance)
        return state._replace(offers=(*state.offers, stride)) if self.play else self._moved(state, stride)

    def landing(self, state: ChaseState, stride: Stride) -> Square:
        return slide(square_of(state, side_to_move(state.played)), stride, self.size)

    def _moved(self, state: ChaseState, stride: Stride) -> ChaseState:
        mover, landing = side_to_move(state.played), self.landing(state, stride)
        runner, chaser = (landing, state.chaser) if mover == RUNNER else (state.runner, landing)
        return ChaseState(runner, chaser, state.played + 1, last=stride, winner=winner_after(mover, runner, chaser))

    def outcome(self, state: ChaseState) -> str | None:
        return state.winner or (STALEMATE if state.played == self.turns else None)

    def plays_perfectly(self) -> bool:
        return self.has_computer() and self.level == "perfect"

    def with_best_play(self) -> Self:
        return replace(self, play=self.play and "both", level="perfect")

    def computer_choices(self, view: ChaseState) -> tuple[Move, ...]:
        if self.level == "easy":
            return self.choices(view)
        gaps = {move: self._gap_to_goal(view, stride) for move, stride in self.offered(view).items()}
        return tuple(move for move, gap in gaps.items() if gap == min(gaps.values()))

    def _gap_to_goal(self, view: ChaseState, stride: Stride) -> int:
        x, y = self.landing(view, stride)
        if side_to_move(view.played) == RUNNER:
            return y
        return abs(x - view.runner[0]) + abs(y - view.runner[1])
