"""A stage's instructions."""

from typing import TYPE_CHECKING

from arcade.engine.setup import AnySetup
from arcade.session.ranking import star_goals, tour_key
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.screens.scene import Scene
from arcade.ui.widgets import KeyHint, header

if TYPE_CHECKING:
    from arcade.ui.manager import ScreenManager

_RULE_ROW = 17


class StageIntroScene(Scene):
    """Shows the rules and the stars to be had, and starts the game."""

    def __init__(self, manager: "ScreenManager", setup: AnySetup) -> None:
        super().__init__(manager)
        self._setup = setup
        self._cabinet = manager.account.catalog[setup.rules.name]
        self._lines = self._cabinet.narrator(setup).instructions()

    def help_lines(self) -> list[str]:
        return self._lines

    def on_key(self, press: Press) -> bool:
        if press.action == "choose":
            self.manager.start(self._setup)
        return press.action == "choose"

    def keys(self) -> list[KeyHint]:
        return [("Enter", "start"), ("Esc", "back")]

    def draw(self, canvas: Canvas) -> None:
        header(canvas, self._cabinet.title_of(self._setup), "Press Enter to start")
        canvas.clickable(0, 0, canvas.width, canvas.height, "enter")
        canvas.paragraph(2, 2, self._lines[: _RULE_ROW - 2])
        canvas.put(0, _RULE_ROW, "─" * canvas.width, "dim")
        if self._setup.daily:
            canvas.put(2, _RULE_ROW + 1, "Your first try counts, by the points that it loses to mistakes.", "dim")
        elif tour_key(self._setup) and self._setup.seed is None:
            for y, goal in enumerate(star_goals(self._setup.rules).values(), start=_RULE_ROW + 1):
                canvas.spans(2, y, ("* ", "notice"), (goal, "text"))
            canvas.put(2, _RULE_ROW + 4, "A game with a hint earns no stars.", "dim")
