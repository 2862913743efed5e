"""The score tables, one at a time."""

from typing import TYPE_CHECKING

from arcade.narration.listings import NO_SCORES, score_line, table_caption
from arcade.store.scores import ScoreTable
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.screens.scene import Scene
from arcade.ui.widgets import KeyHint, arrows, buttons, header, window

if TYPE_CHECKING:
    from arcade.ui.manager import ScreenManager

_ROWS = 19


class ScoresScene(Scene):
    """Lists the tables, and shows the chosen one."""

    scrolls = True

    def __init__(self, manager: "ScreenManager") -> None:
        super().__init__(manager)
        self._tables: list[ScoreTable] | None = None
        self._cursor = 0
        self.think(manager.account.scores, self._loaded)

    def _loaded(self, tables: list[ScoreTable]) -> None:
        def is_others(table: ScoreTable) -> bool:
            return not any(row.player_id == table.own_id for row in table.rows)

        self._tables = sorted(tables, key=is_others)  # so it opens on those that the player is in

    def on_key(self, press: Press) -> bool:
        step = press.step("up", "down") or press.step("left", "right")
        if step and self._tables:
            self._cursor = (self._cursor + step) % len(self._tables)
        return bool(step)

    def keys(self) -> list[KeyHint]:
        return [*([("▲▼", "table")] if self._tables else []), ("Esc", "menu")]

    def draw(self, canvas: Canvas) -> None:
        header(canvas, "Scores")
        if not self._tables:
            canvas.centre(10, "" if self._tables is None else NO_SCORES)
            return
        for y, index in enumerate(window(self._cursor, len(self._tables), _ROWS), start=2):
            buttons(
                canvas,
                0,
                y,
                [self._tables[index].name.capitalize()],
                0 if index == self._cursor else None,
                [arrows(index - self._cursor)],
            )
        table = self._tables[self._cursor]
        canvas.put(32, 2, table_caption(table), "strong")
        for rank, row in enumerate(table.rows, start=1):
            canvas.put(31, 3 + rank, score_line(table, rank), "good" if row.player_id == table.own_id else "text")
        canvas.paragraph(32, 19, ["Ranked games have default options,", "no chosen seed and no hint."], "dim")
