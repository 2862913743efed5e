"""The stages of today, or of a past day."""

from arcade.modes.daily.mode import DailyStage, Day, daily_of
from arcade.narration.stages import MARKS_LEGEND, next_daily_line, points
from arcade.play.live import AbandonedError
from arcade.screens.posters import draw_poster, page_under_poster
from arcade.screens.stage_intro import StageIntroScene
from arcade.text import counted, sentence
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.playback import REFRESH_SECONDS
from arcade.ui.scene import Scene, Window
from arcade.ui.widgets import PAGE_WIDTH, KeyHint, card, flow, header

_CARD_ROWS = 3


class DailyScene(Scene):
    """Lists them with the first try at each, and once all are played, gives the lines to paste."""

    is_hub = True

    def __init__(self, window: Window, day: str | None = None) -> None:
        """By default it shows today, whichever day that becomes."""
        super().__init__(window)
        self._past_day = None if day == self.account.venue.today() else day
        self._daily: Day | None = None
        self._cursor = 0
        self._share_made = 0.0
        self._is_loading = self._is_closed = False

    def on_show(self) -> None:
        """After a game that ended past midnight, it still shows that game's day."""
        self._load(self._daily.date if self._daily else self._past_day)

    def _load(self, date: str | None) -> None:
        self._is_loading = True
        self.run(self._make_stages(date))

    async def _make_stages(self, date: str | None) -> None:
        try:
            daily = await self.account.workers.solve.submit(daily_of, self.account, date, self._note_progress)
        finally:
            self._is_loading = False
        self._daily = daily
        self._cursor = next((row for row, stage in enumerate(daily.stages) if stage.review is None), self._cursor)
        self.window.parting = daily.share_lines() or self.window.parting

    def discard(self) -> None:
        self._is_closed = True
        super().discard()

    def _note_progress(self, share: float) -> None:
        if self._is_closed:
            raise AbandonedError
        self._share_made = share

    def next_tick(self) -> float | None:
        return REFRESH_SECONDS if self._is_loading else None

    def has_text_to_copy(self) -> bool:
        return self._daily is not None and not self._daily.unplayed()

    def question_id(self) -> object:
        return self._is_loading

    def on_key(self, press: Press) -> bool:
        if self._daily is None or self._is_loading:
            return False
        stages, digit = self._daily.stages, press.digit()
        if step := press.step("left", "right") or press.step("up", "down"):
            self._cursor = (self._cursor + step) % len(stages)
        elif press.action == "choose" or (digit and digit <= len(stages)):
            self._cursor = digit - 1 if digit else self._cursor
            if self._is_out_of_date():
                self.window.notify("A new day has begun, with new stages.")
                self._load(None)
            else:
                self.window.open(StageIntroScene(self.window, stages[self._cursor].setup))
        else:
            return False
        return True

    def _is_out_of_date(self) -> bool:
        """Returns whether they came for today's daily, and the one on screen is no longer that."""
        return self._daily is not None and not self._past_day and self._daily.date != self.account.venue.today()

    def keys(self) -> list[KeyHint]:
        if self._daily is None:
            return [("Esc", "menu")]
        if self._is_out_of_date():
            return [("Enter", "today's daily"), ("Esc", "menu")]
        is_played = self._daily.stages[self._cursor].review
        return [("Enter", "practise" if is_played else "play"), ("◄►", "move"), ("Esc", "menu")]

    def draw(self, canvas: Canvas) -> None:
        daily = self._daily
        if daily is None:
            making = f"Making the day's stages ... {self._share_made:.0%}" if self._is_loading else ""
            page_under_poster(header(canvas, "Daily"), 3).centre(1, making, "dim")
            return
        body = header(canvas, f"Daily {daily.date}", f"streak: {counted(daily.streak, 'day')}")
        is_today = daily.date == self.account.venue.today()
        if share := daily.share_lines():
            lines = [("To paste to friends (printed again when you quit):", "dim"), *((s, "notice") for s in share)]
            lines.append((sentence(MARKS_LEGEND), "dim"))
        elif is_today:
            lines = [("The same dice for everyone. Finish all, won or lost, to add to your streak.", "dim")]
            lines.append(("First tries count, by the points of chance that you lose to mistakes.", "dim"))
        else:
            lines = [("This day is over, so a game that you begin now is not ranked.", "dim")]
        if is_today:
            lines.append((next_daily_line(daily.date), "dim"))
        stages, words = body.split_rows(-len(lines) - 1)
        flow(words.split_rows(1)[1].middle(PAGE_WIDTH, len(lines)), lines)
        for index, part in enumerate(stages.split_rows(1)[1].inset(1).side_by_side(len(daily.stages))):
            self._draw_stage(part, index, daily.stages[index])

    def _draw_stage(self, canvas: Canvas, index: int, stage: DailyStage) -> None:
        game_type = self.account.catalog[stage.setup.rules.name]
        canvas.clickable(str(index + 1))
        picture, words = canvas.split_rows(-_CARD_ROWS)
        draw_poster(picture, game_type)
        inside = card(words, f"{index + 1} {game_type.title_of(stage.setup)}", index == self._cursor)
        if stage.review:
            flow(inside, [(f"{points(stage.review.mistakes)} lost to mistakes", "good")])
        else:
            inside.put(0, 0, "begun" if stage.first_try else "not played yet", "dim")
