"""The rules and the keys, on top of any other screen."""

from typing import TYPE_CHECKING

from arcade.resources import passage
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.screens.scene import Scene
from arcade.ui.widgets import KeyHint, header, with_bindings

if TYPE_CHECKING:
    from arcade.ui.manager import ScreenManager

_KEYS = (
    ("▲▼◄► {left}{down}{up}{right}", "move"), ("Enter", "choose, or skip"), ("0-9", "a numbered choice"),
    ("{act}", "throw, or act"), ("{hint}", "hint"), ("{heat_map}", "heat map"),
    ("{pause}", "pause"), ("{step}", "one step"), ("{faster} {slower}", "speed"),
    ("{again}", "play again"), ("Esc", "back to the menu"), ("Ctrl-L", "redraw"),
)  # fmt: skip
_MOST_LINES = 15


class HelpScene(Scene):
    """Shows the rules of the screen below it."""

    def __init__(self, manager: "ScreenManager", rules: list[str] | None) -> None:
        super().__init__(manager)
        self._rules = rules or passage("arcade", "welcome")

    def on_key(self, press: Press) -> bool:
        if press.action in ("help", "choose"):
            self.manager.back()
        return press.action in ("help", "choose")

    def keys(self) -> list[KeyHint]:
        return [("Esc", "back")]

    def draw(self, canvas: Canvas) -> None:
        header(canvas, "Rules and keys")
        canvas.paragraph(2, 2, self._rules[:_MOST_LINES])
        canvas.put(0, 17, "─" * canvas.width, "dim")
        for index, (key, label) in enumerate(with_bindings(_KEYS, self.manager.account.settings.keys)):
            x, y = (0, 25, 51)[index % 3], 18 + index // 3
            canvas.spans(x, y, (f"{key:>{10 if x == 0 else 7}} ", "key"), (label, "text"))
