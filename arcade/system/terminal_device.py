"""What the arcade needs of its own terminal, and blessed does not give: bytes as they come, and signals."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from enum import Enum, auto

HUNG_UP = 129  # the exit status after a terminal has closed, as shells report SIGHUP


class EndedError(Exception):
    """The terminal has closed, or a signal has told the arcade to end."""

    def __init__(self, status: int) -> None:
        self.status = status


class Notice(Enum):
    """What the system can tell the arcade, other than to end."""

    RESIZED = auto()
    SUSPEND = auto()
    CONTINUED = auto()


class Device(ABC):
    """This process's terminal."""

    def __init__(self, on_news: Callable[[], None], last_words: Callable[[], bytes]) -> None:
        """`on_news` is called on the event loop when there may be input or a notice.

        `last_words` gives the bytes that restore the screen, in case the arcade is stuck and cannot do that itself.
        """
        self._on_news = on_news
        self._last_words = last_words
        self._notices: deque[Notice | EndedError] = deque()

    def next_notice(self) -> Notice | None:
        """Takes the oldest notice, if there is one. Raises EndedError if the arcade should end."""
        notice = self._notices.popleft() if self._notices else None
        if isinstance(notice, EndedError):
            raise notice
        return notice

    @staticmethod
    @abstractmethod
    def is_attached() -> bool:
        """Returns whether standard input and output are both a terminal."""

    @staticmethod
    @abstractmethod
    def term() -> str | None:
        """Returns the name of its kind."""

    @staticmethod
    @abstractmethod
    def locale_variables() -> Mapping[str, str]:
        """Returns the environment that tells its encoding."""

    @abstractmethod
    def listening(self) -> AbstractContextManager[None]:
        """Turns signals into notices, for as long as the arcade runs."""

    @abstractmethod
    def taken(self, raw: AbstractContextManager[None]) -> AbstractContextManager[None]:
        """Enters blessed's raw mode, with what this system needs besides, and watches for input."""

    @abstractmethod
    def read(self) -> bytes:
        """Returns the input that has come, without waiting for any."""

    @abstractmethod
    def write(self, data: bytes) -> None:
        """Sends all of the bytes."""

    def report_mouse(self, is_wanted: bool) -> None:
        """Switches the mouse on or off, on a system where an escape sequence is not enough."""

    def reclaim(self) -> None:
        """Sets raw mode again, on a system where the process can be stopped without warning."""

    def suspend(self) -> None:
        """Stops the process until the shell continues it, on a system that can."""
