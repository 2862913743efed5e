"""The screen manager: a stack of scenes, their clock, and what they ask for. It does no I/O of its own."""

from collections.abc import Callable, Sequence
from textwrap import wrap

from arcade.engine.match import AnyMatch
from arcade.errors import ArcadeError
from arcade.session.account import Account
from arcade.session.cabinet import Setup
from arcade.session.live import LiveMatch
from arcade.session.lobby import Lobby
from arcade.session.sitting import Sitting
from arcade.session.viewer import PlayerViewer, ReplayViewer, Viewer
from arcade.session.workers import Outcome, T, Workers
from arcade.store.settings import Changes
from arcade.text import sentence
from arcade.ui.canvas import HEIGHT, WIDTH, Canvas
from arcade.ui.events import Input, Key, Paste, Press, press_of
from arcade.ui.screens.help import HelpScene
from arcade.ui.screens.intro import IntroScene
from arcade.ui.screens.menu import MenuScene
from arcade.ui.screens.play import PlayScene
from arcade.ui.screens.replay import ReplayScene
from arcade.ui.screens.scene import Scene
from arcade.ui.widgets import NOTICE_ROW, footer

_SHORTEST_FRAME = 1 / 60
_LONGEST_CATCH_UP = 0.25  # any more lateness is a sleep or a suspension, and is not made up for
_ANSWER_NOTHING = ("quit", "back", "help", "pause", "step", "faster", "slower", "heat_map")


