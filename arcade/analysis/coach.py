"""What a solved game can tell a player. A coach is only ever given views, so it knows no secret."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, ClassVar, Generic, NamedTuple

from arcade.rules.protocol import Move, Rules, Seat, State

# Differences below this are rounding noise, so such moves are equally good.
TOLERANCE = 1e-9

Progress = Callable[[float], None]


def no_progress(share_done: float) -> None:
    """For callers with nowhere to show progress."""


class Worth(NamedTuple):
    """What the mover can expect from a move, with best play afterwards."""

    chance: float  # of winning (a draw counts half), or of finding life
    years: float = 0.0


class Odds(NamedTuple):
    shares: dict[str, float]  # by outcome
    mean_length: float
    lengths: tuple[float, ...] = ()  # the share of games of each length, from 0
    route: tuple[int, ...] | None = None


class Sample(NamedTuple):
    """Simulated games, added up. Its size does not depend on how many there were."""

    outcomes: Counter[str]
    lengths: Counter[int]  # by whole ticks, turns or years
    total_length: float
    total_squares: float


class Coach(ABC, Generic[State]):
    game: Rules[State]
    length_unit: ClassVar[str]

    @abstractmethod
    def par(self) -> float:
        """The result to expect from the start, with best play."""

    @abstractmethod
    def result(self, view: State) -> float:
        """How a finished game came out, on the same scale as par."""

    @abstractmethod
    def worths(self, view: State) -> dict[Move, Worth]:
        """Every choice of the seat to move. Among equals, the most natural comes first."""

    @abstractmethod
    def reason(self, view: State) -> str:
        """Why the best move is best, in one short sentence."""

    @abstractmethod
    def odds(self, progress: Progress = no_progress) -> Odds: ...

    @abstractmethod
    def samples(self, games: int, seed: int) -> Iterator[Sample]:
        """Plays that many games with best play, a batch at a time."""

    def best_move(self, view: State) -> Move:
        return best_of(self.worths(view))


def best_of(worths: dict[Move, Worth]) -> Move:
    """The highest chance and, among equals, the fewest years."""
    top = max(worth.chance for worth in worths.values())
    years = {move: worth.years for move, worth in worths.items() if worth.chance > top - TOLERANCE}
    fewest = min(years.values())
    return next(move for move, expected in years.items() if expected < fewest + TOLERANCE)


class WinCoach(Coach[State]):
    """For a game of two sides. Par and result are the first side's, a draw counting half."""

    sides: ClassVar[tuple[Seat, Seat]]
    draw: ClassVar[str]

    @abstractmethod
    def chances(self, view: State) -> tuple[float, float]:
        """Each side's chance of winning. Where there are choices, each also has half of the draws."""

    def value(self, view: State) -> float:
        first, second = self.chances(view)
        return (1 + first - second) / 2

    def par(self) -> float:
        return self.value(self.game.start())

    def result(self, view: State) -> float:
        return self.payoff(self.game.outcome(view))

    def payoff(self, outcome: str | None) -> float:
        return 0.5 if outcome == self.draw else float(outcome == self.sides[0])

    def worths(self, view: State) -> dict[Move, Worth]:
        moves_first = self.game.turn(view) == self.sides[0]
        values = {move: self.value(self.game.after(view, move)) for move in self.game.choices(view)}
        return {move: Worth(value if moves_first else 1 - value) for move, value in values.items()}

    def reason(self, view: State) -> str:
        best, second, *_ = sorted((worth.chance for worth in self.worths(view).values()), reverse=True)
        if best - second < TOLERANCE:
            return f"It is one of the best here: a {best:.1%} chance of winning."
        digits = 1 if best - second >= 0.001 else 3
        return f"It wins {best:.{digits}%} of the time, and the next best {second:.{digits}%}."


AnyCoach = Coach[Any]
