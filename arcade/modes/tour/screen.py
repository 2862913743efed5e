"""The Tour: a path of stages for each game, and under them the files in the stages folder."""

from collections.abc import Sequence
from pathlib import Path

from arcade.engine.setup import AnySetup
from arcade.errors import ArcadeError
from arcade.modes.tour.mode import Stars, TourProgress, star_goals
from arcade.modes.tour.trail import Stop, draw_trail
from arcade.narration.stages import star_marks
from arcade.play.stages import served_stage, title_of_file, tour_setup
from arcade.screens.look import look_of
from arcade.screens.stage_intro import StageIntroScene
from arcade.store.user_files import TourStop, files_in
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.scene import Scene, Window
from arcade.ui.widgets import PAGE_WIDTH, KeyHint, arrows, header
from arcade.width import clipped, wrap

_DETAIL_ROWS = 6


class TourScene(Scene):
    """A row for each path. The cursor starts on what is next, and moves on after each game."""

    is_hub = True

    def __init__(self, window: Window, game: str | None = None) -> None:
        """`game` is the path to start on."""
        super().__init__(window)
        self._game = game
        self._progress: TourProgress | None = None
        self._rows: list[list[TourStop] | list[Path]] = []
        self._row = self._column = 0
        self._stars_seen: int | None = None
        self._setups: dict[TourStop, AnySetup] = {}

    def on_show(self) -> None:
        self.run(self._load())

    def _read_store(self) -> tuple[TourProgress, list[Path]]:
        return TourProgress(self.account), list(files_in(self.account.venue.stage_folder).values())

    async def _load(self) -> None:
        progress, files = await self.account.workers.store.submit(self._read_store)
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
            self._setups[stop] = tour_setup(self.account.catalog, stop)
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
            self.run(self._open_file(chosen))
        elif progress.is_open(chosen):
            self._game = chosen.game
            self.window.open(StageIntroScene(self.window, self._setup(chosen)))
        else:
            raise ArcadeError(f"earn a star on stage {chosen.number - 1} to open this one")

    async def _open_file(self, path: Path) -> None:
        setup = await self.account.workers.solve.submit(served_stage, self.account, path.name)
        self.window.open(StageIntroScene(self.window, setup))

    def keys(self) -> list[KeyHint]:
        return [("Enter", "play"), ("◄►", "stage"), ("▲▼", "game"), ("Esc", "menu")]

    def draw(self, canvas: Canvas) -> None:
        progress = self._progress
        body = header(canvas, "The Tour", "{} of {} stars".format(*progress.total()) if progress else "")
        if progress is None:
            return
        chosen = self._rows[self._row][self._column]
        paths, details = body.split_rows(-_DETAIL_ROWS)
        rows_each = paths.height // len(progress.paths)
        for row, path in enumerate(progress.paths.values()):
            self._draw_path(paths.part(0, row * rows_each, paths.width, rows_each), progress, row, path)
        details = details.middle(PAGE_WIDTH, _DETAIL_ROWS)
        if len(self._rows) > len(progress.paths):
            self._draw_files(details, isinstance(chosen, Path))
        if isinstance(chosen, TourStop):
            self._draw_details(details, progress, chosen)
        else:
            title = title_of_file(self.account, chosen) or chosen.name
            details.put(0, 0, clipped(title, PAGE_WIDTH // 2), "title")
            details.put(0, 1, "A stage from the stages folder. It earns no stars.", "dim")

    def _draw_path(self, canvas: Canvas, progress: TourProgress, row: int, path: Sequence[TourStop]) -> None:
        game_type = self.account.catalog[path[0].game]
        if canvas.has_pixels and (
            ground := look_of(game_type).poster(canvas.width, 2 * canvas.height, with_cast=False)
        ):
            canvas.paint(ground)
        stops = [
            Stop(
                progress.is_open(stop),
                is_chosen=(row, index) == (self._row, self._column),
                stars=tuple(star in progress.stars(stop) for star in Stars),
            )
            for index, stop in enumerate(path)
        ]
        for index, place in enumerate(draw_trail(canvas, stops)):
            # The cursor goes to the start of its row first, since the rows may differ in length.
            place.clickable(*["left"] * self._column, *arrows(row - self._row), *["right"] * index, "enter")
        canvas.put(1, 0, f" {game_type.title} ", "title" if row == self._row else "dim")

    def _draw_files(self, canvas: Canvas, is_chosen: bool) -> None:
        count = len(self._rows[-1])
        label = f"►File {self._column + 1} of {count} " if is_chosen else f"▼ The stages folder ({count})"
        canvas.right(0, label, "selected" if is_chosen else "dim")

    def _draw_details(self, canvas: Canvas, progress: TourProgress, stop: TourStop) -> None:
        setup = self._setup(stop)
        assert setup.stage is not None
        canvas.put(0, 0, f"{stop.number}. {setup.stage.name}", "title")
        canvas.paragraph(0, 1, wrap(setup.stage.about, canvas.width, max_lines=2))
        goals = canvas.split_rows(-len(Stars))[1]
        if not progress.is_open(stop):
            goals.put(0, 0, f"Any star on stage {stop.number - 1} opens it.", "dim")
            return
        for y, (star, goal) in enumerate(star_goals(setup.rules).items()):
            has = star in progress.stars(stop)
            goals.put(0, y, f"{star_marks([has])} {goal}", "notice" if has else "dim")
