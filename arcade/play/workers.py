"""How slow work is kept away from keys and frames, and how sessions take turns at it.

There is one way to wait: submit a function to a worker, and `await` the job. Code that cannot wait itself, such as a
key's handler, passes a coroutine to `start`. Everything but the submitted functions runs on asyncio's one thread.

Each session has a `Lane` into a `Pool` of threads. The pool serves its lanes in rotation, one job from each, and a
lane's jobs run one at a time and in order. So a session with a long queue delays only itself. A job that is
cancelled before it starts is never run.

Only a few of a pool's jobs run at once. One that solves a game or generates a stage, or that waits while somebody else
does, steps aside and no longer counts among them; see `analysis.long_jobs`. So no short job waits for a solver.
"""

import asyncio
import threading
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from queue import SimpleQueue
from traceback import clear_frames
from typing import Any, NamedTuple, ParamSpec, Protocol, TypeVar

from arcade.analysis.solutions import this_thread

T = TypeVar("T")
P = ParamSpec("P")

Job = asyncio.Future  # work that is under way, whether on a worker or in a coroutine
_started: set[object] = set()  # asyncio does not keep a task alive by itself


def start(work: Awaitable[T]) -> Job[T]:
    """Runs a coroutine in the background."""
    job = asyncio.ensure_future(work)
    _started.add(job)
    job.add_done_callback(_started.discard)
    return job


def new_job() -> Job[Any]:
    """Returns a job that ends when somebody sets its result."""
    return asyncio.get_event_loop().create_future()


def done(value: T) -> Job[T]:
    """Returns a job that has its result already."""
    job = new_job()
    job.set_result(value)
    return job


class Worker(Protocol):
    """Calls functions that may block."""

    def submit(self, function: Callable[P, T], /, *arguments: P.args, **details: P.kwargs) -> Job[T]:
        """Queues the call at once, whether or not anybody awaits it."""


class Workers(NamedTuple):
    """Where one session sends its slow work."""

    store: Worker
    solve: Worker


class AtOnce(Worker):
    """Does each job on the spot."""

    def submit(self, function: Callable[P, T], /, *arguments: P.args, **details: P.kwargs) -> Job[T]:
        job = new_job()
        try:
            job.set_result(function(*arguments, **details))
        except Exception as error:
            job.set_exception(error)
        return job


AT_ONCE = Workers(AtOnce(), AtOnce())


class Pool:
    """Threads that serve lanes in rotation. They start with the first job, and never keep the process alive."""

    def __init__(self, threads: int = 1, on_start: Callable[[], None] = lambda: None) -> None:
        """Each new thread calls `on_start`."""
        self._on_start = on_start
        self.lock = threading.Lock()
        self._turns: SimpleQueue[Lane | None] = SimpleQueue()  # None ends the thread that takes it
        self._places = threading.Semaphore(threads)
        self._threads_to_start = threads
        self.lanes_at_work = 0

    def queue_up(self, lane: "Lane") -> None:
        """Puts a lane at the back, for one job."""
        self._turns.put(lane)
        while self._threads_to_start:
            self._threads_to_start -= 1
            self._add_thread()

    def _add_thread(self) -> None:
        threading.Thread(target=self._work, daemon=True).start()

    def _work(self) -> None:
        self._on_start()
        this_thread.step_aside = self._stepping_aside
        while lane := self._turns.get():
            with self._places:
                lane.take_turn()

    @contextmanager
    def _stepping_aside(self) -> Iterator[None]:
        """Lends the calling thread's place to a new thread."""
        self._add_thread()
        self._places.release()
        this_thread.step_aside = nullcontext  # a long job may need another, and has no second place to lend
        try:
            yield
        finally:
            this_thread.step_aside = self._stepping_aside
            self._turns.put(None)
            self._places.acquire()


def _end_unless_cancelled(job: Job[T], end: Callable[[], None]) -> None:
    if not job.cancelled():
        end()


class Lane(Worker):
    """One session's queue for a pool."""

    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._jobs: deque[Callable[[], None]] = deque()  # the first stays here while it runs

    def submit(self, function: Callable[P, T], /, *arguments: P.args, **details: P.kwargs) -> Job[T]:
        job = new_job()

        def run() -> None:
            if job.cancelled():
                return
            try:
                end = partial(job.set_result, function(*arguments, **details))
            except Exception as error:
                clear_frames(error.__traceback__)  # or the error would keep a solver's half-filled tables alive
                end = partial(job.set_exception, error)
            with suppress(RuntimeError):  # the loop has closed, so nobody is waiting
                job.get_loop().call_soon_threadsafe(_end_unless_cancelled, job, end)

        with self._pool.lock:
            self._jobs.append(run)
            if len(self._jobs) == 1:
                self._pool.lanes_at_work += 1
                self._pool.queue_up(self)
        return job

    def take_turn(self) -> None:
        """Does one job, and queues again if there are more."""
        self._jobs[0]()
        with self._pool.lock:
            self._jobs.popleft()
            if self._jobs:
                self._pool.queue_up(self)
            else:
                self._pool.lanes_at_work -= 1
