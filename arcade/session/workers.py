"""How slow work is kept away from keys and frames."""

from collections.abc import Callable
from typing import NamedTuple, Protocol, TypeVar

T = TypeVar("T")

Outcome = Callable[[], T]  # returns what the job returned, or raises what it raised


class Worker(Protocol):
    def __call__(self, job: Callable[[], T], done: Callable[[Outcome[T]], None], /) -> None:
        """Runs jobs in order, and calls `done` on the thread that draws."""


class Workers(NamedTuple):
    store: Worker
    solve: Worker


def attempt(job: Callable[[], T]) -> Outcome[T]:
    try:
        value = job()
    except Exception as error:
        failure = error

        def fail() -> T:
            raise failure

        return fail
    return lambda: value


def at_once(job: Callable[[], T], done: Callable[[Outcome[T]], None]) -> None:
    done(attempt(job))
