"""The score tables, one at a time."""

from arcade.narration.listings import NO_SCORES, score_line, table_caption
from arcade.play.reviews import score_tables
from arcade.screens.posters import draw_poster, page_under_poster
from arcade.store.scores import ScoreTable
from arcade.text import capitalised
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.scene import Scene, Window
from arcade.ui.widgets import KeyHint, arrows, card, header, list_row, window

_NAMES_WIDTH, _TABLE_ROWS = 29, 15


class ScoresScene(Scene):
    """Lists the tables, and shows the chosen one."""

    scrolls = True

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._tables: list[ScoreTable] | None = None
        self._cursor = 0
        self.run(self._load())

    async def _load(self) -> None:
        def is_others(table: ScoreTable) -> bool:
            return not any(row.player_id == table.own_id for row in table.rows)

        tables = await self.account.workers.solve.submit(score_tables, self.account, self.window.routes.modes)
        self._tables = sorted(tables, key=is_others)  # so it opens on those that the player is in

    def on_key(self, press: Press) -> bool:
        step = press.step("up", "down") or press.step("left", "right")
        if step and self._tables:
            self._cursor = (self._cursor + step) % len(self._tables)
        return bool(step)

    def keys(self) -> list[KeyHint]:
        return [*([("▲▼", "table")] if self._tables else []), ("Esc", "menu")]

    def _title(self, table: ScoreTable) -> str:
        """Returns a table's name. Against the computer, it reads as in 'Side v level: wins'."""
        for game_type in self.account.catalog:
            for setup in game_type.modes:
                if setup.mode == table.mode and (opponents := setup.opponents()):
                    return f"{capitalised(setup.side)} v {opponents[0].name}:{table.name.removeprefix(table.mode)}"
        return capitalised(table.name)

    def draw(self, canvas: Canvas) -> None:
        body = header(canvas, "Scores")
        if not self._tables:
            page = page_under_poster(body, len(NO_SCORES) + 2)
            if self._tables is not None:
                page.paragraph(0, 1, NO_SCORES)
            return
        names, rest = body.split_rows(1)[1].split_columns(_NAMES_WIDTH)
        for y, index in enumerate(window(self._cursor, len(self._tables), names.height)):
            list_row(names, y, self._title(self._tables[index]), index == self._cursor, arrows(index - self._cursor))
        table, catalog = self._tables[self._cursor], self.account.catalog
        picture, sheet = rest.inset(1).split_rows(-_TABLE_ROWS)
        owners = (game_type for game_type in catalog if any(setup.mode == table.mode for setup in game_type.modes))
        draw_poster(picture, next(owners, catalog[catalog.names[0]]))
        inside = card(sheet, table_caption(table), is_aimed=False)
        for rank, row in enumerate(table.rows, start=1):
            inside.put(0, rank, score_line(table, rank), "good" if row.player_id == table.own_id else "text")
        if table.is_cut:
            inside.put(5, len(table.rows) + 1, "and more below these", "dim")
        inside.paragraph(
            0, inside.height - 2, ["Ranked games have default options,", "no chosen seed and no hint."], "dim"
        )
