"""A finished game again, in its own scene, with keys to step through it."""

from typing import TYPE_CHECKING

from arcade.session.viewer import ReplayViewer
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.screens.result import ResultScene
from arcade.ui.screens.scene import Scene
from arcade.ui.widgets import NOTICE_ROW, KeyHint

if TYPE_CHECKING:
    from arcade.ui.manager import ScreenManager

_READING_TIME = 1.0  # for a beat that took as long as the player did


class ReplayScene(Scene):
    """Wraps the game's scene."""

    def __init__(self, manager: "ScreenManager", viewer: ReplayViewer) -> None:
        super().__init__(manager)
        self._viewer, self._live = viewer, viewer.live
        self._game = self._live.cabinet.scene(manager, viewer)
        self._playback = self._game.playback
        self._playback.shortest = _READING_TIME if self._live.setup.people else 0.0

    def _at_end(self) -> bool:
        return not self._viewer.can_advance() and not self._playback.is_playing()

    def on_tick(self, seconds: float) -> None:
        self._game.on_tick(seconds)

    def next_tick(self) -> float | None:
        return self._game.next_tick()

    def on_key(self, press: Press) -> bool:
        position, end = self._viewer.position, len(self._live.beats)
        jumps = {"left": position - 1, "right": position + 1, "up": 0, "first": 0, "down": end, "last": end}
        if press.action in jumps:
            self._viewer.seek(jumps[press.action])
            self._playback.jump_to(self._viewer.position)
            self._playback.paused = True
        elif press.action == "choose" and self._at_end():
            self.manager.open(ResultScene(self._game))
        else:
            return self._game.on_key(press._replace(action="pause") if press.action == "act" else press)
        return True

    def help_lines(self) -> list[str]:
        return self._game.help_lines()

    def width(self, window_width: int) -> int:
        return self._game.width(window_width)

    def keys(self) -> list[KeyHint]:
        pause = "play" if self._playback.paused else "pause"
        first = ("Enter", "result") if self._at_end() else ("{pause}", pause)
        return [first, ("◄►", "step"), ("▲▼", "start, end"), ("{faster}{slower}", "speed"), ("Esc", "back")]

    def draw(self, canvas: Canvas) -> None:
        moment = self._game.moment()
        # A beat stays on screen for as long as the viewer stays on it.
        self._game.draw_moment(canvas, moment._replace(playing=moment.playing or bool(moment.past)))
        if self._at_end():
            canvas.centre(NOTICE_ROW, self._game.narrator.result(self._live.view)[0], "title")
