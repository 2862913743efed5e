"""Runs jobs on all the machine's cores. Each worker is a fork, so it has the solved game already."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from multiprocessing.sharedctypes import RawArray
from typing import TypeVar

from arcade.analysis.coach import Progress
from arcade.bots.signals import signals_held

T = TypeVar("T")
Job = Callable[[Callable[[], None]], T]  # it calls its argument after each step

_POLL_SECONDS = 0.1
_work: list[Callable[[int], object]] = []  # a fork inherits this, so nothing need be pickled on the way in


def _start_worker(release_signals: Callable[[], object]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is left to the parent
    release_signals()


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
    with ExitStack() as stack:
        with signals_held() as release:
            pool = multiprocessing.get_context("fork").Pool(min(cores, len(jobs)), _start_worker, [release])
            stack.enter_context(pool)
        results = pool.map_async(_do, range(len(jobs)), chunksize=1)
        while not results.ready():
            results.wait(_POLL_SECONDS)
            progress(sum(steps) / (len(jobs) * steps_each))
        return results.get()  # type: ignore[return-value]
