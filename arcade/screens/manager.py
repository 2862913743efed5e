"""The screen manager: it gives keys and time to the scene on top, and draws each frame. It does no I/O of its own.

A host gives it keys, a size and the time, and asks it for frames. After each frame, `due` says when the screen will
next change by itself.
"""

from collections.abc import Callable, Sequence

from arcade.errors import ArcadeError
from arcade.play.account import Account
from arcade.play.route import Routes
from arcade.play.session import Room
from arcade.screens.help import HelpScene
from arcade.screens.scene_stack import SceneStack
from arcade.text import sentence
from arcade.ui.canvas import LARGEST, SMALLEST, Canvas, Frame
from arcade.ui.events import Click, Input, Key, Paste, Wheel, as_shortcut, press_of
from arcade.ui.key_guard import KeyGuard
from arcade.ui.scene import Scene
from arcade.ui.widgets import draw_notice, footer, size_note
from arcade.width import columns

_SHORTEST_FRAME = 1 / 60
_LONGEST_CATCH_UP = 0.25  # any more lateness is a sleep or a suspension, and is not made up for


class ScreenManager(SceneStack):
    """The full-screen arcade for one person."""

    def __init__(self, account: Account, routes: Routes, wake: Callable[[], None], room: Room | None = None) -> None:
        """`wake` asks the host to call `frame` soon."""
        super().__init__(account, routes, wake, room)
        self.size = SMALLEST
        self.has_pixels = False  # the host says so, if its terminal and the settings allow
        self.due: float | None = None
        self._key_guard = KeyGuard()
        self._on_screen = Frame(*SMALLEST)
        self._last_frame = 0.0
        self.scene.on_show()

    # What the host calls.

    def handle(self, inputs: Sequence[Input], now: float) -> None:
        """Gives keys and pastes to the top scene."""
        self._tick(now)
        for event in inputs:
            try:
                self._handle(event)
            except ArcadeError as error:
                self.notify(sentence(error))

    def frame(self, now: float) -> Frame:
        """Runs the clock, and draws the screen."""
        self._tick(now)
        if not self._fits():
            self.hide()
            return size_note(self.size)
        scene, frame = self.scene, Frame(min(self.size[0], LARGEST[0]), min(self.size[1], LARGEST[1]), self.has_pixels)
        canvas, last_row = frame.canvas().split_rows(-1)
        scene.draw(canvas)
        always = [("Ctrl-C", "quit")] if scene.takes_text else [("{help}", "help"), ("{quit}", "quit")]
        footer(last_row, scene.keys(), always, self.account.settings.keys)
        self._draw_notice(canvas)
        wait = scene.next_tick()
        self.due = None if wait is None else now + max(wait, _SHORTEST_FRAME)
        self._key_guard.note_frame(self._question(), scene.guard_seconds(), now)
        self._on_screen = frame
        return frame

    def tick_awaits_store(self, now: float) -> bool:
        """Runs the clock. Returns True if that sent a beat to the store, whose answer will ask for a frame anyway."""
        self._tick(now)
        if self.due is None or not self.is_storing():
            return False
        self.due = now + _LONGEST_CATCH_UP  # the clock goes on counting meanwhile
        return True

    def is_storing(self) -> bool:
        """Returns whether a move of the game on screen is on its way into the store."""
        return self.viewer is not None and self.viewer.live.busy

    def wants_mouse(self) -> bool:
        """Returns whether the terminal should report the mouse. While it does, text cannot be selected."""
        has_text = self.scene.takes_text or self.scene.has_text_to_copy() or bool(self._notice)
        return self.account.settings.mouse and not has_text

    def take_bell(self) -> bool:
        """Returns whether the bell is due. It is then due no longer."""
        is_due, self._is_ringing = self._is_ringing, False
        return is_due

    def hide(self) -> None:
        """Notes that nothing is on screen, so that time is not counted and keys answer nothing."""
        self.due = None
        self._key_guard.look_away()

    # The clock and the keys.

    def _restack(self, stack: list[Scene]) -> None:
        self.due = None  # the new scene's clock starts with its first frame
        if not self.viewer or len(stack) <= self._scenes_below_game:
            self._key_guard.drop_guard()
        super()._restack(stack)

    def _fits(self) -> bool:
        return self.size[0] >= SMALLEST[0] and self.size[1] >= SMALLEST[1]

    def _question(self) -> object:
        return self.scene, self.scene.question_id()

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
        shown = self._key_guard.has_seen(self._question())
        if isinstance(event, Paste):
            if shown:
                self.scene.on_paste(event.text)
        elif isinstance(event, Wheel):
            if self.scene.scrolls:
                self._handle_key(Key(event.key))
        elif isinstance(event, Click):
            if shown and self._key_guard.takes_click(event, self._last_frame):
                self._handle_click(event)
        else:
            self._handle_key(event)

    def _handle_click(self, click: Click) -> None:
        left, top = self._on_screen.corner_in(self.size)
        for name in self._on_screen.keys_at(click.x - left, click.y - top):
            self._handle_key(Key(name))

    def _handle_key(self, key: Key) -> None:
        question, bindings = self._question(), self.account.settings.keys
        press = self._key_guard.meaning_of(press_of(key, bindings), question, self._last_frame, self.scene.takes_text)
        if press is None:
            return
        if not self.scene.takes_text:
            press = as_shortcut(press, bindings)
        last_notice = self._notice
        if self._key_guard.has_seen(question):
            self._notice = ""
        if self._fits() and self.scene.on_key(press):
            return
        if press.action == "quit":
            self.close()
        elif press.action == "back" and self._fits():
            self._back_unless_warned(last_notice)
        elif press.action == "help" and self._fits() and not isinstance(self.scene, HelpScene):
            self.open(HelpScene(self, self.scene))
        elif press.key.isalpha() and not press.key.isascii() and columns(press.key) == 1 and not press.action:
            self.notify(f"'{press.key}' is not a key here. Switch to a Latin layout, or bind it in Settings.")

    def _back_unless_warned(self, last_notice: str) -> None:
        leaving = self._viewer_that_back_leaves()
        warning = leaving.warning_on_leaving() if leaving else ""
        if warning and warning != last_notice:
            self.notify(warning)
        else:
            self.back()

    def _draw_notice(self, canvas: Canvas) -> None:
        while self.account.notices:
            self._notice = f"{self._notice} {self.account.notices.pop(0)}".strip()
        draw_notice(canvas, self._notice)
