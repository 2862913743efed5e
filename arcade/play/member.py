"""What the lobby and its matches need from their host."""

from collections.abc import Callable
from typing import Protocol

from arcade.play.chair import Chair
from arcade.play.visitor import Visitor
from arcade.play.workers import T


class Member(Protocol):
    """Somebody's screen, as other people's actions reach it."""

    visitor: Visitor
    chair: Chair | None

    def sit(self, chair: Chair) -> None: ...

    def go_home(self, notice: str = "") -> None: ...

    def load(self, job: Callable[[], T], then: Callable[[T], None]) -> None: ...

    def notify(self, text: str) -> None: ...

    def wake(self) -> None: ...


class Timer(Protocol):
    def cancel(self) -> None: ...


class Timers(Protocol):
    """The part of an event loop that tells the time."""

    def time(self) -> float: ...

    def call_later(self, delay: float, callback: Callable[[], object], /) -> Timer: ...
