"""One page of how the player is getting on."""

from collections.abc import Sequence
from typing import NamedTuple

from arcade.play.account import Account
from arcade.play.history import result_of
from arcade.play.mode import Mode, Visit
from arcade.screens.plain_session import PlainSession
from arcade.screens.posters import draw_poster
from arcade.store.mode_states import mistakes_due
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.scene import Scene, Window
from arcade.ui.widgets import KeyHint, facts, header, notice

_GAMES_SHOWN, _GAMES_IN_A_MEAN = 100, 10
_MISTAKES_DUE = "Some of your mistakes are waiting to be put right."
_LEAST_SCALE = 0.1  # the top of the chart stands for at least this much chance
_AXIS_WIDTH, _WIDEST_BAR = 5, 5
_FIGURES_WIDTH, _POSTER_WIDTH = 46, 30


class PlayerProgress(NamedTuple):
    """How a player is getting on."""

    headlines: dict[str, str]  # each mode's figures, by name
    has_mistakes_due: bool
    losses: list[float]  # the chance lost to mistakes in each of the latest games, oldest first

    def trend(self) -> str:
        """Returns the mistakes over time, in a sentence."""
        latest, earlier = self.losses[-_GAMES_IN_A_MEAN:], self.losses[-2 * _GAMES_IN_A_MEAN : -_GAMES_IN_A_MEAN]
        if not latest:
            return "Your mistakes will show here once you finish a stage without a hint."
        told = f"Points lost to mistakes: {100 * sum(latest) / len(latest):.1f} a game in your last {len(latest)}"
        return told + (
            f", and {100 * sum(earlier) / len(earlier):.1f} in the {len(earlier)} before." if earlier else "."
        )


def progress_of(account: Account, modes: Sequence[Mode]) -> PlayerProgress:
    """Reads the store, so it belongs on a worker."""
    library = account.library
    results = (result_of(account.catalog, entry) for entry in reversed(library.latest_graded(_GAMES_SHOWN)))
    losses = [each.entry.loss or 0.0 for each in results if each.seat and not each.loss_scale]
    headlines = {name: figure for mode in modes for name, figure in mode.headlines(account).items()}
    return PlayerProgress(headlines, bool(mistakes_due(library, account.venue.today())), losses)


async def tell_progress(plain: PlainSession) -> None:
    """Prints the page in plain mode, and offers any mistakes that are waiting to be put right."""
    progress = await plain.account.workers.store.submit(progress_of, plain.account, plain.routes.modes)
    await plain.say(*(f"{name}: {figure}." for name, figure in progress.headlines.items()), progress.trend())
    offers = {"mistakes": "Put your own right", "back": ""}
    if progress.has_mistakes_due and await plain.pick(_MISTAKES_DUE, "Practise", offers) == "mistakes":
        await plain.go_to(Visit("mistakes"))


class ProgressScene(Scene):
    """Shows each mode's figures, over a chart of the mistakes in each game."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._progress: PlayerProgress | None = None

    def on_show(self) -> None:
        self.run(self._load())

    async def _load(self) -> None:
        self._progress = await self.account.workers.store.submit(progress_of, self.account, self.window.routes.modes)

    def on_key(self, press: Press) -> bool:
        if press.action == "choose":
            self.window.go_to(Visit("mistakes"))
        return press.action == "choose"

    def keys(self) -> list[KeyHint]:
        return [("Enter", "your mistakes"), ("Esc", "menu")]

    def draw(self, canvas: Canvas) -> None:
        body, progress = header(canvas, "Progress").inset(1), self._progress
        if progress is None:
            return
        cards, chart = body.split_rows(body.height * 2 // 5)
        self._draw_headlines(cards.split_rows(1)[1], progress.headlines)
        chart.put(1, 1, progress.trend(), "strong")
        if progress.losses:
            self._draw_chart(chart.split_rows(3)[1], progress.losses)
        notice(canvas, _MISTAKES_DUE if progress.has_mistakes_due else "")

    def _draw_headlines(self, canvas: Canvas, headlines: dict[str, str]) -> None:
        """Draws a row for each figure, beside as many of the games' posters as there is room for."""
        panel, pictures = canvas.split_columns(_FIGURES_WIDTH)
        panel.fill("panel")
        rows = [(name, figure, "title") for name, figure in headlines.items()]
        facts(panel.middle(panel.width - 2, len(rows)), rows)
        game_types = list(self.account.catalog)[: pictures.width // _POSTER_WIDTH]
        for part, game_type in zip(pictures.side_by_side(len(game_types), gap=0), game_types, strict=True):
            draw_poster(part.split_columns(1)[1], game_type)

    def _draw_chart(self, canvas: Canvas, losses: list[float]) -> None:
        """Draws a bar for each game, with the latest on the right."""
        axis, plot = canvas.split_columns(_AXIS_WIDTH)
        plot.fill("panel")
        step = max(2, min(_WIDEST_BAR, plot.width // max(1, len(losses))))
        shown = losses[-(plot.width // step) :]
        top = max([_LEAST_SCALE, *shown])
        axis.put(0, 0, f"{top * 100:>4.0f}", "dim")
        axis.put(0, axis.height - 1, f"{0:>4}", "dim")
        halves = [max(1, round(2 * plot.height * loss / top)) for loss in shown]
        for level in range(plot.height):
            row = "".join(" ▄█"[max(0, min(2, half - 2 * level))] * (step - 1) + " " for half in halves)
            plot.put(0, plot.height - 1 - level, row, "title")
