"""Guess a Number, and its evil twin."""

from dataclasses import dataclass, replace
from functools import cache
from typing import ClassVar, NamedTuple, Self

from arcade.rules.planets.quest import HIDDEN, Quest
from arcade.rules.protocol import Chances, Move, evenly, number_in

HIGHER, LOWER, HIT = "higher", "lower", "hit"
TRUTH, LIE = "secret truth", "secret lie"
_TRUTH_OR_LIE = evenly((TRUTH, LIE))


class Clue(NamedTuple):
    """One hour: a guess and its answer."""

    guess: int
    answer: str


def answer(secret: int, guess: int, lying: bool = False) -> str:
    """Where the secret lies. A hit is never denied."""
    if guess == secret:
        return HIT
    return HIGHER if (secret > guess) != lying else LOWER


@cache
def _guesses(numbers: range) -> tuple[Move, ...]:
    return tuple(f"guess {n}" for n in numbers)


@dataclass(frozen=True)
class GuessANumber(Quest[Clue]):
    """The number, and the guesses so far."""

    secret: int | None = None
    clues: frozenset[Clue] = frozenset()

    title = "Guess a Number"
    numbers: ClassVar[range] = range(1, 11)

    def chances(self) -> Chances | None:
        return evenly(f"secret number {n}" for n in self.numbers) if self.secret is None else None

    def choices(self) -> tuple[Move, ...]:
        return _guesses(self.numbers)

    def after(self, move: Move) -> Self:
        if self.secret is None:
            return replace(self, secret=number_in(move))
        clue = Clue(number_in(move), self._answer(self.secret, number_in(move)))
        return self._hour_later(clue, clues=self.clues | {clue}, done=clue.answer == HIT)

    def _answer(self, secret: int, guess: int) -> str:
        return answer(secret, guess)

    def facts(self) -> dict[str, object]:
        return super().facts() | {"clues": [tuple(clue) for clue in sorted(self.clues)]}

    def view(self) -> Self:
        return self if self.secret is None else replace(self, secret=HIDDEN)


@dataclass(frozen=True)
class EvilGuess(GuessANumber):
    """Whether a hint will be a lie is thrown in secret, before each guess."""

    lying: bool | None = None

    title = "Evil Guess a Number"
    numbers = range(1, 21)

    def chances(self) -> Chances | None:
        return super().chances() or (_TRUTH_OR_LIE if self.lying is None else None)

    def after(self, move: Move) -> Self:
        if move in (TRUTH, LIE):
            return replace(self, lying=move == LIE)
        return replace(super().after(move), lying=None)

    def _answer(self, secret: int, guess: int) -> str:
        return answer(secret, guess, bool(self.lying))

    def view(self) -> Self:
        return super().view() if self.lying is None else replace(self, secret=HIDDEN, lying=False)
