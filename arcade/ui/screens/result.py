"""How a game ended, and how much of that was luck."""

from typing import TYPE_CHECKING, Generic

from arcade.narration.listings import deserves_praise, placing_line
from arcade.narration.review import (
    assumption_lines,
    expense_lines,
    gamble_lines,
    judgement,
    mistake_line,
    share_lines,
    sum_line,
)
from arcade.narration.stages import INVITATION, star_marks
from arcade.rules.protocol import State
from arcade.session.live import Summary
from arcade.session.ranking import Star, tour_key
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.moment import Moment
from arcade.ui.playback import REFRESH_SECONDS
from arcade.ui.screens.review import ReviewScene
from arcade.ui.screens.scene import Scene
from arcade.ui.widgets import NOTICE_ROW, KeyHint, header, swing_graph

if TYPE_CHECKING:
    from arcade.ui.screens.game import GameScene

_FANFARE_SECONDS, _FANFARE_FRAME = 2.0, 0.125
_SPARKS = "  *  ·  +  ·"
_PLACING_ROW, _GRAPH_ROW, _SHARE_ROW, _REVIEW_ROW, _SMALL_PRINT_ROW = 1, 10, 13, 17, 21


class ResultScene(Scene, Generic[State]):
    """Follows a game's own scene, which draws the ending."""

    def __init__(self, game: "GameScene[State]") -> None:
        super().__init__(game.manager)
        self._game, self._viewer, self._live, self._narrator = game, game.viewer, game.live, game.narrator
        self._seconds = 0.0
        self._has_rung = False

    def _summary(self) -> Summary[State]:
        assert self._live.summary is not None
        return self._live.summary

    def _own_id(self) -> int | None:
        return self._live.id_for(self.manager.account)

    def _placing(self) -> str:
        summary = self._summary()
        return placing_line(summary.placing, summary.review) if self._viewer.owns_game else ""

    def _fanfare(self) -> bool:
        summary = self._summary()
        is_due = self._viewer.owns_game and deserves_praise(summary.placing, summary.review)
        return is_due and self._seconds < _FANFARE_SECONDS and not self.manager.account.settings.reduced_motion

    def _share_text(self) -> list[str]:
        live = self._live
        if not live.daily or live.setup.stage or live.is_practice() or not self._viewer.owns_game:
            return []
        return share_lines(self._narrator, live.view, live.daily, self._summary().review)

    def on_tick(self, seconds: float) -> None:
        self._seconds += seconds
        if self._summary().stars and not self._has_rung:
            self._has_rung = True
            self.manager.ring()
        self.manager.parting = self._share_text() or self.manager.parting

    def next_tick(self) -> float | None:
        if self._fanfare():
            return _FANFARE_FRAME
        return REFRESH_SECONDS if self._viewer.counts_seconds() or self._live.solving is not None else None

    def on_key(self, press: Press) -> bool:
        review, own_id = self._summary().review, self._own_id()
        if press.action == "again" and self._viewer.owns_game:
            self.manager.start_again()
        elif press.action == "again" and self._viewer.again_label():
            self._viewer.again()
        elif (onwards := self._onwards()) and press.key == onwards[0].lower():
            if self._live.daily and self._live.setup.stage:
                self.manager.open_daily()
            else:
                self.manager.open_tour(self._live.rules.name)
        elif press.key == "v" and review and review.decisions:
            self.manager.open(ReviewScene(self.manager, self._live.title, review, self._narrator))
        elif press.key == "w" and own_id and self._viewer.owns_game:
            self.manager.replay(own_id)
        else:
            return False
        return True

    def _onwards(self) -> KeyHint | None:
        """The key that leads on to more stages."""
        setup = self._live.setup
        if not (self._viewer.owns_game and self._live.cabinet.stage_keys):
            return None
        if setup.stage is None:
            return "t", "Tour"
        return ("Enter", "next") if self._live.daily or tour_key(setup) else None

    def has_text_to_copy(self) -> bool:
        return True  # the seed, at least

    def help_lines(self) -> list[str]:
        return self._narrator.instructions()

    def keys(self) -> list[KeyHint]:
        review, hints = self._summary().review, []
        if onwards := self._onwards():
            hints.append(onwards)
        if again := self._viewer.again_label():
            hints.append(("{again}", again))
        if review and review.decisions:
            hints.append(("v", "review"))
        if self._own_id() and self._viewer.owns_game:
            hints.append(("w", "watch replay"))
        return [*hints, ("Esc", "back")]

    def draw(self, canvas: Canvas) -> None:
        live, summary = self._live, self._summary()
        header(canvas, live.title, self._viewer.caption())
        self._game.draw_ending(canvas, Moment(live.view, live.beats, coach=live.coach))
        if summary.swing:
            swing_graph(canvas, _GRAPH_ROW, live.rules.seats, summary.swing)
            canvas.centre(_REVIEW_ROW - 1, "How the chances swung, with a draw as half a win", "dim")
        if share := self._share_text():
            canvas.put(2, _SHARE_ROW, "To paste to friends (printed again when you quit):", "dim")
            canvas.paragraph(2, _SHARE_ROW + 1, share, "notice")
        self._draw_review(canvas, summary)
        canvas.centre(_SMALL_PRINT_ROW, " · ".join(self._small_print(summary)), "dim")
        if self._fanfare():
            shift = round(self._seconds / _FANFARE_FRAME) % len(_SPARKS)
            canvas.put(-shift, _PLACING_ROW, _SPARKS * (canvas.width // len(_SPARKS) + 2), "notice")
        if placing := self._placing():
            canvas.centre(_PLACING_ROW, f" {placing} ", "selected")
        if summary.stars is not None:
            self._draw_stars(canvas, summary.stars)
        invitation = INVITATION if self._onwards() and not live.setup.stage else ""
        canvas.centre(NOTICE_ROW, self._viewer.status() or invitation, "notice")

    def _draw_stars(self, canvas: Canvas, stars: Star) -> None:
        labels = {Star.WIN: "a win", Star.SOUND: "sound play", Star.FINE: "fine play"}
        spans = [
            (f" {star_marks([star in stars])} {label} ", "selected" if star in stars else "dim")
            for star, label in labels.items()
        ]
        x = (canvas.width - sum(len(text) + 2 for text, _ in spans)) // 2
        for span in spans:
            x = canvas.spans(x, _PLACING_ROW, span) + 2

    def _draw_review(self, canvas: Canvas, summary: Summary[State]) -> None:
        if review := summary.review:
            narrator = self._narrator
            first, *rest = [*gamble_lines(review, narrator), sum_line(review, narrator)]
            rest += expense_lines(review, narrator)
            if assumption := assumption_lines(narrator):
                rest.append(f"{assumption[0]} Its mistakes gave {review.gifts:+.1%} of the luck.")
            lines = [(first, "strong"), *((line, "dim") for line in rest), (judgement(review, narrator), "text")]
            lines += [(mistake_line(decision, review, narrator), "dim") for decision in review.costliest()[:1]]
            for y, (line, role) in enumerate(lines, start=_REVIEW_ROW):
                canvas.centre(y, line, role)
        elif self._live.cabinet.has_solver:
            done = "" if self._live.solving is None else f" {self._live.solving:.0%}"
            canvas.centre(_REVIEW_ROW, f"Working out how much was luck ...{done}", "dim")

    def _small_print(self, summary: Summary[State]) -> list[str]:
        parts = [f"Seed {summary.seed}"]
        if own_id := self._own_id():
            parts.append(f"game {own_id}")
        if self._viewer.is_playing() and self._live.is_unsaved():
            parts.append("not saved")
        elif self._viewer.owns_game and not self._live.is_ranked():
            parts.append("no stars, after a hint or with a seed" if tour_key(self._live.setup) else "not ranked")
        return parts
