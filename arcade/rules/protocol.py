"""What every game is: a frozen state, and a few pure functions over it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from fractions import Fraction
from types import MappingProxyType
from typing import Any, ClassVar, Generic, Self, TypeVar

from arcade.errors import BadInputError, IllegalMoveError
from arcade.rules.options import Number, Option, Value
from arcade.text import quoted

State = TypeVar("State")

# A move is a short phrase, such as "hare 3" or "fly 8". A throw that the players
# must not see starts with the word "secret".
Move = str
Chances = Mapping[Move, Fraction]
Seat = str
CHANCE: Seat = "chance"


def evenly(moves: Iterable[Move]) -> Chances:
    outcomes = tuple(moves)
    return MappingProxyType(dict.fromkeys(outcomes, Fraction(1, len(outcomes))))


def last_word(move: Move) -> str:
    return move.split()[-1]


def number_in(move: Move) -> int:
    return int(last_word(move))


class Rules(ABC, Generic[State]):
    """The rules of one game. A subclass is a frozen dataclass whose fields are its options."""

    name: ClassVar[str]
    options: ClassVar[tuple[Option, ...]] = ()
    version: ClassVar[int] = 1  # raised when old records would no longer play the same
    ranked_by_score: ClassVar[bool] = False  # otherwise by wins

    def __post_init__(self) -> None:
        for option in self.options:
            option.check(getattr(self, option.name))

    @classmethod
    def with_options(cls, values: Mapping[str, object]) -> Self:
        known = {option.name for option in cls.options}
        for name in values:
            if name not in known:
                raise BadInputError(f"{cls.name} has no option {quoted(name)}")
        return cls(**values)

    def option_values(self) -> dict[str, Value]:
        return {option.name: getattr(self, option.name) for option in self.options}

    def is_standard(self) -> bool:
        """Whether the course, board or tank is the default one."""
        default = type(self)()
        sizes = (option.name for option in self.options if isinstance(option, Number))
        return all(getattr(self, size) == getattr(default, size) for size in sizes)

    def mode(self) -> str:
        """The name of this way to play, which is also the name of its score table."""
        return self.name

    @abstractmethod
    def humans(self) -> tuple[Seat, ...]:
        """The seats that people take. The computer takes the rest."""

    @abstractmethod
    def start(self) -> State: ...

    @abstractmethod
    def turn(self, state: State) -> Seat | None:
        """Who moves: a seat, CHANCE, or nobody once the game is over."""

    @abstractmethod
    def choices(self, state: State) -> tuple[Move, ...]:
        """What a seat may do. Only asked on a seat's turn."""

    @abstractmethod
    def chances(self, state: State) -> Chances:
        """What may be thrown, with exact weights. Only asked on CHANCE's turn."""

    @abstractmethod
    def after(self, state: State, move: Move) -> State:
        """The state after a move that is known to be legal."""

    @abstractmethod
    def outcome(self, state: State) -> str | None:
        """The winning seat, or a word for any other ending. None until the game is over."""

    def view(self, state: State) -> State:
        """The state with its secrets blanked. Whose turn it is, and their choices, stay the same."""
        return state

    def mid_turn(self, state: State) -> bool:
        """Whether the next throw completes what has begun, so that there is nothing to show yet."""
        return False

    def stream(self, state: State) -> str:
        """Which dice the next throw uses. Throws in one stream never disturb another."""
        return self.name

    def score(self, state: State) -> float | None:
        """For a finished game that is `ranked_by_score`: lower is better, and None is unranked."""
        return None

    def computer_choices(self, view: State) -> tuple[Move, ...]:
        """The moves that the computer picks among, evenly, unless it `plays_perfectly`."""
        return self.choices(view)

    def plays_perfectly(self) -> bool:
        """Whether the computer takes its moves from the solver."""
        return False

    def with_best_play(self) -> Self:
        """The same game as the solver sees it, whoever holds the seats."""
        return self

    def legal_moves(self, state: State) -> tuple[Move, ...]:
        turn = self.turn(state)
        if turn is None:
            return ()
        return tuple(self.chances(state)) if turn == CHANCE else self.choices(state)

    def apply(self, state: State, move: Move) -> State:
        """The state after a move from any source. An illegal one is refused."""
        legal = self.legal_moves(state)
        if not legal:
            raise IllegalMoveError(f"{quoted(move)} comes after the end of the game")
        if move not in legal:
            raise IllegalMoveError(f"{quoted(move)} is not a legal move here")
        return self.after(state, move)


AnyRules = Rules[Any]
