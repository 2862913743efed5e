"""The whole review of a game: the three parts of its result, and every costly choice."""

from typing import TYPE_CHECKING, Generic

from arcade.analysis.review import Review
from arcade.narration.narrator import Narrator
from arcade.narration.review import (
    assumption_lines,
    expense_lines,
    gamble_lines,
    gift_lines,
    judgement,
    mistake_line,
    parts,
    scale_name,
)
from arcade.rules.protocol import State
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.screens.scene import Scene
from arcade.ui.widgets import KeyHint, header

if TYPE_CHECKING:
    from arcade.ui.manager import ScreenManager

_ROWS, _BAR = 9, 18
_MEANINGS = ("to expect with best play", "what the dice changed", "what choices changed", "how it came out")


class ReviewScene(Scene, Generic[State]):
    """Shows the accounts, and a list that scrolls."""

    scrolls = True

    def __init__(self, manager: "ScreenManager", title: str, review: Review[State], narrator: Narrator[State]) -> None:
        super().__init__(manager)
        self._title, self._review, self._narrator = title, review, narrator
        self._lines = [mistake_line(decision, review, narrator) for decision in review.costliest()]
        self._top = 0

    def on_key(self, press: Press) -> bool:
        step = press.step("up", "down")
        self._top = max(0, min(self._top + step, len(self._lines) - _ROWS))
        return bool(step)

    def keys(self) -> list[KeyHint]:
        return [*([("▲▼", "scroll")] if len(self._lines) > _ROWS else []), ("Esc", "back")]

    def draw(self, canvas: Canvas) -> None:
        review = self._review
        header(canvas, "Review", self._title)
        canvas.paragraph(2, 1, gamble_lines(review, self._narrator), "bad")
        canvas.put(2, 2, scale_name(review, self._narrator), "strong")
        amounts = (review.par, review.luck, review.mistakes, review.result)
        largest = max(map(abs, amounts)) or 1
        for y, ((name, figure), amount, meaning) in enumerate(zip(parts(review), amounts, _MEANINGS, strict=True), 4):
            canvas.put(4, y, f"{name:<9}{figure:>9}")
            canvas.put(24, y, meaning, "dim")
            helps = (amount < 0) == bool(review.scale) and not (name == "mistakes" and review.has_gamble())
            role = "dim" if name in ("par", "result") else "good" if helps else "bad"
            canvas.put(52, y, "█" * round(_BAR * abs(amount) / largest), role)
        canvas.paragraph(
            2,
            9,
            [
                judgement(review, self._narrator),
                *assumption_lines(self._narrator),
                *expense_lines(review, self._narrator),
                *gift_lines(review),
            ],
        )
        if self._lines:
            canvas.put(2, 12, "The costliest choices", "strong")
            canvas.paragraph(2, 13, self._lines[self._top : self._top + _ROWS])
