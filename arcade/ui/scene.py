"""What a scene is, and what it may ask of the window that shows it."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable
from typing import Protocol

from arcade.play.account import Account
from arcade.play.mode import Visit
from arcade.play.route import Routes
from arcade.play.viewer import AnyViewer
from arcade.play.workers import Job
from arcade.store.settings import Changes
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.widgets import KeyHint


class Window(Protocol):
    """The part of the screen manager that a scene sees."""

    account: Account
    routes: Routes
    viewer: AnyViewer | None  # of the game that is open
    parting: list[str]  # lines that are printed once the terminal is restored
    hurried: bool  # the host is too busy for in-between frames

    def open(self, scene: "Scene") -> None:
        """Puts a scene on top."""

    def swap(self, scene: "Scene") -> None:
        """Puts a scene in the place of the top one."""

    def back(self) -> None:
        """Closes the top scene."""

    def go_to(self, visit: Visit) -> None:
        """Opens a destination from the table of routes."""

    def notify(self, text: str) -> None:
        """Shows a line until the next key."""

    def ring(self) -> None:
        """Marks a big moment with the bell, if the person wants that."""

    def change_settings(self, changes: Changes) -> None:
        """Applies the changes at once, and saves them."""

    def run(self, work: Awaitable[None]) -> Job[None]:
        """Runs a coroutine, and then draws again. An ArcadeError that it raises becomes a notice."""


class Scene(ABC):
    """Draws its whole screen every time. The screen manager adds the footer and any notice."""

    is_hub = False  # a hub, such as the Tour's screen, is where the games that are started from it lead back to
    scrolls = False  # the mouse's wheel moves through its list
    takes_text = False  # q and ? are then letters

    def __init__(self, window: Window) -> None:
        self.window, self.account = window, window.account
        self._jobs: list[Job[None]] = []

    def is_pause(self) -> bool:
        """Returns whether this is a place between games, to which Continue or a reconnection leads."""
        return False

    @abstractmethod
    def draw(self, canvas: Canvas) -> None:
        """Fills the canvas, which is at least 80 by 23. Its last row is for a notice."""

    @abstractmethod
    def keys(self) -> list[KeyHint]:
        """Returns the keys for the footer, most important first. An {action} stands for the key bound to it.

        A lone letter is the scene's own shortcut, which `arcade.ui.events` moves if a binding has taken it.
        """

    @abstractmethod
    def on_key(self, press: Press) -> bool:
        """Handles a key. Returns False to leave it to the screen manager, which knows Esc, ? and q."""

    def on_paste(self, text: str) -> None:
        """Handles pasted text, which only a text field wants."""

    def on_show(self) -> None:
        """Is called whenever the scene comes to the top of the stack."""

    def on_cover(self) -> None:
        """Is called whenever it stops being at the top."""

    def on_tick(self, seconds: float) -> None:
        """Is called before each draw, with the time since the last."""

    def next_tick(self) -> float | None:
        """Returns the seconds until the screen changes by itself, or None if it will not."""
        return None

    def question_id(self) -> object:
        """Returns a value that changes with each new question. Answers are refused until that has been drawn."""
        return None

    def has_text_to_copy(self) -> bool:
        """Returns whether the mouse should be left to the terminal, for selecting."""
        return False

    def guard_seconds(self) -> float:
        """Returns how long the next question ignores Enter, if it follows straight on from what is on screen now."""
        return 0.0

    def help_lines(self) -> list[str] | None:
        """Returns the lines for the help screen, or None for the arcade's own introduction."""
        return None

    def run(self, work: Awaitable[None]) -> None:
        """Runs a coroutine, which is cancelled if the scene is closed first."""
        self._jobs = [*(job for job in self._jobs if not job.done()), self.window.run(work)]

    def discard(self) -> None:
        """Cancels the scene's jobs, once it is closed."""
        for job in self._jobs:
            job.cancel()
