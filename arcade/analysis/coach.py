"""What a solved game can tell a player. A coach is only ever given views, so it knows no secret."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import ClassVar, Generic, NamedTuple

from arcade.engine.game import Beat
from arcade.errors import TooSlowError
from arcade.rules.protocol import CHANCE, Move, Opaque, Rules, Scoring, Seat, State

# Differences below this are rounding noise, so such moves are equally good.
TOLERANCE = 1e-9
_MOST_BEATS_IN_A_LINE = 6
_SHOWS_IN_ONE_DIGIT = 0.001

Progress = Callable[[float], None]  # told the share that is done; it may raise, to stop the work
_MOST_WORK = 25_000_000_000  # numbers handled, each in about a nanosecond
_COST_OF_A_PASS = 2_000  # what it costs to begin a pass over an array, however small, in the same unit


def no_progress(share_done: float) -> None:
    """Does nothing, for callers with nowhere to show progress."""


class Worth(NamedTuple):
    """What a seat can expect, with best play from now on."""

    chance: float  # of winning, with a draw counting half
    expense: float = 0.0  # in the unit of the game's scoring; less is better, but only among equal chances


class Outcome(NamedTuple, Generic[State]):
    """One thing that can happen next after a choice."""

    share: float  # how likely it is
    chance: float  # of the seat that chose, with best play from here
    moves: tuple[Move, ...]  # that lead here, starting with the choice
    view: State
    expense: float = 0.0  # to be expected in the whole game, where it has one


class Odds(NamedTuple):
    """How games end, exactly."""

    shares: dict[str, float]  # by outcome
    mean_length: float
    lengths: tuple[float, ...] = ()  # the share of games of each length, from 0
    value: float | None = None  # to the first seat, where two seats have choices to make
    extras: Mapping[str, object] = {}  # more figures of the game's own, for JSON
    notes: tuple[str, ...] = ()  # the same in words


class Sample(NamedTuple):
    """Simulated games, added up. Its size does not depend on how many there were."""

    outcomes: Counter[str]
    lengths: Counter[int]  # in whole units
    total_length: float
    total_squares: float


class Coach(ABC, Generic[State]):
    """One game, solved."""

    length_unit: ClassVar[str]
    shortest_length: ClassVar[int] = 1

    def __init__(self, rules: Rules[State]) -> None:
        self.rules = rules

    @abstractmethod
    def expect(self, view: State) -> Worth:
        """Returns what the first seat can expect from here or, in a finished game, what it got."""

    @abstractmethod
    def odds(self, progress: Progress = no_progress) -> Odds:
        """Returns how games end when every seat plays its best."""

    @abstractmethod
    def samples(self, games: int, seed: int) -> Iterator[Sample]:
        """Plays that many games with best play, a batch at a time."""

    def chance_with(self, seat: Seat, player: str) -> float | None:
        """Returns the first seat's exact chance with the named player in that seat, and best play in any other.

        Returns None if the solver cannot tell.
        """
        return None

    def bytes_held(self) -> int:
        """Returns roughly how much memory the solution takes."""
        return 0

    def scale(self) -> Scoring | None:
        """Returns the scoring that a review is measured in, or None if it is measured in the chance of winning."""
        return None

    def chances(self, view: State) -> dict[Seat, float]:
        """Returns each seat's chance of winning, for the live bar."""
        first = self.expect(view).chance
        return dict(zip(self.rules.seats, (first, 1 - first), strict=False))

    def par(self, seat: Seat) -> float:
        """Returns that seat's chance from the start."""
        return self.for_seat(self.expect(self.rules.start()).chance, seat)

    def for_seat(self, chance: float, seat: Seat | None) -> float:
        """Turns the first seat's chance into that seat's, or back again."""
        return chance if seat == self.rules.seats[0] else 1 - chance

    def worths(self, view: State) -> dict[Move, Worth]:
        """Returns what each choice is worth to the seat to move. Among equals, the most natural comes first."""
        seat = self.rules.turn(view)
        later = {move: self.expect(self.rules.after(view, move)) for move in self.rules.choices(view)}
        return {move: Worth(self.for_seat(worth.chance, seat)) for move, worth in later.items()}

    def best_move(self, view: State) -> Move:
        """Returns the move that best play makes."""
        return best_of(self.worths(view))

    def outcomes(self, view: State, move: Move) -> list[Outcome[State]]:
        """Returns what can happen next after a choice. The chances, weighted by the shares, add up to its worth."""
        rules, seat = self.rules, self.rules.turn(view)
        chosen = rules.after(view, move)
        if rules.turn(chosen) != CHANCE:
            return [Outcome(1.0, self.for_seat(self.expect(chosen).chance, seat), (move,), chosen)]
        outcomes = []
        for throw, share in rules.chances(chosen).items():
            thrown = rules.after(chosen, throw)
            chance = self.for_seat(self.expect(thrown).chance, seat)
            outcomes.append(Outcome(float(share), chance, (move, throw), thrown))
        return outcomes

    def line_of_play(self, view: State, move: Move, rival: Move) -> list[Beat[State]]:
        """Returns a move played forward, along the branch that does most to make it better or worse than its rival."""
        worths = self.worths(view)
        direction = 1 if worths[move].chance > worths[rival].chance else -1
        after_same_throws = {outcome.moves[1:]: outcome.chance for outcome in self.outcomes(view, rival)}

        def difference(outcome: Outcome[State]) -> tuple[float, float]:
            rivals_chance = after_same_throws.get(outcome.moves[1:], worths[rival].chance)
            return direction * outcome.share * (outcome.chance - rivals_chance), outcome.share

        return self.line(view, max(self.outcomes(view, move), key=difference))

    def line(self, view: State, outcome: Outcome[State]) -> list[Beat[State]]:
        """Returns the beats that lead to an outcome, and on to the same seat's next choice by middling throws."""
        rules, seat, moves = self.rules, self.rules.turn(view), list(outcome.moves)
        beats: list[Beat[State]] = []
        while moves or rules.turn(view) not in (seat, None):
            move = moves.pop(0) if moves else self._typical_move(view)
            is_throw, after = rules.turn(view) == CHANCE, rules.after(view, move)
            if is_throw and (beats[-1].choice or rules.mid_turn(view)):
                beats[-1] = beats[-1]._replace(after=after)
            else:
                beats.append(Beat(view, None if is_throw else move, after))
                if len(beats) > _MOST_BEATS_IN_A_LINE and not rules.mid_turn(view):
                    return beats[:-1]
            view = after
        return beats

    def _typical_move(self, view: State) -> Move:
        """Returns the best move or, on the dice's turn, the throw that changes the chances least."""
        if self.rules.turn(view) != CHANCE:
            return self.best_move(view)
        now = self.expect(view).chance
        later = {throw: self.expect(self.rules.after(view, throw)).chance for throw in self.rules.chances(view)}
        return min(later, key=lambda throw: abs(later[throw] - now))

    def reason(self, view: State) -> str:
        """Returns how the best move compares, for a hint that has no fact to give."""
        best, *others = sorted((worth.chance for worth in self.worths(view).values()), reverse=True)
        if not others or best - others[0] < TOLERANCE:
            return f"It is one of the best: a {best:.1%} chance."
        digits = 1 if best - others[0] >= _SHOWS_IN_ONE_DIGIT else 3
        return f"Its chance is {best:.{digits}%}, and the next best has {others[0]:.{digits}%}."


