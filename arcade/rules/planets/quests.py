"""The eight quests. Each is a small game for one player, in which a turn takes an hour."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from itertools import permutations
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from arcade.rules.protocol import Chances, Move, evenly, last_word, number_in

Turn = TypeVar("Turn")

HIDDEN = 0  # stands in a view for a secret number that has been drawn


@dataclass(frozen=True)
class Quest(ABC, Generic[Turn]):
    """A quest as it stands. `Turn` is what it tells of each hour."""

    title: ClassVar[str]

    hours: int = 0
    done: bool = False
    last: Turn | None = None  # what happened in the latest hour

    @abstractmethod
    def chances(self) -> Chances | None:
        """Returns what may be thrown, or None on the player's turn."""

    @abstractmethod
    def choices(self) -> tuple[Move, ...]:
        """Returns what the player may do."""

    @abstractmethod
    def after(self, move: Move) -> Self:
        """Returns the quest after a legal throw or choice."""

    def view(self) -> Self:
        """Returns the quest with its secrets blanked."""
        return self

    def facts(self) -> dict[str, object]:
        """Returns the quest as JSON values, for a bot."""
        return {"hours": self.hours}

    def _hour_later(self, turn: Turn, **changes: Any) -> Self:
        return replace(self, hours=self.hours + 1, last=turn, **changes)


AnyQuest = Quest[Any]


HIGHER, LOWER, HIT = "higher", "lower", "hit"
TRUTH, LIE = "secret truth", "secret lie"


class Clue(NamedTuple):
    """One hour: a guess and its answer."""

    guess: int
    answer: str


def answer(secret: int, guess: int, lying: bool = False) -> str:
    """Returns which way the secret is from the guess. Even a liar admits a hit."""
    if guess == secret:
        return HIT
    return HIGHER if (secret > guess) != lying else LOWER


@dataclass(frozen=True)
class GuessANumber(Quest[Clue]):
    """The player finds a secret number, and is told after each miss to go higher or lower."""

    secret: int | None = None
    clues: frozenset[Clue] = frozenset()

    title = "Guess a Number"
    numbers: ClassVar[range] = range(1, 11)

    def chances(self) -> Chances | None:
        return evenly(f"secret number {n}" for n in self.numbers) if self.secret is None else None

    def choices(self) -> tuple[Move, ...]:
        return tuple(f"guess {n}" for n in self.numbers)

    def after(self, move: Move) -> Self:
        if self.secret is None:
            return replace(self, secret=number_in(move))
        clue = Clue(number_in(move), self._answer(self.secret, number_in(move)))
        return self._hour_later(clue, clues=self.clues | {clue}, done=clue.answer == HIT)

    def _answer(self, secret: int, guess: int) -> str:
        return answer(secret, guess)

    def possible(self) -> list[int]:
        """Returns the numbers that the answers so far have not ruled out."""
        return [n for n in self.numbers if all(answer(n, guess) == told for guess, told in self.clues)]

    def facts(self) -> dict[str, object]:
        return super().facts() | {"clues": [tuple(clue) for clue in sorted(self.clues)]}

    def view(self) -> Self:
        return self if self.secret is None else replace(self, secret=HIDDEN)


@dataclass(frozen=True)
class EvilGuess(GuessANumber):
    """Half the hints are lies. Whether the next will be one is thrown in secret, before each guess."""

    lying: bool | None = None

    title = "Evil Guess a Number"
    numbers = range(1, 21)

    def chances(self) -> Chances | None:
        return super().chances() or (evenly((TRUTH, LIE)) if self.lying is None else None)

    def after(self, move: Move) -> Self:
        if move in (TRUTH, LIE):
            return replace(self, lying=move == LIE)
        return replace(super().after(move), lying=None)

    def _answer(self, secret: int, guess: int) -> str:
        return answer(secret, guess, bool(self.lying))

    def possible(self) -> list[int]:
        tried = {clue.guess for clue in self.clues}
        return [number for number in self.numbers if number not in tried]

    def view(self) -> Self:
        return super().view() if self.lying is None else replace(self, secret=HIDDEN, lying=False)


TARGETS = range(7, 24)
ADDENDS = (2, 3, 5)


class Sum(NamedTuple):
    """One hour: what was added, and what that made."""

    added: int
    total: int
    target: int


@dataclass(frozen=True)
class Addition(Quest[Sum]):
    """The player must hit a target exactly with 2s, 3s and 5s, and starts again after overshooting."""

    target: int | None = None
    total: int = 0

    title = "Cumulative Addition"

    def chances(self) -> Chances | None:
        return evenly(f"target {n}" for n in TARGETS) if self.target is None else None

    def choices(self) -> tuple[Move, ...]:
        return tuple(f"add {n}" for n in ADDENDS)

    def after(self, move: Move) -> Self:
        if self.target is None:
            return replace(self, target=number_in(move))
        turn = Sum(number_in(move), self.total + number_in(move), self.target)
        if turn.total > turn.target:
            return self._hour_later(turn, target=None, total=0)
        return self._hour_later(turn, total=turn.total, done=turn.total == turn.target)

    def facts(self) -> dict[str, object]:
        return super().facts() | {"target": self.target, "total": self.total}


ROUNDS_TO_WIN = 2
ROLL = "roll"
DIE = range(1, 7)
HANDS = {"rock": 1, "paper": 2, "scissor": 3}
BEATS = {(1, 3), (2, 1), (3, 2)}


