"""Codebreaker: find three different digits, in order."""

from dataclasses import dataclass, replace
from itertools import permutations
from typing import NamedTuple, Self

from arcade.rules.planets.quest import HIDDEN, Quest
from arcade.rules.protocol import Chances, Move, evenly, number_in

DIGITS = "12345"
CODE_LENGTH = 3
CODES = tuple(int("".join(digits)) for digits in permutations(DIGITS, CODE_LENGTH))


class Marks(NamedTuple):
    """How many digits of a guess are in place, and how many more are right."""

    placed: int
    misplaced: int


class Attempt(NamedTuple):
    """One hour: a guess and its marks."""

    guess: int
    answer: Marks


def marks(secret: int, guess: int) -> Marks:
    """Against 123, the guess 132 has one digit in place and two misplaced."""
    placed = sum(digit == str(secret)[place] for place, digit in enumerate(str(guess)))
    return Marks(placed, len(set(str(secret)) & set(str(guess))) - placed)


@dataclass(frozen=True)
class Codebreaker(Quest[Attempt]):
    """The code, and the guesses so far."""

    secret: int | None = None
    clues: tuple[Attempt, ...] = ()  # in order, without repeats

    title = "Codebreaker"

    def chances(self) -> Chances | None:
        return evenly(f"secret code {code}" for code in CODES) if self.secret is None else None

    def choices(self) -> tuple[Move, ...]:
        return tuple(f"code {code}" for code in CODES)

    def after(self, move: Move) -> Self:
        if self.secret is None:
            return replace(self, secret=number_in(move))
        attempt = Attempt(number_in(move), marks(self.secret, number_in(move)))
        clues = self.clues if attempt in self.clues else (*self.clues, attempt)
        return self._hour_later(attempt, clues=clues, done=attempt.guess == self.secret)

    def view(self) -> Self:
        return self if self.secret is None else replace(self, secret=HIDDEN)

    def facts(self) -> dict[str, object]:
        return super().facts() | {"clues": [(guess, tuple(answer)) for guess, answer in sorted(self.clues)]}
