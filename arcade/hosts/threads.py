"""A worker on a thread of its own."""

import sys
import threading
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue

from arcade.session.workers import Outcome, T, attempt


def share_the_interpreter() -> None:
    """By default a busy thread gives way after 5 ms, and each system call of a frame would wait that long."""
    sys.setswitchinterval(0.0002)


class ThreadWorker:
    """The thread starts with the first job, and never keeps the process alive."""

    def __init__(self, post: Callable[[Callable[[], None]], object]) -> None:
        """`post` has a function called on the thread that draws."""
        self._post = post
        self._jobs: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._thread: threading.Thread | None = None

    def __call__(self, job: Callable[[], T], done: Callable[[Outcome[T]], None], /) -> None:
        self._jobs.put(lambda: self._post(partial(done, attempt(job))))
        if self._thread is None:
            self._thread = threading.Thread(target=self._work, daemon=True)
            self._thread.start()

    def _work(self) -> None:
        while True:
            self._jobs.get()()
