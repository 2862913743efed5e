"""What a game's scene draws from, and how long it shows each beat."""

from collections.abc import Mapping, Sequence
from typing import Generic, NamedTuple

from arcade.analysis.coach import Coach
from arcade.engine.game import Beat
from arcade.rules.protocol import Move, Seat, State


class Pace(NamedTuple):
    """How long a beat is on screen, in seconds at normal speed."""

    motion: float = 0.0
    rest: float = 0.0
    frames: int = 1  # the screen is woken this many times in the motion, and never in the rest


class Mark(NamedTuple):
    """How a choice is pointed out, in a review or after a puzzle."""

    label: str
    role: str  # the theme's name for its colour


class Moment(NamedTuple, Generic[State]):
    """Everything that a game is drawn from. Its scene keeps only a cursor."""

    view: State  # after the latest beat
    past: Sequence[Beat[State]]  # up to and including the latest beat
    playing: bool = False  # the latest beat, or the intro if there is none, is still on screen
    progress: float = 1.0  # of its motion
    asking: bool = False  # the player is to choose
    coach: Coach[State] | None = None
    chances: Mapping[Seat, float] | None = None  # in the settled view
    solving: float | None = None  # how far along the coach is, until it is ready
    heat_map: bool = False  # each square is shaded by the chance of winning from it
    marks: Mapping[Move, Mark] = {}  # choices to point out on the board

    def settled_view(self) -> State:
        """Returns the view that the pieces have reached, so that the odds never give away a move in motion."""
        return self.past[-1].before if self.past and self.progress < 1 else self.view
