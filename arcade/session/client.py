"""What the lobby and its matches need from their host."""

from collections.abc import Callable
from typing import Protocol

from arcade.session.account import Account
from arcade.session.viewer import Viewer
from arcade.session.workers import T


class Person(Protocol):
    """Anybody who is listed in the lobby."""

    account: Account
    viewer: Viewer | None


class Client(Person, Protocol):
    """Somebody with a full screen, which other people's actions reach."""

    def sit(self, viewer: Viewer) -> None: ...

    def go_home(self, notice: str = "") -> None: ...

    def load(self, job: Callable[[], T], then: Callable[[T], None]) -> None: ...

    def notify(self, text: str) -> None: ...

    def wake(self) -> None: ...
