"""How a game ended, and how much of that was luck."""

from arcade.analysis.coach import WinCoach
from arcade.narration.listings import placing_line
from arcade.narration.review import judgement, mistake_line, share_lines, sum_line
from arcade.session.cabinet import Setup
from arcade.session.sitting import Summary
from arcade.session.viewer import Viewer
from arcade.ui.board import AnyBoard, Moment
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.screens.review import ReviewScene
from arcade.ui.screens.scene import Manager, Scene
from arcade.ui.widgets import NOTICE_ROW, KeyHint, header, swing_graph

_FANFARE_SECONDS, _FANFARE_FRAME = 2.0, 0.125


class ResultScene(Scene):
    def __init__(self, manager: Manager, viewer: Viewer, board: AnyBoard) -> None:
        super().__init__(manager)
        self._viewer, self._live, self._board = viewer, viewer.live, board
        self._id = self._live.id_for(manager.account)
        self._seconds = 0.0

    def _summary(self) -> Summary:
        assert self._live.summary is not None
        return self._live.summary

    def _placing(self) -> str:
        return placing_line(self._summary().placing) if self._viewer.owns_live else ""

    def _fanfare(self) -> bool:
        placing, still = self._summary().placing, self.manager.account.settings.reduced_motion
        return bool(self._placing() and placing and placing.new_best and self._seconds < _FANFARE_SECONDS and not still)

    def _share_text(self) -> list[str]:
        live = self._live
        if not live.daily or live.is_practice or not self._viewer.owns_live:
            return []
        return share_lines(self._board.narrator, live.view, live.daily, self._summary().review)

    def on_tick(self, seconds: float) -> None:
        self._seconds += seconds
        self.manager.parting = self._share_text() or self.manager.parting

    def next_tick(self) -> float | None:
        if self._fanfare():
            return _FANFARE_FRAME
        return 0.25 if self._viewer.counts_seconds() or self._live.solving is not None else None

    def on_key(self, press: Press) -> bool:
        review = self._summary().review
        if press.action == "again" and self._viewer.owns_live:
            self.manager.start(Setup(self._live.game))
        elif press.action == "again" and self._viewer.again_label():
            self._viewer.again()
        elif press.key == "v" and review and review.decisions:
            self.manager.open(ReviewScene(self.manager, review, self._board.narrator))
        elif press.key == "w" and self._id and self._viewer.owns_live:
            self.manager.replay(self._id)
        else:
            return False
        return True

    def help_lines(self) -> list[str]:
        return self._board.narrator.instructions()

    def keys(self) -> list[KeyHint]:
        review = self._summary().review
        hints = [("{again}", self._viewer.again_label())] if self._viewer.again_label() else []
        hints += [("v", "review")] if review and review.decisions else []
        hints += [("w", "watch replay")] if self._id and self._viewer.owns_live else []
        return [*hints, ("Esc", "back")]

    def draw(self, canvas: Canvas) -> None:
        live, summary = self._live, self._summary()
        header(canvas, self._board.narrator.title, self._viewer.caption())
        self._board.draw_ending(canvas, Moment(live.view, live.beats, coach=live.coach))
        if summary.swing and isinstance(live.coach, WinCoach):
            swing_graph(canvas, 10, live.coach.sides, summary.swing)
            canvas.centre(16, "How the chances swung, with a draw as half a win", "dim")
        if share := self._share_text():
            canvas.paragraph(2, 14, share, "notice")
            canvas.put(2, 13, "To paste to friends (printed again when you quit):", "dim")
        self._draw_review(canvas, summary)
        canvas.centre(21, " · ".join(self._small_print(summary)), "dim")
        if self._fanfare():
            sparks = "  *  ·  +  ·"
            shift = round(self._seconds / _FANFARE_FRAME) % len(sparks)
            canvas.put(0, 1, (sparks * 8)[shift : shift + canvas.width], "notice")
        if placing := self._placing():
            canvas.centre(1, f" {placing} ", "selected")
        canvas.centre(NOTICE_ROW, self._viewer.status(), "notice")

    def _draw_review(self, canvas: Canvas, summary: Summary) -> None:
        if review := summary.review:
            canvas.centre(17, sum_line(review), "strong")
            canvas.centre(18, judgement(review))
            for decision in review.costliest()[:1]:
                canvas.centre(19, mistake_line(decision, review, self._board.narrator), "dim")
        elif self._live.cabinet.coach:
            done = "" if self._live.solving is None else f" {self._live.solving:.0%}"
            canvas.centre(17, f"Working out how much was luck ...{done}", "dim")

    def _small_print(self, summary: Summary) -> list[str]:
        parts = [f"Seed {summary.seed}", *([f"game {self._id}"] if self._id else [])]
        return [*parts, "not ranked"] if self._viewer.owns_live and not self._live.is_ranked() else parts
