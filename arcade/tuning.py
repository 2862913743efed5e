"""Every speed trick that touches the whole process, each with its measured reason. A library call uses none."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_LARGE_BLOCK = 4 << 20
_SWITCH_SECONDS = 0.0002
_WORKER_NICENESS = 10
_FEWEST_OBJECTS = 200_000  # more than the drawing caches hold, whose filling is no reason to stop for 50 ms
_OBJECTS_WHEN_IDLE = 10_000
_OBJECTS_PER_SESSION = 1000  # well above what a live one holds


def keep_blas_to_one_thread() -> None:
    """Call before numpy loads. The solvers' products are too small to share, so more threads would only be started."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def keep_freed_memory() -> None:
    """Stops glibc from handing back a solver's grids after each tick, which takes a quarter of a long ride's time.

    It keeps up to twice the largest block that it has seen freed. This one is never touched, so it costs nothing.
    """
    bytes(_LARGE_BLOCK)


@contextmanager
def loading() -> Iterator[None]:
    """Holds off the garbage collector. Loading makes no garbage, and looking for some adds a tenth to the start-up."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def share_the_interpreter() -> None:
    """Makes a busy thread give way sooner. By default it takes 5 ms, at each system call of a frame."""
    sys.setswitchinterval(_SWITCH_SECONDS)


def give_way() -> None:
    """Lowers the calling thread's priority. On one core a busy worker would keep it for 20 ms while a key waits."""
    if sys.platform == "linux":  # elsewhere the call would lower the whole process
        os.nice(_WORKER_NICENESS)


def take_over_collection() -> None:
    """Leaves collecting to `tidy`. Python would stop 1,000 sessions for 30 ms several times a second, for nothing."""
    gc.freeze()
    gc.disable()


def tidy(sessions: int) -> None:
    """Collects once the heap has grown by more than the live sessions can explain, or sooner if nobody would notice."""
    if gc.get_count()[0] > (_FEWEST_OBJECTS + _OBJECTS_PER_SESSION * sessions if sessions else _OBJECTS_WHEN_IDLE):
        gc.collect()
