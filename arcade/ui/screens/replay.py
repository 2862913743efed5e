"""A finished game again, on its own board."""

from typing import Any

from arcade.session.viewer import ReplayViewer
from arcade.ui.board import Moment
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.screens.play import PlayScene
from arcade.ui.screens.result import ResultScene
from arcade.ui.screens.scene import Manager
from arcade.ui.widgets import NOTICE_ROW, KeyHint

_READING_TIME = 1.0  # for a beat that took as long as the player did


class ReplayScene(PlayScene):
    viewer: ReplayViewer

    def __init__(self, manager: Manager, viewer: ReplayViewer) -> None:
        super().__init__(manager, viewer)
        self.playback.shortest = _READING_TIME if self.live.game.humans() else 0.0

    def has_clock(self) -> bool:
        return True

    def on_idle(self) -> None:
        """Stays at the end, from where the viewer can step back."""

    def _at_end(self) -> bool:
        return not self.viewer.can_advance() and not self.playback.is_playing()

    def on_key(self, press: Press) -> bool:
        position, end = self.viewer.position, len(self.live.beats)
        jumps = {"left": position - 1, "right": position + 1, "up": 0, "first": 0, "down": end, "last": end}
        if press.action in jumps:
            self.viewer.seek(jumps[press.action])
            self.playback.jump_to(self.viewer.position)
            self.paused = True
        elif press.action == "choose" and self._at_end():
            self.manager.open(ResultScene(self.manager, self.viewer, self.board))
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
            canvas.centre(NOTICE_ROW, self.narrator.result(self.live.view)[0], "title")
