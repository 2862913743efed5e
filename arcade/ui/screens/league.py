"""A league's table, live, and as large as the window allows."""

from functools import partial
from typing import TYPE_CHECKING

from arcade.narration.leagues import LEAGUE_HEADING, LEAGUE_LEGEND, NO_LEAGUES, place_figures, progress_of
from arcade.store.leagues import POINTS, League, Place, leagues
from arcade.text import printable
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.posters import page_under_poster
from arcade.ui.screens.scene import Scene
from arcade.ui.sprites import can_letter, lettering
from arcade.ui.widgets import KeyHint, gauge, header, notice, window

if TYPE_CHECKING:
    from arcade.ui.manager import ScreenManager

_REFRESH_SECONDS = 1.0
_FIGURES = LEAGUE_HEADING.strip()
_NAME_WIDTH, _ROWS_FOR_LETTERS, _MOST_ROWS = 23, 5, 9


class LeagueScene(Scene):
    """Reads the store every second, since the matches are played in other sessions or in another process."""

    scrolls = True

    def __init__(self, manager: "ScreenManager", name: str | None = None) -> None:
        """With no name, left and right go through all the leagues."""
        super().__init__(manager)
        self._name = name
        self._leagues: list[League] | None = None
        self._shown = self._cursor = 0
        self._rows = 1  # on a page, as last drawn
        self._age = _REFRESH_SECONDS

    def on_tick(self, seconds: float) -> None:
        self._age += seconds
        if self.manager.lobby:
            self._loaded(self.manager.lobby.leagues)
        elif self._age >= _REFRESH_SECONDS * 0.9:
            self._age = 0.0
            self.load(partial(leagues, self.manager.account.library.database, self._name), self._loaded)

    def _loaded(self, found: list[League]) -> None:
        self._leagues = found

    def next_tick(self) -> float | None:
        return _REFRESH_SECONDS

    def on_key(self, press: Press) -> bool:
        across, down = press.step("left", "right"), press.step("up", "down")
        self._shown, self._cursor = self._shown + across, max(0, self._cursor + down * self._rows)
        return bool(across or down)

    def keys(self) -> list[KeyHint]:
        return [*[("◄►", "league")] * (len(self._leagues or ()) > 1), ("▲▼", "page"), ("Esc", "back")]

    def draw(self, canvas: Canvas) -> None:
        if not self._leagues:
            page_under_poster(header(canvas, "League"), 3).centre(1, "" if self._leagues is None else NO_LEAGUES)
            return
        league = self._leagues[self._shown % len(self._leagues)]
        heading, rows = header(canvas, printable(league.name), progress_of(league)).inset(1).split_rows(1)
        heading.right(0, f"{_FIGURES} ", "dim")
        height = max(1, min(_MOST_ROWS, rows.height // max(1, len(league.table))))
        self._rows, self._cursor = rows.height // height, max(0, min(self._cursor, len(league.table) - 1))
        most = POINTS["won"] * max(1, len(league.table) - 1)
        for y, index in enumerate(window(self._cursor, len(league.table), self._rows)):
            row = rows.part(0, y * height, rows.width, max(1, height - 1))
            self._draw_place(row, f"{index + 1} {printable(league.table[index].player)}", league.table[index], most)
        notice(canvas, LEAGUE_LEGEND, "dim")

    def _draw_place(self, canvas: Canvas, label: str, place: Place, most: int) -> None:
        canvas.fill("panel")
        rest, figures = canvas.split_columns(-len(_FIGURES) - 2)
        figures.right(canvas.height // 2, f"{place_figures(place)} ", "strong")
        name, bar = rest.split_columns(max(_NAME_WIDTH, rest.width * 3 // 5))
        gauge(bar, place.points() / most, "title")
        is_large = canvas.has_pixels and canvas.height >= _ROWS_FOR_LETTERS - 1 and can_letter(label)
        if is_large and (words := lettering(label, "w", 1)).width < name.width:
            name.paint(words, 1, canvas.height - words.height // 2)
        else:
            name.put(1, canvas.height // 2, label, "strong")
