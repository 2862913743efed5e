"""Runs jobs on all the machine's cores. Each worker is a fork, so it has the solved game already."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Sequence
from multiprocessing.sharedctypes import RawArray
from typing import TypeVar

from arcade.analysis.coach import Progress

T = TypeVar("T")
Job = Callable[[Callable[[], None]], T]  # it calls its argument after each step

_POLL_SECONDS = 0.1
_ENDINGS = (signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)
_HELD = (signal.SIGINT, *_ENDINGS)
_work: list[Callable[[int], object]] = []  # a fork inherits this, so nothing need be pickled on the way in


def exit_on_signals() -> None:
    """Makes a signal unwind the stack, so that every bot's process is ended on the way out."""
    for number in _ENDINGS:
        signal.signal(number, _exit)


def _exit(number: int, frame: object) -> None:
    for each in _ENDINGS:
        signal.signal(each, signal.SIG_IGN)  # a second one must not cut the clean-up short
    sys.exit(128 + number)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is left to the parent
    signal.pthread_sigmask(signal.SIG_UNBLOCK, _HELD)


def _do(index: int) -> object:
    return _work[0](index)


def run_all(jobs: Sequence[Job[T]], steps_each: int, progress: Progress) -> list[T]:
    """The jobs' results, in order."""
    steps = RawArray("q", len(jobs))

    def do(index: int) -> T:
        def tick() -> None:
            steps[index] += 1

        return jobs[index](tick)

    _work[:] = [do]
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    # Python drops a signal that reaches a fork in its first moments, and that worker would never stop. So they wait.
    signal.pthread_sigmask(signal.SIG_BLOCK, _HELD)
    with multiprocessing.get_context("fork").Pool(min(cores, len(jobs)), _start_worker) as pool:
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _HELD)
        results = pool.map_async(_do, range(len(jobs)), chunksize=1)
        while not results.ready():
            results.wait(_POLL_SECONDS)
            progress(sum(steps) / (len(jobs) * steps_each))
        return results.get()  # type: ignore[return-value]
