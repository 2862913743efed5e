"""The screen manager: a stack of scenes, their clock, and the game that is on screen. It does no I/O of its own.

A host gives it keys, a size and the time, and asks it for frames. After each frame, `due` says when the screen will
next change by itself. It opens each destination from the table of routes.
"""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from pkgutil import resolve_name

from arcade.engine.game import AnyGame
from arcade.engine.setup import AnySetup
from arcade.errors import ArcadeError
from arcade.play import opening
from arcade.play.account import Account
from arcade.play.live import AnyLiveGame
from arcade.play.mode import Visit
from arcade.play.route import Routes
from arcade.play.session import Room, Session
from arcade.play.viewer import AnyViewer, PlayerViewer, ReplayViewer
from arcade.play.workers import Job, start
from arcade.screens.form import Form
from arcade.screens.help import HelpScene
from arcade.screens.look import look_of
from arcade.screens.menu import MenuScene
from arcade.screens.result import ResultScene
from arcade.screens.review import ReviewScene
from arcade.store.settings import Changes
from arcade.text import sentence
from arcade.ui.canvas import LARGEST, SMALLEST, Canvas, Frame
from arcade.ui.events import Click, Input, Key, Paste, Wheel, as_shortcut, press_of
from arcade.ui.key_guard import KeyGuard
from arcade.ui.scene import Scene
from arcade.ui.widgets import draw_notice, footer, size_note
from arcade.width import columns

_SHORTEST_FRAME = 1 / 60
_LONGEST_CATCH_UP = 0.25  # any more lateness is a sleep or a suspension, and is not made up for