def best_of(worths: dict[Move, Worth]) -> Move:
    """Returns the first move with the highest chance and, among those, the least expense.

    >>> best_of({"rest": Worth(0.5, 0), "fly far": Worth(0.9, 40), "fly near": Worth(0.9, 25)})
    'fly near'
    """
    top = max(worth.chance for worth in worths.values())
    expenses = {move: worth.expense for move, worth in worths.items() if worth.chance > top - TOLERANCE}
    least = min(expenses.values())
    return next(move for move, expense in expenses.items() if expense < least + TOLERANCE)


AnyCoach = Coach[Opaque]


class Effort:
    """Counts the work that goes into one figure, and stops it at a limit that is the same on every machine."""

    def __init__(self, figure: str, patience: int = 1) -> None:
        """`figure` names it in a refusal, as in 'its chances'. `patience` multiplies the limit."""
        self._figure = figure
        self._work_left = patience * _MOST_WORK

    def spend(self, passes: int, size: int) -> None:
        """Counts some passes over an array of that size. Raises TooSlowError at the limit."""
        self._work_left -= passes * (size + _COST_OF_A_PASS)
        if self._work_left < 0:
            raise self.refusal()

    def refusal(self) -> TooSlowError:
        """Returns the error to raise in place of the figure."""
        return TooSlowError(f"this game can go on so long that {self._figure} cannot be worked out exactly")
