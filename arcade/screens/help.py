"""The rules and the keys, on top of any other screen."""

from math import ceil

from arcade.narration.narrator import AnyNarrator
from arcade.resources import passage
from arcade.screens.posters import page_under_poster
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.scene import Scene, Window
from arcade.ui.widgets import KeyHint, header, with_bindings

_KEYS = (
    ("▲▼◄► {left}{down}{up}{right}", "move"), ("Enter", "choose, or skip"), ("0-9", "a numbered choice"),
    ("{act}", "act, or throw"), ("{hint}", "hint"), ("{heat_map}", "heat map"),
    ("{pause}", "pause"), ("{step}", "one step"), ("{faster} {slower}", "speed"),
    ("v", "review a game"), ("Tab", "other moves"), ("w", "watch both"),
    ("{again}", "play again"), ("Esc", "back"), ("Ctrl-L", "redraw"),
)  # fmt: skip
_KEYS_IN_A_ROW, _KEY_WIDTH = 3, 7
_MOST_LINES = 15


def figures_and_rules(narrator: AnyNarrator) -> list[str]:
    """Returns the help for a finished game: a page on what its figures mean, and then its rules."""
    return [*passage("arcade", "figures"), "", *narrator.instructions()]


class HelpScene(Scene):
    """Shows the rules of the screen below it, and the keys."""

    def __init__(self, window: Window, below: Scene) -> None:
        super().__init__(window)
        self._rules = below.help_lines() or passage("arcade", "welcome")
        idle = [f"{{{action}}}" for action in below.idle_actions()]
        self._keys = [(key, label) for key, label in _KEYS if not any(action in key for action in idle)]
        self._page = 0

    def on_key(self, press: Press) -> bool:
        if press.action in ("help", "choose"):
            self.window.back()
        self._page = max(0, min(self._page + press.step("up", "down"), (len(self._rules) - 1) // _MOST_LINES))
        return press.action in ("help", "choose")

    def keys(self) -> list[KeyHint]:
        turning = [("▲▼", "more")] if len(self._rules) > _MOST_LINES else []
        return [*turning, ("Esc", "back")]

    def draw(self, canvas: Canvas) -> None:
        viewer = self.window.viewer
        body = header(canvas, "Rules and keys")
        rows = min(len(self._rules), _MOST_LINES)
        key_rows = ceil(len(self._keys) / _KEYS_IN_A_ROW)
        page = page_under_poster(body, rows + 1 + key_rows, viewer.live.game_type if viewer else None)
        page.paragraph(0, 0, self._rules[self._page * rows :][:rows])
        keys = page.split_rows(-key_rows)[1]
        keys.fill("panel")
        parts = keys.side_by_side(_KEYS_IN_A_ROW, gap=0)
        for index, (key, label) in enumerate(with_bindings(self._keys, self.account.settings.keys)):
            row, column = divmod(index, _KEYS_IN_A_ROW)
            width = _KEY_WIDTH + 3 if column == 0 else _KEY_WIDTH
            parts[column].spans(0, row, (f"{key:>{width}} ", "key"), (label, "text"))
