"""Where one person is in the full-screen arcade: a stack of scenes over the menu, and the game that is on screen.

This is the `Window` that scenes see. It opens each destination from the table of routes.
"""

from collections.abc import Awaitable, Callable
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
from arcade.screens.look import look_of
from arcade.screens.menu import MenuScene
from arcade.screens.result import ResultScene
from arcade.screens.review import ReviewScene
from arcade.store.settings import Changes
from arcade.text import sentence
from arcade.ui.scene import Scene


class SceneStack(Session):
    """Moves between scenes. `ScreenManager` adds the keys, the clock and the frames."""

    def __init__(self, account: Account, routes: Routes, wake: Callable[[], None], room: Room | None) -> None:
        super().__init__(account, routes, room)
        self.parting: list[str] = []  # printed once the terminal is restored
        self.hurried = False  # the host is too busy for in-between frames
        self.finished = False
        self._wake = wake
        self.forms = {each.name: Form(each, account.is_remote()) for each in account.catalog}  # as last chosen
        self._menu = MenuScene(self, self, list(self.forms.values()))
        self._starting: Job[None] | None = None  # a second key meanwhile must not begin a second game
        self._stack: list[Scene] = [self._menu]
        self._scenes_below_game = 0
        self._notice = ""
        self._is_ringing = False
        self._saving: Job[None] | None = None
        self._changes_to_save: Changes = {}
        self._failure: BaseException | None = None

    @property
    def scene(self) -> Scene:
        """The scene on top."""
        return self._stack[-1]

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

    def _viewer_that_back_leaves(self) -> AnyViewer | None:
        return self.viewer if len(self._stack) == self._scenes_below_game + 1 else None

    def _restack(self, stack: list[Scene]) -> None:
        if self.finished:
            return
        self.scene.on_cover()
        for scene in self._stack:
            if scene not in stack:
                scene.discard()
        self._stack = stack
        if len(stack) <= self._scenes_below_game:
            self._leave_game()
        self.scene.on_show()
        if self.room:
            self.room.changed()
        self.wake()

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
