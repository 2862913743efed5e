"""The rules and the keys, on top of any other screen."""

from math import ceil

from arcade.narration.narrator import AnyNarrator
from arcade.resources import passage
from arcade.screens.posters import page_under_poster
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.scene import Scene, Window
from arcade.ui.widgets import KeyHint, header, with_bindings
from arcade.width import columns

_EVERYWHERE = (("{left} {down} {up} {right}", "as ◄ ▼ ▲ ►"), ("Ctrl-L", "redraw"))
_KEYS_IN_A_ROW, _GAP = 3, 5
_MOST_LINES = 15


def figures_and_rules(narrator: AnyNarrator) -> list[str]:
    """Returns the help for a finished game: a page on what its figures mean, and then its rules."""
    return [*passage("arcade", "figures"), "", *narrator.instructions()]


class HelpScene(Scene):
    """Shows the rules of the screen below it, and the keys that work there."""

    def __init__(self, window: Window, below: Scene) -> None:
        super().__init__(window)
        self._rules = below.help_lines() or passage("arcade", "welcome")
        hints = with_bindings([*below.keys(), *_EVERYWHERE], self.account.settings.keys)
        self._keys = [(key, label) for key, label in hints if key != "Esc"]  # here, Esc closes the help
        self._page, self._pages = 0, ceil(len(self._rules) / _MOST_LINES)

    def on_key(self, press: Press) -> bool:
        if press.action in ("help", "choose"):
            self.window.back()
        self._page = max(0, min(self._page + press.step("up", "down"), self._pages - 1))
        return press.action in ("help", "choose")

    def keys(self) -> list[KeyHint]:
        turning = [("▲▼", f"page {self._page + 1} of {self._pages}")] if self._pages > 1 else []
        return [*turning, ("Esc", "back")]

    def draw(self, canvas: Canvas) -> None:
        viewer = self.window.viewer
        body = header(canvas, "Rules and keys")
        rows = min(len(self._rules), _MOST_LINES)
        key_rows = ceil(len(self._keys) / _KEYS_IN_A_ROW)
        page = page_under_poster(body, rows + 2 + key_rows, viewer.live.game_type if viewer else None)
        page.paragraph(0, 0, self._rules[self._page * rows :][:rows])
        heading, keys = page.split_rows(-1 - key_rows)[1].split_rows(1)
        heading.put(0, 0, "The keys, once you go back:", "dim")
        keys.fill("panel")
        left = 1
        for column in range(_KEYS_IN_A_ROW):
            left = _draw_column(keys, left, self._keys[column::_KEYS_IN_A_ROW]) + _GAP


def _draw_column(canvas: Canvas, left: int, hints: list[KeyHint]) -> int:
    """Draws keys one under another, with their labels lined up, and returns where the longest ends."""
    middle, right = left + max((columns(key) for key, _ in hints), default=0), left
    for row, (key, label) in enumerate(hints):
        right = max(right, canvas.spans(middle - columns(key), row, (key, "key"), (f" {label}", "text")))
    return right
