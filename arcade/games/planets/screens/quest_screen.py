"""What each quest's screen supplies: a picture, and how its answers are chosen."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple

from arcade.games.planets.quest_words import words_for
from arcade.rules.protocol import Move
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.widgets import KeyHint, arrows, buttons


class Sight(NamedTuple):
    """What a quest's picture is drawn from."""

    quest: Any
    turns: Sequence[Any]  # the latest hours here, oldest first
    progress: float  # of the latest hour's animation
    lingering: bool  # the latest hour is still on screen
    asking: bool


class QuestScreen(ABC):
    """One quest's part of the screen."""

    motion: ClassVar[float] = 0.0  # seconds that an hour's animation takes

    @abstractmethod
    def draw(self, canvas: Canvas, sight: Sight) -> None:
        """Draws the quest's things on the planet's ground, in a canvas of at least 54 by 9."""

    @abstractmethod
    def draw_choices(self, canvas: Canvas, quest: Any) -> None:
        """Draws what can be chosen, in a row under the picture."""

    @abstractmethod
    def on_key(self, press: Press, quest: Any) -> Move | None:
        """The move that a key makes, if any."""

    @abstractmethod
    def keys(self, quest: Any) -> list[KeyHint]:
        """For the footer."""

    def lingers(self, quest: Any) -> bool:
        """Whether the latest hour must be seen before the picture starts afresh."""
        return False


class ButtonScreen(QuestScreen):
    """For a quest with a few choices, shown in a row."""

    def __init__(self) -> None:
        self._move: Move | None = None

    def selected(self, quest: Any) -> Move:
        """The move under the cursor."""
        return self._move if self._move and self._move in quest.choices() else str(quest.choices()[0])

    def label(self, move: Move, quest: Any) -> str:
        """What a move's button says."""
        return move.capitalize()

    def typed(self, press: Press, quest: Any) -> Move | None:
        """The move that a key makes at once, if any."""
        return None if press.digit() is None else words_for(quest).understand(press.key, quest)

    def on_key(self, press: Press, quest: Any) -> Move | None:
        moves = quest.choices()
        move = self.typed(press, quest) or (self.selected(quest) if press.action in ("choose", "act") else None)
        step = press.step("left", "right") or press.step("up", "down")
        self._move = move or moves[(moves.index(self.selected(quest)) + step) % len(moves)]
        return move

    def shortcuts(self, quest: Any) -> str:
        """Those keys, for the footer."""
        return " ".join(move[-1] for move in quest.choices())

    def keys(self, quest: Any) -> list[KeyHint]:
        return [("◄►", "move"), ("Enter", "choose"), (self.shortcuts(quest), "at once")]

    def draw_choices(self, canvas: Canvas, quest: Any) -> None:
        moves = quest.choices()
        cursor = moves.index(self.selected(quest))
        clicks = [[*arrows(index - cursor), "enter"] for index in range(len(moves))]
        buttons(canvas, [self.label(move, quest) for move in moves], cursor, clicks)