class ScreenManager:
    def __init__(
        self, account: Account, workers: Workers, wake: Callable[[], None], lobby: Lobby | None = None
    ) -> None:
        """`wake` asks the host to call `frame` soon."""
        self.account = account
        self.lobby = lobby
        self.size = (WIDTH, HEIGHT)
        self.viewer: Viewer | None = None
        self.parked: Sitting | None = None
        self.parting: list[str] = []
        self.hurried = False
        self.finished = False
        self.due: float | None = None  # when the screen next changes by itself
        self._workers, self._wake = workers, wake
        self._menu = MenuScene(self)
        self._stack: list[Scene] = [self._menu]
        self._depth_at_viewer = 0
        self._notice = ""
        self._shown: object = None
        self._opening = False
        self._failure: Exception | None = None
        self._last_frame = 0.0
        self._menu.on_enter()

    @property
    def scene(self) -> Scene:
        return self._stack[-1]

    # What the host calls.

    def handle(self, inputs: Sequence[Input], now: float) -> None:
        self._tick(now)
        for event in inputs:
            try:
                self._handle(event)
            except ArcadeError as error:
                self.notify(sentence(error))

    def frame(self, now: float) -> Canvas:
        self._tick(now)
        if not self._fits():
            self.hide()
            return self._size_note()
        scene, canvas = self.scene, Canvas(self.scene.width(self.size[0]))
        scene.draw(canvas)
        always = [("Ctrl-C", "quit")] if scene.takes_text else [("{help}", "help"), ("{quit}", "quit")]
        footer(canvas, scene.keys(), always, self.account.settings.keys)
        self._draw_notice(canvas)
        wait = scene.next_tick()
        self.due = None if wait is None else now + max(wait, _SHORTEST_FRAME)
        self._shown = self._question()
        return canvas

    def ticks_into_store(self, now: float) -> bool:
        """Runs the clock. True if that sent a beat to the store, whose answer will ask for a frame anyway."""
        self._tick(now)
        if self.viewer is None or self.due is None or not self.viewer.live.busy:
            return False
        self.due = now + _LONGEST_CATCH_UP  # the clock goes on counting meanwhile
        return True

    def hide(self) -> None:
        """Nothing has been on screen since the last frame: that time is not counted, and keys answer nothing."""
        self.due = self._shown = None

    def close(self, dropped: bool = False) -> None:
        self.finished = True
        self.scene.on_cover()
        self._stand_up(dropped)

    def introduce(self, setup: Setup) -> None:
        form = next(form for form in self._menu.forms if form.cabinet.rules is type(setup.game))
        form.fill(setup)
        self.open(IntroScene(self, form))

    def take_up(self, sitting: Sitting) -> None:
        """Puts a new or resumed game on screen."""
        self.parked = None
        self.sit(PlayerViewer(LiveMatch(sitting, self._workers)))

    def show_replay(self, match: AnyMatch) -> None:
        self.sit(ReplayViewer(LiveMatch(Sitting(match, self.account), self._workers)))

    # What scenes ask for.

    def open(self, scene: Scene) -> None:
        self._restack([*self._stack, scene])

    def swap(self, scene: Scene) -> None:
        self._restack([*self._stack[:-1], scene])

    def back(self) -> None:
        self._restack(self._stack[:-1] or [self._menu])

    def go_home(self, notice: str = "") -> None:
        self._restack([self._menu])
        self.notify(notice)

    def sit(self, viewer: Viewer) -> None:
        """Leaving a game leads to the menu. Leaving a replay, or somebody else's game, leads back."""
        below = self._stack[: self._depth_at_viewer] if self.viewer else self._stack
        self._stand_up()
        self.viewer, below = viewer, [self._menu] if viewer.is_playing() else below
        viewer.live.listeners.append(self.wake)
        if self.finished:
            self._stand_up(dropped=True)
            return
        self._depth_at_viewer = len(below)
        self._restack(
            [*below, ReplayScene(self, viewer) if isinstance(viewer, ReplayViewer) else PlayScene(self, viewer)]
        )

    def start(self, setup: Setup) -> None:
        self._open_with(lambda: Sitting.begin(self.account, setup), self.take_up)

    def resume(self, game_id: int | None = None) -> None:
        parked = self.parked if game_id is None else None
        self._open_with(lambda: parked or Sitting.resume(self.account, game_id), self.take_up)

    def replay(self, game_id: int) -> None:
        self._open_with(lambda: self.account.finished_match(game_id), self.show_replay)

    def load(self, job: Callable[[], T], then: Callable[[T], None]) -> None:
        self._workers.store(job, lambda outcome: self._deliver(outcome, then))

    def think(self, job: Callable[[], T], then: Callable[[T], None]) -> None:
        self._workers.solve(job, lambda outcome: self._deliver(outcome, then))

    def change_settings(self, changes: Changes) -> None:
        self.account.settings = self.account.settings._replace(**changes)
        self.load(lambda: self.account.save_settings(changes), lambda _: None)

    def notify(self, text: str) -> None:
        """Shown until the next key."""
        self._notice = text
        self.wake()

    def wake(self) -> None:
        self._wake()

    # The rest is private.

    def _open_with(self, job: Callable[[], T], then: Callable[[T], None]) -> None:
        def done(outcome: Outcome[T]) -> None:
            self._opening = False
            self._deliver(outcome, then)

        if not self._opening:
            self._opening = True
            self._workers.store(job, done)

    def _deliver(self, outcome: Outcome[T], then: Callable[[T], None]) -> None:
        try:
            then(outcome())
        except ArcadeError as error:
            self.notify(sentence(error))
        except Exception as error:  # raised by the next frame, where it ends this session and no other
            self._failure = error
        self.wake()

    def _restack(self, stack: list[Scene]) -> None:
        if self.finished:
            return
        self.scene.on_cover()
        self._stack, self.due = stack, None
        if len(stack) <= self._depth_at_viewer:
            self._stand_up()
        self.scene.on_enter()
        if self.lobby:
            self.lobby.changed()
        self.wake()

    def _stand_up(self, dropped: bool = False) -> None:
        viewer, self.viewer = self.viewer, None
        if viewer:
            viewer.live.listeners.remove(self.wake)
            if viewer.owns_live:
                self.parked = viewer.live.close()
            viewer.leave(dropped)

    def _fits(self) -> bool:
        return self.size[0] >= WIDTH and self.size[1] >= HEIGHT

    def _question(self) -> object:
        return self.scene, self.scene.question()

    def _tick(self, now: float) -> None:
        if self._failure:
            raise self._failure
        seconds = 0.0 if self.due is None else min(now, self.due + _LONGEST_CATCH_UP) - self._last_frame
        self._last_frame = now
        if not self._fits():
            return
        try:
            scene = self.scene
            scene.on_tick(max(0.0, seconds))
            if self.scene is not scene:
                self.scene.on_tick(0.0)
        except ArcadeError as error:
            self.go_home(sentence(error))

    def _handle(self, event: Input) -> None:
        if self.finished:
            return
        shown = self._shown == self._question()
        if isinstance(event, Paste):
            if shown:
                self.scene.on_paste(event.text)
            return
        press = self._press(event, shown)
        if press is None:
            return
        notice, self._notice = self._notice, "" if shown else self._notice
        if self._fits() and self.scene.on_key(press):
            return
        if press.action == "quit":
            self.close()
        elif press.action == "back" and self._fits():
            self._back_unless_warned(notice)
        elif press.action == "help" and self._fits() and not isinstance(self.scene, HelpScene):
            self.open(HelpScene(self, self.scene.help_lines()))

    def _back_unless_warned(self, last_notice: str) -> None:
        leaving = self.viewer if len(self._stack) == self._depth_at_viewer + 1 else None
        if leaving and (warning := leaving.warning_on_leaving()) and warning != last_notice:
            self.notify(warning)
        else:
            self.back()

    def _press(self, key: Key, shown: bool) -> Press | None:
        """A key typed ahead keeps only such meaning as cannot answer a question."""
        press = press_of(key, self.account.settings.keys)
        if shown:
            return press
        return Press(action=press.action) if press.action in _ANSWER_NOTHING and not self.scene.takes_text else None

    def _draw_notice(self, canvas: Canvas) -> None:
        while self.account.notices:
            self._notice = f"{self._notice} {self.account.notices.pop(0)}".strip()
        lines = wrap(self._notice, canvas.width - 2, break_on_hyphens=False, max_lines=5) if self._notice else []
        for y, line in enumerate(lines, start=NOTICE_ROW + 1 - len(lines)):
            canvas.wipe(y)
            canvas.centre(y, line, "notice")

    def _size_note(self) -> Canvas:
        width, height = self.size
        note = f"Need {WIDTH}x{HEIGHT}, have {width}x{height}. Paused until the window grows."
        lines = wrap(note, max(1, width))[:height]
        canvas = Canvas(min(width, WIDTH), len(lines))
        for y, line in enumerate(lines):
            canvas.centre(y, line)
        return canvas
