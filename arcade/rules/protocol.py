"""What every game's rules are: a frozen state, and a few pure functions over it.

The rules know seats, and never who sits in them. Chance is a seat too, whose moves come with exact weights.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import lcm
from types import MappingProxyType
from typing import ClassVar, Generic, NamedTuple, TypeVar

from arcade.errors import IllegalMoveError
from arcade.text import quoted

State = TypeVar("State")

# A move is a short phrase, such as "roll" or "die 3". A throw that the players
# must not see starts with the word "secret".
Move = str
Chances = Mapping[Move, Fraction]
Seat = str
CHANCE: Seat = "chance"


class Scoring(NamedTuple):
    """What a finished game is scored by, besides who won."""

    unit: str  # in the plural
    caption: str  # of its score table
    lower_is_better: bool = True
    digits: int = 0

    def text(self, score: float) -> str:
        """Returns the score with its unit, as in '12.50 points'."""
        return f"{score:.{self.digits}f} {self.unit}"


def evenly(moves: Iterable[Move]) -> Chances:
    """Gives every move the same weight.

    >>> evenly(["heads", "tails"])["heads"]
    Fraction(1, 2)
    """
    outcomes = tuple(moves)
    return MappingProxyType(dict.fromkeys(outcomes, Fraction(1, len(outcomes))))


def even_faces(chances: Chances) -> list[Move]:
    """Returns the faces of the smallest fair die that has these weights.

    >>> even_faces({"hop": Fraction(2, 3), "sleep": Fraction(1, 3)})
    ['hop', 'hop', 'sleep']
    """
    faces = lcm(*(weight.denominator for weight in chances.values()))
    return [move for move, weight in chances.items() for _ in range(int(weight * faces))]


def is_secret(move: Move) -> bool:
    """Returns whether a throw is one that the players must not see."""
    return move.startswith("secret ")


def last_word(move: Move) -> str:
    """Returns the last word of a move, such as '3' for 'die 3'."""
    return move.split()[-1]


def number_in(move: Move) -> int:
    """Returns the number that ends a move, such as 3 for 'die 3'."""
    return int(last_word(move))


class Rules(ABC, Generic[State]):
    """The rules of one game. A subclass is a frozen dataclass, whose fields hold the board and its settings."""

    name: ClassVar[str]
    seats: ClassVar[tuple[Seat, ...]]
    draw: ClassVar[str] = "draw"  # the outcome that counts half
    version: ClassVar[int] = 1  # goes up when stored games would no longer replay the same
    scoring: ClassVar[Scoring | None] = None

    @abstractmethod
    def start(self) -> State:
        """Returns the state before any move."""

    @abstractmethod
    def turn(self, state: State) -> Seat | None:
        """Returns who moves: a seat, CHANCE, or None once the game is over."""

    @abstractmethod
    def choices(self, state: State) -> tuple[Move, ...]:
        """Returns what the seat to move may do. It is called only on a seat's turn."""

    @abstractmethod
    def chances(self, state: State) -> Chances:
        """Returns what may be thrown, with exact weights. It is called only on CHANCE's turn."""

    @abstractmethod
    def after(self, state: State, move: Move) -> State:
        """Returns the state after a move that is known to be legal."""

    @abstractmethod
    def outcome(self, state: State) -> str | None:
        """Returns the winning seat, a word for any other ending, or None if the game is not over."""

    def view(self, state: State) -> State:
        """Returns the state with its secrets blanked. Whose turn it is, and their choices, stay the same."""
        return state

    def facts(self, view: State) -> dict[str, object]:
        """Returns a view as JSON values, for a bot. By default these are a named tuple's fields."""
        names = getattr(view, "_fields", ())
        return {name: getattr(view, name) for name in names}

    def mid_turn(self, state: State) -> bool:
        """Returns whether the next throw is shown together with the last move, as one thing that happened."""
        return False

    def stream(self, state: State) -> str:
        """Returns the name of the sequence of random numbers that the next throw uses.

        Each name has its own, so an extra throw by one side does not change the other's.
        """
        return self.name

    def score(self, state: State) -> float | None:
        """Returns a finished game's score, by its `scoring`, or None if it has earned none."""
        return None

    def payoff(self, outcome: str | None, seat: Seat) -> float:
        """Returns what an ending is worth to a seat: 1 for a win, a half for a draw, and otherwise 0."""
        return 0.5 if outcome == self.draw else float(outcome == seat)

    def obvious_move(self, view: State) -> Move | None:
        """Returns the move to make, if it is plain without any solver that the choice cannot matter."""
        return None

    def legal_moves(self, state: State) -> tuple[Move, ...]:
        """Returns the throws or the choices, whichever are due."""
        turn = self.turn(state)
        if turn is None:
            return ()
        return tuple(self.chances(state)) if turn == CHANCE else self.choices(state)

    def apply(self, state: State, move: Move) -> State:
        """Returns the state after a move from any source. Raises IllegalMoveError if the move is not legal."""
        legal = self.legal_moves(state)
        if not legal:
            raise IllegalMoveError(f"{quoted(move)} comes after the end of the game")
        if move not in legal:
            raise IllegalMoveError(f"{quoted(move)} is not a legal move here")
        return self.after(state, move)


class Opaque:
    """Stands for some game's state in shared code, which may pass it on but cannot look inside.

    A name that starts with Any, such as `AnyRules`, is that class for a game whose kind is not known.
    """


AnyRules = Rules[Opaque]
