"""The Tour: a path of stages for each game, and under them the files in the stages folder."""

from functools import partial
from pathlib import Path
from textwrap import wrap
from typing import TYPE_CHECKING

from arcade.engine.setup import AnySetup
from arcade.errors import ArcadeError
from arcade.narration.stages import star_marks
from arcade.session.ranking import Star, star_goals
from arcade.session.stages import setup_in, tour_setup
from arcade.session.tour import TourProgress
from arcade.store.stage_files import TourStop, files_in
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.screens.scene import Scene
from arcade.ui.widgets import KeyHint, arrows, header
from arcade.width import clipped

if TYPE_CHECKING:
    from arcade.ui.manager import ScreenManager

_LEFT, _FIRST_ROW, _ROWS_PER_PATH, _COLUMNS_PER_STOP = 4, 1, 4, 6
_DETAIL_ROW, _TEXT_WIDTH = 16, 74


class TourScene(Scene):
    """A row for each path. The cursor starts on what is next, and moves on after each game."""

    is_hub = True

    def __init__(self, manager: "ScreenManager", game: str | None = None) -> None:
        """`game` is the path to start on."""
        super().__init__(manager)
        self._game = game
        self._progress: TourProgress | None = None
        self._rows: list[list[TourStop] | list[Path]] = []
        self._row = self._column = 0
        self._stars_seen: int | None = None
        self._setups: dict[TourStop, AnySetup] = {}

    def on_enter(self) -> None:
        account = self.manager.account
        self.load(lambda: (TourProgress(account), list(files_in(account.stage_folder).values())), self._loaded)

    def _loaded(self, found: tuple[TourProgress, list[Path]]) -> None:
        progress, files = found
        self._progress, self._rows = progress, [list(path) for path in progress.paths.values()]
        if files:
            self._rows.append(files)
        self._move(0, 0)
        if self._stars_seen != progress.total()[0]:
            stop = progress.next_on(self._game) if self._game in progress.paths else progress.next()
            if stop:
                self._row, self._column = list(progress.paths).index(stop.game), stop.number - 1
        self._stars_seen = progress.total()[0]

    def _move(self, down: int, right: int) -> None:
        self._row = (self._row + down) % len(self._rows)
        self._column = max(0, min(self._column + right, len(self._rows[self._row]) - 1))

    def _setup(self, stop: TourStop) -> AnySetup:
        if stop not in self._setups:
            self._setups[stop] = tour_setup(self.manager.account.catalog, stop)
        return self._setups[stop]

    def on_key(self, press: Press) -> bool:
        down, right = press.step("up", "down"), press.step("left", "right")
        if self._progress is None:
            return False
        if down or right:
            self._move(down, right)
        elif press.action == "choose":
            self._open(self._progress, self._rows[self._row][self._column])
        else:
            return False
        return True

    def _open(self, progress: TourProgress, chosen: TourStop | Path) -> None:
        if isinstance(chosen, Path):
            self.think(partial(setup_in, self.manager.account.catalog, chosen, chosen.name), self.manager.introduce)
        elif progress.is_open(chosen):
            self._game = chosen.game
            self.manager.introduce(self._setup(chosen))
        else:
            raise ArcadeError(f"earn a star on stage {chosen.number - 1} to open this one")

    def keys(self) -> list[KeyHint]:
        return [("Enter", "play"), ("◄►", "stage"), ("▲▼", "game"), ("Esc", "menu")]

    def draw(self, canvas: Canvas) -> None:
        progress = self._progress
        header(canvas, "The Tour", "{} of {} stars".format(*progress.total()) if progress else "")
        if progress is None:
            return
        chosen = self._rows[self._row][self._column]
        for row, (game, path) in enumerate(progress.paths.items()):
            y = _FIRST_ROW + 1 + row * _ROWS_PER_PATH
            canvas.put(2, y, self.manager.account.catalog[game].title, "strong" if row == self._row else "dim")
            for stop in path:
                self._draw_stop(canvas, y + 1, progress, stop, stop == chosen)
                # The cursor goes to the start of its row first, since the rows may differ in length.
                keys = *["left"] * self._column, *arrows(row - self._row), *["right"] * (stop.number - 1), "enter"
                canvas.clickable(_LEFT + (stop.number - 1) * _COLUMNS_PER_STOP, y + 1, _COLUMNS_PER_STOP - 1, 2, *keys)
        if len(self._rows) > len(progress.paths):
            self._draw_files(canvas, isinstance(chosen, Path))
        canvas.put(0, _DETAIL_ROW - 1, "─" * canvas.width, "dim")
        if isinstance(chosen, TourStop):
            self._draw_details(canvas, progress, chosen)
        else:
            canvas.put(2, _DETAIL_ROW, clipped(chosen.name, _TEXT_WIDTH), "title")
            canvas.put(2, _DETAIL_ROW + 1, "A stage from the stages folder. It earns no stars.", "dim")

    def _draw_stop(self, canvas: Canvas, y: int, progress: TourProgress, stop: TourStop, is_chosen: bool) -> None:
        x, is_open = _LEFT + (stop.number - 1) * _COLUMNS_PER_STOP, progress.is_open(stop)
        if stop.number > 1:
            canvas.put(x - 2, y, "──" if is_open else "··", "key" if is_open else "dim")
        label = f"[{stop.number:>2}]" if is_open else f" {stop.number:>2} "
        canvas.put(
            x,
            y,
            f"►{stop.number:>2} " if is_chosen else label,
            "selected" if is_chosen else "key" if is_open else "dim",
        )
        if is_open:
            canvas.put(x + 1, y + 1, star_marks(star in progress.stars(stop) for star in Star), "notice")

    def _draw_files(self, canvas: Canvas, is_chosen: bool) -> None:
        count = len(self._rows[-1])
        label = f"►File {self._column + 1} of {count} " if is_chosen else f"The stages folder ({count})"
        canvas.put(2, _DETAIL_ROW - 2, label, "selected" if is_chosen else "dim")

    def _draw_details(self, canvas: Canvas, progress: TourProgress, stop: TourStop) -> None:
        setup = self._setup(stop)
        assert setup.stage is not None
        canvas.put(2, _DETAIL_ROW, f"{stop.number}. {setup.stage.name}", "title")
        canvas.paragraph(2, _DETAIL_ROW + 1, wrap(setup.stage.about, _TEXT_WIDTH, max_lines=2))
        if not progress.is_open(stop):
            canvas.put(2, _DETAIL_ROW + 3, f"Any star on stage {stop.number - 1} opens it.", "dim")
            return
        for y, (star, goal) in enumerate(star_goals(setup.rules).items(), start=_DETAIL_ROW + 3):
            has = star in progress.stars(stop)
            canvas.put(2, y, f"{star_marks([has])} {goal}", "notice" if has else "dim")
