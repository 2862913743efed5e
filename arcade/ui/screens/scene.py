"""What a scene is, and what it may ask of the screen manager."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Protocol

from arcade.engine.match import AnyMatch
from arcade.session.cabinet import Setup
from arcade.session.client import Client
from arcade.session.lobby import Lobby
from arcade.session.sitting import Sitting
from arcade.session.workers import T
from arcade.store.settings import Changes
from arcade.ui.canvas import WIDTH, Canvas
from arcade.ui.events import Press
from arcade.ui.widgets import KeyHint


class Manager(Client, Protocol):
    lobby: Lobby | None
    parked: Sitting | None  # an unfinished game that could not be stored
    parting: list[str]  # printed once the terminal is restored
    hurried: bool  # the host is too busy for in-between frames

    def open(self, scene: "Scene") -> None: ...

    def swap(self, scene: "Scene") -> None: ...

    def back(self) -> None: ...

    def start(self, setup: Setup) -> None: ...

    def resume(self, game_id: int | None = None) -> None: ...

    def replay(self, game_id: int) -> None: ...

    def show_replay(self, match: AnyMatch) -> None: ...

    def think(self, job: Callable[[], T], then: Callable[[T], None]) -> None: ...

    def change_settings(self, changes: Changes) -> None: ...


class Scene(ABC):
    """Draws its whole screen every time. The screen manager adds the footer and any notice."""

    takes_text = False  # so q and ? are letters

    def __init__(self, manager: Manager) -> None:
        self.manager = manager

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    @abstractmethod
    def keys(self) -> list[KeyHint]:
        """For the footer, most important first. An {action} stands for the key bound to it."""

    @abstractmethod
    def on_key(self, press: Press) -> bool:
        """False leaves the key to the screen manager, which knows Esc, ? and q."""

    def on_paste(self, text: str) -> None:
        """Only a text field takes any notice."""

    def on_enter(self) -> None:
        """Whenever the scene comes to the top of the stack."""

    def on_cover(self) -> None:
        """Whenever it stops being at the top."""

    def on_tick(self, seconds: float) -> None:
        """Before each draw, with the time since the last."""

    def next_tick(self) -> float | None:
        """Seconds until the screen changes by itself. None lets the process sleep."""
        return None

    def question(self) -> object:
        """Changes whenever the scene asks something new. Answers are refused until that has been drawn."""
        return None

    def width(self, window_width: int) -> int:
        return WIDTH

    def help_lines(self) -> list[str] | None:
        """For the help screen. None for the arcade's own introduction."""
        return None
