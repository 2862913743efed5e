"""A finished game again, on its own board."""

from typing import Any

from arcade.play.chair import ReplayChair
from arcade.scenes.play import PlayScene
from arcade.scenes.result import ResultScene
from arcade.scenes.scene import Stage
from arcade.ui.board import Moment
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.widgets import NOTICE_ROW, KeyHint

_READING_TIME = 1.0  # for a beat that took as long as the player did


class ReplayScene(PlayScene):
    chair: ReplayChair

    def __init__(self, stage: Stage, chair: ReplayChair) -> None:
        super().__init__(stage, chair)
        self.playback.shortest = _READING_TIME if self.table.game.humans() else 0.0

    def has_clock(self) -> bool:
        return True

    def on_idle(self) -> None:
        """Stays at the end, from where the viewer can step back."""

    def _at_end(self) -> bool:
        return not self.chair.can_advance() and not self.playback.is_playing()

    def on_key(self, press: Press) -> bool:
        position, end = self.chair.position, len(self.table.beats)
        jumps = {"left": position - 1, "right": position + 1, "up": 0, "first": 0, "down": end, "last": end}
        if press.action in jumps:
            self.chair.seek(jumps[press.action])
            self.playback.jump_to(self.chair.position)
            self.paused = True
        elif press.action == "choose" and self._at_end():
            self.stage.open(ResultScene(self.stage, self.chair, self.board))
        else:
            return super().on_key(press._replace(action="pause") if press.action == "act" else press)
        return True

    def keys(self) -> list[KeyHint]:
        first = ("Enter", "result") if self._at_end() else ("{pause}", "play" if self.paused else "pause")
        return [first, ("◄►", "step"), ("▲▼", "start, end"), ("{faster}{slower}", "speed"), ("Esc", "back")]

    def moment(self) -> Moment[Any]:
        """A beat stays on screen for as long as the viewer stays on it."""
        moment = super().moment()
        return moment._replace(playing=moment.playing or bool(moment.past))

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self._at_end():
            canvas.centre(NOTICE_ROW, self.narrator.result(self.table.view)[0], "title")
