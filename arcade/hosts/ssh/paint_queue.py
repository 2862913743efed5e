"""Frames that no key is waiting for. They take turns, so that a burst of ticks never delays a key."""

import asyncio
from collections import deque
from collections.abc import Callable

from arcade.hosts.ssh.limits import Allowance

_SLICE_SECONDS = 0.001  # between looks at the sockets
_SHARE_FOR_SMOOTHNESS = 0.1  # of a core; when these frames take more, in-between ones are dropped


class PaintQueue:
    """Runs them a slice at a time."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._waiting: deque[Callable[[], None]] = deque()
        self._is_draining = False
        self._time = Allowance(_SHARE_FOR_SMOOTHNESS, _SHARE_FOR_SMOOTHNESS, loop.time())
        self.hurried = False

    def add(self, paint: Callable[[], None]) -> None:
        """Puts a piece of work at the back."""
        self._waiting.append(paint)
        if not self._is_draining:
            self._is_draining = True
            self._loop.call_soon(self._drain)

    def _drain(self) -> None:
        started = now = self._loop.time()
        while self._waiting and now - started < _SLICE_SECONDS:
            self._waiting.popleft()()
            now = self._loop.time()
        self.hurried = not self._time.spend(now - started, now)
        self._is_draining = bool(self._waiting)
        if self._is_draining:
            self._loop.call_soon(self._drain)
