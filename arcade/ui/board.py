"""A game's own part of the screen. The play, replay and result screens supply the rest."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Generic, NamedTuple

from arcade.analysis.coach import AnyCoach
from arcade.engine.match import Beat
from arcade.narration.narrator import Narrator
from arcade.rules.protocol import Move, State
from arcade.ui.canvas import WIDTH, Canvas
from arcade.ui.events import Press
from arcade.ui.widgets import KeyHint


class Pace(NamedTuple):
    """How long a beat is on screen, in seconds at normal speed."""

    motion: float = 0.0
    rest: float = 0.0
    frames: int = 1  # the screen is woken this many times in the motion, and never in the rest


class Moment(NamedTuple, Generic[State]):
    """Everything that a board may draw from. A board keeps only its cursor."""

    view: State  # after the latest beat
    past: Sequence[Beat[State]]  # up to and including the latest beat
    playing: bool = False  # the latest beat, or the opening if there is none, is still on screen
    progress: float = 1.0  # of its motion
    asking: bool = False  # the player is to choose
    coach: AnyCoach | None = None
    solving: float | None = None  # how far along the coach is, until it is ready
    heat_map: bool = False

    def settled_view(self) -> State:
        """The view that the pieces have reached, so that the odds never give away a move in motion."""
        return self.past[-1].before if self.past and self.progress < 1 else self.view


class Board(ABC, Generic[State]):
    """Draws in rows 1 to 21."""

    has_heat_map: ClassVar[bool] = False
    opening: ClassVar[Pace] = Pace()

    def __init__(self, narrator: Narrator[State]) -> None:
        self.narrator = narrator

    def has_clock(self) -> bool:
        """Whether the game moves by itself, so that pause, step and speed apply."""
        return not self.narrator.game.humans()

    def width(self, window_width: int) -> int:
        return WIDTH

    def pace(self, beat: Beat[State]) -> Pace:
        """By default, a beat stays for a while unless the player is to move next."""
        game = self.narrator.game
        return Pace(rest=0.0 if game.turn(beat.after) in game.humans() else self.narrator.seconds_per_beat)

    def status(self, moment: Moment[State]) -> str:
        """For the header."""
        return ""

    @abstractmethod
    def draw(self, canvas: Canvas, moment: Moment[State]) -> None: ...

    def draw_ending(self, canvas: Canvas, moment: Moment[State]) -> None:
        """Rows 2 to 9 of the result screen, or to 15 where there is no graph."""
        for row, line in enumerate(self.narrator.result(moment.view), start=5):
            canvas.centre(row, line, "title")

    def on_key(self, press: Press, view: State) -> Move | None:
        """Called while the player is to choose. Raises IllegalMoveError to explain a bad answer."""
        return None

    def keys(self, view: State) -> list[KeyHint]:
        """For the footer, while the player is to choose. An {action} stands for the key bound to it."""
        return []

    def default_move(self, view: State) -> Move | None:
        """What letting the tick run out means, if anything."""
        return None

    def confirming(self) -> object:
        """What the board is asking the player to confirm, if anything. Esc then goes to `on_key`."""
        return None


AnyBoard = Board[Any]