class Round(NamedTuple):
    """One hour: what each side threw, and the score."""

    mine: int
    theirs: int
    taken: bool | None  # None for a draw
    won: int  # the score with this round in it, before any rematch
    lost: int


@dataclass(frozen=True)
class Contest(Quest[Round]):
    """A best of three, which starts again until the player wins one."""

    won: int = 0
    lost: int = 0
    called: Move | None = None  # the player's move, while it waits for the throw

    def facts(self) -> dict[str, object]:
        return super().facts() | {"won": self.won, "lost": self.lost}

    def _after_round(self, mine: int, theirs: int, mine_is_better: bool) -> Self:
        taken = None if mine == theirs else mine_is_better
        turn = Round(mine, theirs, taken, self.won + (taken is True), self.lost + (taken is False))
        won, lost = (0, 0) if turn.lost == ROUNDS_TO_WIN else (turn.won, turn.lost)
        return self._hour_later(turn, won=won, lost=lost, called=None, done=won == ROUNDS_TO_WIN)


class DiceChampionship(Contest):
    """The higher die takes the round."""

    title = "Super Duper Master Dice Roll Championship"

    def chances(self) -> Chances | None:
        return evenly(f"dice {mine} {theirs}" for mine in DIE for theirs in DIE) if self.called else None

    def choices(self) -> tuple[Move, ...]:
        return (ROLL,)

    def after(self, move: Move) -> Self:
        if self.called is None:
            return replace(self, called=move)
        mine, theirs = map(int, move.split()[1:])
        return self._after_round(mine, theirs, mine > theirs)


class Roshambo(Contest):
    """The better hand takes the round."""

    title = "Roshambo"

    def chances(self) -> Chances | None:
        return evenly(f"against {hand}" for hand in HANDS) if self.called else None

    def choices(self) -> tuple[Move, ...]:
        return tuple(HANDS)

    def after(self, move: Move) -> Self:
        if self.called is None:
            return replace(self, called=move)
        mine, theirs = HANDS[self.called], HANDS[last_word(move)]
        return self._after_round(mine, theirs, (mine, theirs) in BEATS)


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
    """Returns the marks that a guess earns against the secret code.

    >>> marks(123, 132)
    Marks(placed=1, misplaced=2)
    """
    placed = sum(digit == str(secret)[place] for place, digit in enumerate(str(guess)))
    return Marks(placed, len(set(str(secret)) & set(str(guess))) - placed)


@dataclass(frozen=True)
class Codebreaker(Quest[Attempt]):
    """The player finds three different digits, in order."""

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


MOST = 3
PILES = tuple(pile for pile in range(9, 20) if pile % (MOST + 1))


class Exchange(NamedTuple):
    """One hour: the player's move and the reply."""

    pile: int  # before the player's move
    taken: int
    reply: int


def computer_takes(pile: int) -> int:
    """Returns how many stones the computer takes: enough to leave a multiple of four, or else one."""
    return pile % (MOST + 1) or 1


@dataclass(frozen=True)
class LastStone(Quest[Exchange]):
    """The player and the computer take one to three stones in turn, until the player takes a pile's last."""

    pile: int = 0

    title = "Last Stone"

    def chances(self) -> Chances | None:
        return None if self.pile else evenly(f"pile {pile}" for pile in PILES)

    def choices(self) -> tuple[Move, ...]:
        return tuple(f"take {n}" for n in range(1, min(MOST, self.pile) + 1))

    def after(self, move: Move) -> Self:
        if not self.pile:
            return replace(self, pile=number_in(move))
        left = self.pile - number_in(move)
        reply = computer_takes(left) if left else 0
        return self._hour_later(Exchange(self.pile, number_in(move), reply), pile=left - reply, done=not left)

    def facts(self) -> dict[str, object]:
        return super().facts() | {"pile": self.pile}


DOORS = (1, 2, 3)
STAY, SWITCH = "stay", "switch"


class Reveal(NamedTuple):
    """One hour: a whole round."""

    opened: int
    final: int
    beacon: int


@dataclass(frozen=True)
class ThreeDoors(Quest[Reveal]):
    """The player picks a door, sees an empty one opened, and then stays or switches."""

    secret: int | None = None  # the door with the beacon
    picked: int | None = None
    opened: int | None = None

    title = "Three Doors"

    def chances(self) -> Chances | None:
        if self.secret is None:
            return evenly(f"secret beacon {door}" for door in DOORS)
        if self.picked and not self.opened:
            return evenly(f"open {door}" for door in DOORS if door not in (self.picked, self.secret))
        return None

    def choices(self) -> tuple[Move, ...]:
        return (STAY, SWITCH) if self.opened else tuple(f"door {door}" for door in DOORS)

    def after(self, move: Move) -> Self:
        if self.secret is None:
            return replace(self, secret=number_in(move))
        if self.picked is None:
            return replace(self, picked=number_in(move))
        if self.opened is None:
            return replace(self, opened=number_in(move))
        turn = Reveal(self.opened, self.picked if move == STAY else self.other_door(), self.secret)
        return self._hour_later(turn, secret=None, picked=None, opened=None, done=turn.final == turn.beacon)

    def other_door(self) -> int:
        """Returns the door that is neither picked nor opened."""
        return next(door for door in DOORS if door not in (self.picked, self.opened))

    def view(self) -> Self:
        return self if self.secret is None else replace(self, secret=HIDDEN)

    def facts(self) -> dict[str, object]:
        return super().facts() | {"picked": self.picked, "opened": self.opened}
