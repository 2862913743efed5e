"""The whole review of a game: the three parts of its result, and every costly choice."""

from arcade.analysis.review import YEARS, Review
from arcade.narration.narrator import AnyNarrator
from arcade.narration.review import gift_lines, judgement, mistake_line, parts, scale_name
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.screens.scene import Manager, Scene
from arcade.ui.widgets import KeyHint, header

_ROWS, _BAR = 9, 18
_MEANINGS = ("to expect with best play", "what the dice changed", "what choices changed", "how it came out")


class ReviewScene(Scene):
    def __init__(self, manager: Manager, review: Review, narrator: AnyNarrator) -> None:
        super().__init__(manager)
        self._review, self._narrator = review, narrator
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
        header(canvas, "Review", self._narrator.title)
        canvas.put(2, 2, scale_name(review), "strong")
        amounts = (review.par, review.luck, review.mistakes, review.result)
        largest = max(map(abs, amounts)) or 1
        for y, ((name, figure), amount, meaning) in enumerate(zip(parts(review), amounts, _MEANINGS, strict=True), 4):
            canvas.put(4, y, f"{name:<9}{figure:>9}")
            canvas.put(24, y, meaning, "dim")
            helps = (amount < 0) == (review.unit == YEARS) and not (name == "mistakes" and review.has_gamble())
            role = "dim" if name in ("par", "result") else "good" if helps else "bad"
            canvas.put(52, y, "█" * round(_BAR * abs(amount) / largest), role)
        canvas.paragraph(2, 9, [judgement(review), *gift_lines(review)])
        if self._lines:
            canvas.put(2, 12, "The costliest choices", "strong")
            canvas.paragraph(2, 13, self._lines[self._top : self._top + _ROWS])
