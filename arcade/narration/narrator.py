"""What a game must be able to say and understand."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import ClassVar, Generic

from arcade.analysis.coach import Coach, Outcome
from arcade.engine.game import Beat
from arcade.engine.setup import Setup
from arcade.errors import IllegalMoveError
from arcade.narration.fact import Fact
from arcade.rules.protocol import Move, Opaque, Seat, State, last_word
from arcade.text import one_of, quoted
from arcade.width import wrap

LINE_WIDTH = 76


class Narrator(ABC, Generic[State]):
    """One game in words. This is the whole of plain mode, and the screens use it for their text."""

    seconds_per_beat: ClassVar[float] = 1.0  # for a beat that nobody chose
    habits: ClassVar[Mapping[str, str]] = {}  # what each rule of thumb does, in a few words, by its name
    # A review can be measured in an expense, such as time. A gamble is then a move that lowers the chance of winning.
    expense_name: ClassVar[str] = "Expense"
    gamble_cost: ClassVar[str] = "{which} threw away {share:.1%} of your chance of winning."
    gamble_verdict: ClassVar[str] = "You took a gamble, and gave up some chance of winning."

    def __init__(self, setup: Setup[State], words: bool = False) -> None:
        self.setup = setup
        self.rules = setup.rules
        self.in_sentences = words  # with --words, positions are told and not drawn, for a screen reader

    def about(self) -> list[str]:
        """Returns the lines that set a stage's scene, with a blank one after them."""
        about = self.setup.stage.about if self.setup.stage else ""
        return [*wrap(about, LINE_WIDTH, max_lines=2), ""] if about else []

    def chance_name(self, seat: Seat) -> str:
        """Returns what that seat's chance is called in a review."""
        return f"The {seat}'s chance"

    def about_draws(self) -> list[str]:
        """Returns how a hint's chances count a draw, in a game that can have one."""
        return [f"In these chances, a {self.rules.draw} counts half."] if len(self.rules.seats) > 1 else []

    @abstractmethod
    def instructions(self) -> list[str]:
        """Returns at most 15 lines of 76 columns."""

    def rules_now(self, view: State) -> list[str]:
        """Returns what `help` says at a prompt."""
        return self.instructions()

    def opening(self, view: State) -> list[str]:
        """Returns what is said once, as a new game starts."""
        return []

    @abstractmethod
    def tell(self, beat: Beat[State]) -> list[str]:
        """Returns what happened in a beat."""

    def recap(self, view: State) -> list[str]:
        """Returns where a resumed game stands, beyond what the next question says."""
        return []

    def question(self, view: State) -> list[str]:
        """Returns what the player needs to know before choosing."""
        return []

    @abstractmethod
    def prompt(self, view: State) -> str:
        """Returns the prompt, whose first word says what is wanted. The host adds '> '."""

    def understand(self, answer: str, view: State) -> Move:
        """Returns the move that a trimmed, lower-case answer stands for. Raises IllegalMoveError with the cause."""
        return move_for_answer(answer, {last_word(move): move for move in self.rules.choices(view)})

    def when(self, view: State) -> str:
        """Returns the turn that is in play, as in 'turn 11', if the game numbers them. Every screen uses this."""
        return ""

    def describe(self, move: Move, view: State) -> str:
        """Returns a choice, as a hint or a review would put it."""
        return move

    def outcome_words(self, view: State, move: Move, outcome: Outcome[State]) -> str:
        """Returns one thing that can follow a choice, in about 22 characters at most."""
        return outcome.moves[-1]

    def reasons(self, coach: Coach[State], view: State, move: Move, best: Move) -> Iterable[Fact]:
        """Returns what may explain why `best` is better than `move`. The first that favours it is the reason."""
        return ()

    def tell_imagined(self, beat: Beat[State]) -> list[str]:
        """Returns what happens in a beat that the coach imagines, as it plays a move forward."""
        return self.tell(beat)

    def ground(self) -> list[str]:
        """Returns what a newcomer to a position must be told about the stage, beyond what the question says."""
        return []

    @abstractmethod
    def result(self, view: State) -> list[str]:
        """Returns the ending. The first line is its headline."""

    def result_to_share(self, view: State) -> str:
        """Returns the ending in one line that gives none of a daily game's secrets away."""
        return self.result(view)[0]


AnyNarrator = Narrator[Opaque]


def move_for_answer(answer: str, moves: Mapping[str, Move], wanted: str | None = None) -> Move:
    """Returns the move that an answer stands for. Raises IllegalMoveError if there is none."""
    if answer not in moves:
        raise not_an_answer(answer, wanted or one_of(moves))
    return moves[answer]


def not_an_answer(answer: str, wanted: str) -> IllegalMoveError:
    """Returns the refusal of an answer, saying what is wanted instead."""
    return IllegalMoveError(f"{quoted(answer) if answer else 'An empty line'} is not a choice here: give {wanted}.")
