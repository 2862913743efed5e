"""What a quest's part of the screen must do: draw its picture, and take its answers."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple

from arcade.rules.protocol import Move
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.widgets import KeyHint


class QuestMoment(NamedTuple):
    """What a quest's picture is drawn from."""

    quest: Any
    turns: Sequence[Any]  # the latest hours here, oldest first
    progress: float  # of the latest hour's animation
    in_pause: bool  # the latest hour is still on screen
    asking: bool


class QuestScreen(ABC):
    """One quest's part of the screen."""

    motion: ClassVar[float] = 0.0  # seconds that an hour's animation takes

    @abstractmethod
    def draw(self, canvas: Canvas, moment: QuestMoment) -> None:
        """Draws the quest's things on the planet's ground, in a canvas of at least 54 by 9."""

    @abstractmethod
    def draw_choices(self, canvas: Canvas, quest: Any) -> None:
        """Draws what can be chosen, in a row under the picture."""

    @abstractmethod
    def on_key(self, press: Press, quest: Any) -> Move | None:
        """Returns the move that a key makes, if any."""

    @abstractmethod
    def keys(self, quest: Any) -> list[KeyHint]:
        """Returns the keys to show in the footer."""

    def needs_pause(self, quest: Any) -> bool:
        """Returns whether the latest hour must be seen before the picture starts afresh."""
        return False
