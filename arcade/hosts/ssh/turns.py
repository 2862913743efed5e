"""How sessions take turns on a server's one event loop.

Each pass of the loop reads the sockets, and then runs what is ready. Work comes in three kinds:

    a key and its frame    is done in the very pass that read it, since somebody is waiting
    a burst of input       is cut into slices, of which only the first is done at once; each later one joins this queue
    any other frame        joins this queue

The queue runs for a millisecond in each pass, and a session has at most one piece of each kind in it. So no flood,
and no crowd of ticks, keeps the loop from the sockets for long. When the queue takes more than a tenth of the core it
is `hurried`. Scenes then leave out their in-between frames, and timers go off together, so that the loop and the
store's thread each wake once for many ticks.

Each session is also held to its `Share`, a twentieth of the core, which a person at a keyboard never comes near.
The store and the solvers take turns in `play.workers`.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from math import ceil

from arcade.hosts.ssh.limits import Allowance

_SLICE_SECONDS = 0.001  # between looks at the sockets
_SHARE_FOR_SMOOTHNESS = 0.1  # of a core
_GATHERING_SECONDS = 0.05  # a hurried server's timers go off together, this often
_SHARE_FOR_ONE, _BURST_SECONDS = 0.05, 0.05


class TurnQueue:
    """Work that no key is waiting for."""

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._waiting: deque[Callable[[], None]] = deque()
        self._is_draining = False
        self._time = Allowance(_SHARE_FOR_SMOOTHNESS, _SHARE_FOR_SMOOTHNESS, loop.time())
        self.hurried = False

    def add(self, work: Callable[[], None]) -> None:
        """Puts a piece of work at the back."""
        self._waiting.append(work)
        if not self._is_draining:
            self._is_draining = True
            self._loop.call_soon(self._drain)

    def _drain(self) -> None:
        started = self._loop.time()
        try:
            for _ in range(len(self._waiting)):  # what is added meanwhile waits for the next pass
                self._waiting.popleft()()
                if self._loop.time() - started > _SLICE_SECONDS:
                    break
        finally:  # one session's crash must not stop the queue for all
            now = self._loop.time()
            self.hurried = not self._time.spend(now - started, now)
            self._is_draining = bool(self._waiting)
            if self._is_draining:
                self._loop.call_soon(self._drain)


class Share:
    """One session's part of the core. Work that it asks for beyond that waits until it has been earned."""

    def __init__(self, loop: asyncio.AbstractEventLoop, queue: TurnQueue) -> None:
        self._loop, self._queue = loop, queue
        self._time = Allowance(_SHARE_FOR_ONE, _BURST_SECONDS, loop.time())
        self._in_debt_until = 0.0

    def charge(self, seconds: float) -> float:
        """Counts work that was done elsewhere, and returns how long the session must now wait."""
        now = self._loop.time()
        if self._time.spend(seconds, now):
            return 0.0
        wait = self._time.seconds_in_debt()
        self._in_debt_until = now + wait
        return wait

    def at_once(self, work: Callable[[], None]) -> None:
        """Does the work now, unless the session is in debt."""
        if self._loop.time() < self._in_debt_until:
            self._loop.call_at(self._in_debt_until, self.later, work)
            return
        started = time.thread_time()  # not the clock's, which would count the other threads' turns
        work()
        self.charge(time.thread_time() - started)

    def later(self, work: Callable[[], None]) -> None:
        """Does the work after a turn in the queue."""
        self._queue.add(partial(self.at_once, work))

    def at(self, due: float, work: Callable[[], None]) -> asyncio.TimerHandle:
        """Puts the work in the queue at that time, or a little after it if the server is hurried."""
        if self._queue.hurried:
            due = ceil(due / _GATHERING_SECONDS) * _GATHERING_SECONDS
        return self._loop.call_at(due, self.later, work)
