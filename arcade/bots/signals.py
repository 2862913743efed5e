"""Makes sure that no bot's process outlives the arcade, whichever signal ends it."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

_ENDINGS = (signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)


def exit_on_signals() -> None:
    """Makes a signal unwind the stack, so that every bot's process is ended on the way out."""
    for number in _ENDINGS:
        signal.signal(number, _exit)


def _exit(number: int, frame: object) -> None:
    for each in _ENDINGS:
        signal.signal(each, signal.SIG_IGN)  # a second one must not cut the clean-up short
    sys.exit(128 + number)


@contextmanager
def signals_held() -> Iterator[Callable[[], object]]:
    """Keeps signals waiting while a process is started. That process inherits the hold, and calls what this gives.

    Otherwise one could come before the parent knows the process, or in a fork's first moments, when Python drops it.
    """
    usual = signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
    release = partial(signal.pthread_sigmask, signal.SIG_SETMASK, usual)
    try:
        yield release
    finally:
        release()
