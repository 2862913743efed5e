"""How a game ended, and how much of that was luck."""

from arcade.analysis.coach import WinCoach
from arcade.narration.listings import placing_line
from arcade.narration.review import judgement, mistake_line, share_lines, sum_line
from arcade.play.cabinet import Setup
from arcade.play.chair import Chair
from arcade.play.sitting import Summary
from arcade.scenes.review import ReviewScene
from arcade.scenes.scene import Scene, Stage
from arcade.ui.board import AnyBoard, Moment
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.widgets import NOTICE_ROW, KeyHint, header, swing_graph

_FANFARE_SECONDS, _FANFARE_FRAME = 2.0, 0.125


class ResultScene(Scene):
    def __init__(self, stage: Stage, chair: Chair, board: AnyBoard) -> None:
        super().__init__(stage)
        self._chair, self._table, self._board = chair, chair.table, board
        self._id = self._table.id_for(stage.visitor)
        self._seconds = 0.0

    def _summary(self) -> Summary:
        assert self._table.summary is not None
        return self._table.summary

    def _placing(self) -> str:
        return placing_line(self._summary().placing) if self._chair.owns_table else ""

    def _fanfare(self) -> bool:
        placing, still = self._summary().placing, self.stage.visitor.settings.reduced_motion
        return bool(self._placing() and placing and placing.new_best and self._seconds < _FANFARE_SECONDS and not still)

    def _share_text(self) -> list[str]:
        table = self._table
        if not table.daily or table.is_practice or not self._chair.owns_table:
            return []
        return share_lines(self._board.narrator, table.view, table.daily, self._summary().review)

    def on_tick(self, seconds: float) -> None:
        self._seconds += seconds
        self.stage.parting = self._share_text() or self.stage.parting

    def next_tick(self) -> float | None:
        if self._fanfare():
            return _FANFARE_FRAME
        return 0.25 if self._chair.counts_seconds() or self._table.solving is not None else None

    def on_key(self, press: Press) -> bool:
        review = self._summary().review
        if press.action == "again" and self._chair.owns_table:
            self.stage.start(Setup(self._table.game))
        elif press.action == "again" and self._chair.again_label():
            self._chair.again()
        elif press.key == "v" and review and review.decisions:
            self.stage.open(ReviewScene(self.stage, review, self._board.narrator))
        elif press.key == "w" and self._id and self._chair.owns_table:
            self.stage.replay(self._id)
        else:
            return False
        return True

    def rules(self) -> list[str]:
        return self._board.narrator.instructions()

    def keys(self) -> list[KeyHint]:
        review = self._summary().review
        hints = [("{again}", self._chair.again_label())] if self._chair.again_label() else []
        hints += [("v", "review")] if review and review.decisions else []
        hints += [("w", "watch replay")] if self._id and self._chair.owns_table else []
        return [*hints, ("Esc", "back")]

    def draw(self, canvas: Canvas) -> None:
        table, summary = self._table, self._summary()
        header(canvas, self._board.narrator.title, self._chair.caption())
        self._board.draw_ending(canvas, Moment(table.view, table.beats, coach=table.coach))
        if summary.swing and isinstance(table.coach, WinCoach):
            swing_graph(canvas, 10, table.coach.sides, summary.swing)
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
        canvas.centre(NOTICE_ROW, self._chair.status(), "notice")

    def _draw_review(self, canvas: Canvas, summary: Summary) -> None:
        if review := summary.review:
            canvas.centre(17, sum_line(review), "strong")
            canvas.centre(18, judgement(review))
            for decision in review.costliest()[:1]:
                canvas.centre(19, mistake_line(decision, review, self._board.narrator), "dim")
        elif self._table.cabinet.coach:
            done = "" if self._table.solving is None else f" {self._table.solving:.0%}"
            canvas.centre(17, f"Working out how much was luck ...{done}", "dim")

    def _small_print(self, summary: Summary) -> list[str]:
        parts = [f"Seed {summary.seed}", *([f"game {self._id}"] if self._id else [])]
        return [*parts, "not ranked"] if self._chair.owns_table and not self._table.is_ranked() else parts
