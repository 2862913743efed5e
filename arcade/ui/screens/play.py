"""The frame that every game shares: the clock, the common keys, the header and hints."""

from typing import Any

from arcade.errors import ArcadeError
from arcade.session.viewer import Viewer
from arcade.store.settings import MAX_SPEED, next_speed, speed_name
from arcade.ui.board import Moment
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.screens.playback import Playback
from arcade.ui.screens.result import ResultScene
from arcade.ui.screens.scene import Manager, Scene
from arcade.ui.widgets import NOTICE_ROW, KeyHint, header

_TICK = 1.0  # how long a choice with a default waits
_FLAT_OUT = 1000.0  # what the speed "max" multiplies time by
_REFRESH = 0.25
_MOST_BEHIND = 2  # a spectator further behind than this many beats skips ahead


class PlayScene(Scene):
    def __init__(self, manager: Manager, viewer: Viewer) -> None:
        super().__init__(manager)
        self.viewer, self.live = viewer, viewer.live
        self.narrator = self.live.cabinet.narrator(self.live.game)
        self.board = self.live.cabinet.board(self.narrator)
        shown = len(viewer.beats())
        self.playback = Playback(self.board, shown, opening=not shown)
        self.speed = manager.account.settings.speed
        self.paused = bool(shown) and self.has_clock()  # a resumed game waits until the player is ready
        self._steps = 0  # beats allowed while paused
        self._on_time = False  # the next beat is the clock's, and starts when the last one ended
        self._heat_map = False
        self._hint: tuple[int, str] | None = None  # with the beat that it is for
        self._wants_hint = False  # asked for between choices, it comes with the next one

    def has_clock(self) -> bool:
        return self.viewer.runs_clock and self.board.has_clock()

    def _rate(self) -> float:
        return min(self.speed, _FLAT_OUT)

    def _smooth(self) -> bool:
        return not (self.manager.account.settings.reduced_motion or self.manager.hurried)

    def _caught_up(self) -> bool:
        return not self.playback.is_playing() and self.playback.shown == len(self.viewer.beats())

    def _asking(self) -> bool:
        return self._caught_up() and self.viewer.can_play()

    def _default_move(self) -> str | None:
        waits = self.paused or self.speed == MAX_SPEED or self.manager.account.settings.reduced_motion
        return self.board.default_move(self.live.view) if self._asking() and not waits else None

    def on_tick(self, seconds: float) -> None:
        if self.live.failure:
            raise self.live.failure
        if not (self.playback.is_playing() or self._on_time or self._default_move()):
            seconds = 0
        self.playback.tick(seconds * self._rate())
        while self._go_on():
            pass

    def _go_on(self) -> bool:
        """Does the next thing that is due, if there is one."""
        playback, beats = self.playback, self.viewer.beats()
        if len(beats) - playback.shown > _MOST_BEHIND:
            playback.jump_to(len(beats) - 1)
        if playback.is_playing():
            return False
        if playback.shown < len(beats):
            if not self._on_time:
                playback.finish()
            playback.begin_next(beats)
            self._on_time = False
        elif self.viewer.can_advance() and (self._steps or not self.paused):
            self._steps, self._on_time = max(0, self._steps - 1), True
            self.viewer.advance()
        elif self._wants_hint and self._asking():
            self._give_hint()
        elif (move := self._default_move()) and playback.overrun() >= _TICK:
            playback.tick(-_TICK)
            self._on_time = True
            self.viewer.play(move)
        else:
            self.on_idle()
            return False
        return True

    def on_idle(self) -> None:
        if self.live.summary:
            self.manager.swap(ResultScene(self.manager, self.viewer, self.board))

    def next_tick(self) -> float | None:
        waits = []
        if self.playback.is_playing():
            waits.append(self.playback.until_change(self._smooth()) / self._rate())
        elif self._default_move():
            waits.append((_TICK - self.playback.overrun()) / self._rate())
        # While a beat is being stored the clock must go on counting, or each tick would start late.
        if self._on_time or self.live.solving is not None or self.viewer.counts_seconds():
            waits.append(_REFRESH)
        return min(waits, default=None)

    def question(self) -> object:
        return self._asking() and self.playback.shown, self.board.confirming()

    def on_key(self, press: Press) -> bool:
        if self._asking():
            confirming = self.board.confirming()
            if move := self.board.on_key(press, self.live.view):
                self.viewer.play(move)
                return True
            if confirming and press.action == "back":
                return True
        elif self.playback.is_playing() and press.action == "choose":
            self.playback.finish()
        if press.action == "hint":
            self._ask_for_hint()
        elif press.action == "heat_map" and self.board.has_heat_map:
            self._toggle_heat_map()
        elif self.has_clock():
            self._work_clock(press)
        return False

    def _work_clock(self, press: Press) -> None:
        if step := press.step("slower", "faster"):
            self.speed = next_speed(self.speed, step)
        elif press.action == "pause":
            self.paused, self._steps = not self.paused, 0
            if not self.playback.is_playing():
                self.playback.finish()
        elif press.action == "step":
            self.paused, self._steps = True, 1
            self.playback.finish()
            if self._asking() and (move := self.board.default_move(self.live.view)):
                self.viewer.play(move)

    def _may_advise(self) -> bool:
        return self.viewer.owns_live and self.live.cabinet.coach is not None

    def _ask_for_hint(self) -> None:
        if not self._may_advise():
            raise ArcadeError("there are no hints here")
        if not self.viewer.sides:
            raise ArcadeError("a hint is for a game in which you make choices")
        self._wants_hint = True

    def _give_hint(self) -> None:
        shown, self._wants_hint = self.playback.shown, False
        self._hint = shown, "Working out the best move ..."
        if self.board.default_move(self.live.view):
            self.paused = True  # or the tick would run out while the hint is read

        def show(text: str) -> None:
            self._hint = shown, text

        self.live.hint(self.narrator, show)

    def _may_see_heat(self) -> bool:
        """It shows the best move, which a spectator could pass on to the player."""
        return self.viewer.runs_clock or not self.live.game.humans()

    def _toggle_heat_map(self) -> None:
        def toggle() -> None:
            self._heat_map = not self._heat_map

        if not self._may_see_heat():
            raise ArcadeError("there is no heat map in a match, or in somebody else's duel")
        if self.viewer.sides and self.live.is_ranked():
            self.manager.notify("The heat map shows the best move, so this game is no longer ranked.")
            self.live.unrank(toggle)
        else:
            toggle()

    def help_lines(self) -> list[str]:
        return self.narrator.instructions()

    def width(self, window_width: int) -> int:
        return self.board.width(window_width)

    def keys(self) -> list[KeyHint]:
        hints = self.board.keys(self.live.view) if self._asking() else []
        if self._asking() and self._may_advise():
            hints.append(("{hint}", "hint"))
        if self.has_clock():
            hints += [
                ("{pause}", "go on" if self.paused else "pause"),
                ("{step}", "step"),
                ("{faster}{slower}", "speed"),
            ]
        elif self.playback.is_playing():
            hints.append(("Enter", "skip"))
        if self.board.has_heat_map and self._may_see_heat():
            hints.append(("{heat_map}", "heat map"))
        return [*hints, ("Esc", "no" if self.board.confirming() else "menu" if self.viewer.is_playing() else "back")]

    def moment(self) -> Moment[Any]:
        past, game = self.viewer.beats()[: self.playback.shown], self.live.game
        view = past[-1].after if past else game.start()
        progress = self.playback.progress() if self._smooth() else 1.0
        coach, solving = self.live.coach, self.live.solving
        return Moment(view, past, self.playback.is_playing(), progress, self._asking(), coach, solving, self._heat_map)

    def draw(self, canvas: Canvas) -> None:
        moment = self.moment()
        clock = ("PAUSED" if self.paused else f"speed {speed_name(self.speed)}") if self.has_clock() else ""
        parts = (self.viewer.caption(), self.board.status(moment), clock)
        header(canvas, self.narrator.title, " · ".join(part for part in parts if part))
        self.board.draw(canvas, moment)
        if self._hint and self._hint[0] == self.playback.shown:
            canvas.centre(NOTICE_ROW, self._hint[1], "notice")
        else:
            canvas.centre(NOTICE_ROW, self.viewer.status(), "notice")
