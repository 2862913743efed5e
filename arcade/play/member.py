"""What the lobby and its matches need from their host."""

from collections.abc import Callable
from typing import Protocol

from arcade.play.chair import Chair
from arcade.play.visitor import Visitor
from arcade.play.workers import T


class Person(Protocol):
    """Anybody who is listed in the lobby."""

    visitor: Visitor
    chair: Chair | None


class Member(Person, Protocol):
    """Somebody with a full screen, which other people's actions reach."""

    def sit(self, chair: Chair) -> None: ...

    def go_home(self, notice: str = "") -> None: ...

    def load(self, job: Callable[[], T], then: Callable[[T], None]) -> None: ...

    def notify(self, text: str) -> None: ...

    def wake(self) -> None: ...
