"""What a game must be able to say and understand."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, Generic

from arcade.engine.match import Beat
from arcade.errors import IllegalMoveError
from arcade.rules.protocol import Move, Rules, State, last_word
from arcade.text import one_of, quoted


class Narrator(ABC, Generic[State]):
    title: ClassVar[str]
    tagline: ClassVar[str]
    seconds_per_beat: ClassVar[float] = 1.0  # for a beat that nobody chose

    def __init__(self, game: Rules[State], words: bool = False) -> None:
        self.game = game
        self.words = words  # say positions in sentences, for a screen reader

    @abstractmethod
    def instructions(self) -> list[str]:
        """At most 15 lines of 76 columns."""

    def rules_now(self, view: State) -> list[str]:
        """For `help` at a prompt."""
        return self.instructions()

    def opening(self, view: State) -> list[str]:
        """Said once, as a new game starts."""
        return []

    @abstractmethod
    def tell(self, beat: Beat[State]) -> list[str]: ...

    def recap(self, view: State) -> list[str]:
        """Where a resumed game stands, beyond what the next question says."""
        return []

    def question(self, view: State) -> list[str]:
        """What the player needs to know before choosing."""
        return []

    @abstractmethod
    def prompt(self, view: State) -> str:
        """Starts with the word that says what is wanted. The host adds '> '."""

    def understand(self, answer: str, view: State) -> Move:
        """The move that a trimmed, lower-case answer stands for. Raises IllegalMoveError with the cause."""
        return picked(answer, {last_word(move): move for move in self.game.choices(view)})

    def describe(self, move: Move, view: State) -> str:
        """A choice, as a hint or a review would put it."""
        return move

    @abstractmethod
    def result(self, view: State) -> list[str]:
        """The ending. The first line is its headline."""

    def boast(self, view: State) -> str:
        """The ending in one line that gives none of a daily game's secrets away."""
        return self.result(view)[0]


AnyNarrator = Narrator[Any]


def picked(answer: str, moves: Mapping[str, Move], wanted: str | None = None) -> Move:
    if answer not in moves:
        raise not_an_answer(answer, wanted or one_of(moves))
    return moves[answer]


def not_an_answer(answer: str, wanted: str) -> IllegalMoveError:
    return IllegalMoveError(f"{quoted(answer) if answer else 'An empty line'} is not a choice here: give {wanted}.")