class ScreenManager(Session):
    """The full-screen arcade for one person."""

    def __init__(self, account: Account, routes: Routes, wake: Callable[[], None], room: Room | None = None) -> None:
        """`wake` asks the host to call `frame` soon."""
        super().__init__(account, routes, room)
        self.size = SMALLEST
        self.has_pixels = False  # the host says so, if its terminal and the settings allow
        self.parting: list[str] = []  # printed once the terminal is restored
        self.hurried = False  # the host is too busy for in-between frames
        self.finished = False
        self.due: float | None = None
        self._wake = wake
        self.forms = {each.name: Form(each, account.is_remote()) for each in account.catalog}  # as last chosen
        self._menu = MenuScene(self, self, list(self.forms.values()))
        self._starting: Job[None] | None = None  # a second key meanwhile must not begin a second game
        self._stack: list[Scene] = [self._menu]
        self._scenes_below_game = 0
        self._notice = ""
        self._key_guard = KeyGuard()
        self._on_screen = Frame(*SMALLEST)
        self._is_ringing = False
        self._saving: Job[None] | None = None
        self._changes_to_save: Changes = {}
        self._failure: BaseException | None = None
        self._last_frame = 0.0
        self._menu.on_show()

    @property
    def scene(self) -> Scene:
        """The scene on top."""
        return self._stack[-1]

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

    def close(self, dropped: bool = False) -> None:
        """Ends the session. It is `dropped` if that was not the person's choice."""
        self.finished = True
        self.scene.on_cover()
        for scene in self._stack:
            scene.discard()
        self._leave_game(dropped)
        self.wake()

    # Moving between scenes.

    def open(self, scene: Scene) -> None:
        """Puts a scene on top."""
        self._restack([*self._stack, scene])

    def swap(self, scene: Scene) -> None:
        """Puts a scene in the place of the top one."""
        self._restack([*self._stack[:-1], scene])

    def back(self) -> None:
        """Closes the top scene, unless it is the menu."""
        leaving = self._viewer_that_back_leaves()
        self._restack(self._stack[:-1] or [self._menu])
        if leaving and leaving.way_back:
            self.go_to(leaving.way_back)

    def go_home(self, notice: str = "") -> Job[None]:
        """Goes to the menu. The job ends when others can open the game that was left."""
        left = self._leave_game()
        self._restack([self._menu])
        self.notify(notice)
        return left

    def go_to(self, visit: Visit) -> None:
        """Opens a destination. A hub goes straight over the menu, and any game on screen is left."""
        open_route = resolve_name(self.routes[visit.route].on_screen)
        scene = open_route(self, **visit.arguments)
        if isinstance(scene, Scene) and scene.is_hub:
            self._leave_game()
            self._restack([self._menu, scene])
        elif isinstance(scene, Scene):
            self.open(scene)

    # The game on screen.

    def start(self, setup: AnySetup, way_back: Visit | None = None) -> None:
        """Begins a game. Leaving it leads to `way_back`, if that is given."""
        self._play_once_open(partial(self.begin, setup), way_back)

    def continue_game(self, game_id: int | None = None, live: AnyLiveGame | None = None) -> None:
        """Goes on with a game that is open already, or else with a stored one; by default, the one played last."""
        if live:
            self.show(PlayerViewer(live))
        elif game_id is None:
            self.run(self._continue_latest())
        else:
            self._play_once_open(partial(self.resume, game_id))

    async def _continue_latest(self) -> None:
        if pause := await self.latest_pause():
            self.go_to(pause.visit)
        else:
            self._play_once_open(self.resume)

    def replay(self, game: AnyGame, choice: int | None = None) -> None:
        """Puts a finished game on screen, at its start or at one of its choices."""
        self.show(ReplayViewer(opening.for_watching(self.account, game), choice))

    def _play_once_open(self, open_game: Callable[[], Awaitable[AnyLiveGame]], way_back: Visit | None = None) -> None:
        async def play() -> None:
            viewer = PlayerViewer(await open_game())
            viewer.way_back = way_back
            self.show(viewer)

        if self._starting is None or self._starting.done():
            self._starting = self.run(play())

    def show(self, viewer: AnyViewer) -> None:
        """Puts a game on screen. Leaving one's own leads to the menu or a hub; leaving any other leads back."""
        below = self._stack[: self._scenes_below_game] if self.viewer else self._stack
        if viewer.is_playing():
            hubs = [scene for scene in below if scene.is_hub]
            below = [self._menu, *hubs] if viewer.owns_game and viewer.live.setup.stage else [self._menu]
        self._leave_game()
        self._look_at(viewer)
        self._scenes_below_game = len(below)
        viewer.live.listeners.append(self._on_game_change)
        if self.finished:
            self._leave_game(dropped=True)
            return
        viewer.live.solve()
        viewer.live.review()
        self._restack([*below, self._scene_for(viewer)])

    def _scene_for(self, viewer: AnyViewer) -> Scene:
        scene_class = look_of(viewer.live.game_type).load_scene()
        scene = scene_class(self, viewer)
        if isinstance(viewer, ReplayViewer):
            return ReviewScene(scene, viewer, show_result=lambda: self.open(ResultScene(scene)))
        scene.when_over = lambda: self.swap(ResultScene(scene))
        return scene

    def _on_game_change(self) -> None:
        if self.viewer:
            self.viewer.live.review()
        self.wake()

    def _leave_game(self, dropped: bool = False) -> Job[None]:
        if self.viewer:
            self.viewer.live.listeners.remove(self._on_game_change)
        return super()._leave_game(dropped)

    # Everything else that scenes ask for.

    def run(self, work: Awaitable[None]) -> Job[None]:
        """Runs a coroutine, and then draws again. An ArcadeError that it raises becomes a notice."""
        job = start(work)
        job.add_done_callback(self._show_how_it_ended)
        return job

    def _show_how_it_ended(self, job: Job[None]) -> None:
        error = None if job.cancelled() else job.exception()
        if isinstance(error, ArcadeError):
            self.notify(sentence(error))
        elif error and self.finished:  # there is no next frame, so asyncio logs it
            raise error
        elif error:  # raised by the next frame, where it ends this session and no other
            self._failure = error
        self.wake()

    def change_settings(self, changes: Changes) -> None:
        """Applies them at once, and saves them."""
        self.account.settings = self.account.settings._replace(**changes)
        if self._saving and self._saving.cancel():  # it had not ended, so this one takes its place
            changes = {**self._changes_to_save, **changes}
        self._changes_to_save = changes
        self._saving = self.run(self.account.workers.store.submit(self.account.save_settings, changes))

    def ring(self) -> None:
        """Marks a big moment with the bell, if the person wants that."""
        self._is_ringing = self.account.settings.bell

    def notify(self, text: str) -> None:
        """Shows a line until the next key."""
        self._notice = text
        self.wake()

    def wake(self) -> None:
        """Asks for a frame."""
        self._wake()

    # The stack, the clock and the keys.

    def _restack(self, stack: list[Scene]) -> None:
        if self.finished:
            return
        self.scene.on_cover()
        for scene in self._stack:
            if scene not in stack:
                scene.discard()
        self._stack, self.due = stack, None
        if not self.viewer or len(stack) <= self._scenes_below_game:
            self._key_guard.drop_guard()
        if len(stack) <= self._scenes_below_game:
            self._leave_game()
        self.scene.on_show()
        if self.room:
            self.room.changed()
        self.wake()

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
            self.open(HelpScene(self, self.scene.help_lines()))
        elif press.key.isalpha() and not press.key.isascii() and columns(press.key) == 1 and not press.action:
            self.notify(f"'{press.key}' is not a key here. Switch to a Latin layout, or bind it in Settings.")

    def _viewer_that_back_leaves(self) -> AnyViewer | None:
        return self.viewer if len(self._stack) == self._scenes_below_game + 1 else None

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
