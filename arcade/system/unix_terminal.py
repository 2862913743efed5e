"""The process's own terminal on Linux and macOS."""

import asyncio
import os
import select
import signal
import sys
import termios
import tty
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any

from arcade.system.terminal_device import HUNG_UP, Device, EndedError, Notice

_INPUT, _OUTPUT = 0, 1
_FATAL = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)
_NOTICES: dict[int, Notice] = {
    signal.SIGTSTP: Notice.SUSPEND,
    signal.SIGCONT: Notice.CONTINUED,
    signal.SIGWINCH: Notice.RESIZED,
}
_SECONDS_TO_DIE = 3
_LARGEST_READ = 65536


class UnixDevice(Device):
    """The event loop watches the terminal, and a pipe that every signal writes to."""

    _shells_modes: list[Any] | None = None  # while the terminal is ours

    @staticmethod
    def is_attached() -> bool:
        return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()

    @staticmethod
    def term() -> str | None:
        return os.environ.get("TERM")

    @staticmethod
    def locale_variables() -> Mapping[str, str]:
        """Python turns a C locale into C.UTF-8 as it starts, which says nothing about the terminal. Linux remembers."""
        try:
            entries = os.fsdecode(Path("/proc/self/environ").read_bytes()).split("\0")
        except OSError:
            return os.environ
        return {name: value for name, _, value in (entry.partition("=") for entry in entries)}

    @contextmanager
    def listening(self) -> Iterator[None]:
        bell_in, bell_out = os.pipe()
        os.set_blocking(bell_out, False)
        asyncio.get_running_loop().add_reader(bell_in, self._answer_bell, bell_in)
        wanted = [number for number in (*_FATAL, *_NOTICES) if signal.getsignal(number) != signal.SIG_IGN]
        before = {number: signal.signal(number, self._note_signal) for number in wanted}
        signal.set_wakeup_fd(bell_out, warn_on_full_buffer=False)
        try:
            yield
        finally:
            signal.alarm(0)
            signal.set_wakeup_fd(-1)
            for number, handler in before.items():
                signal.signal(number, handler)

    @contextmanager
    def taken(self, raw: AbstractContextManager[None]) -> Iterator[None]:
        try:
            termios.tcdrain(_INPUT)  # in the background, this waits for `fg`, after which the modes are the shell's own
            self._shells_modes = termios.tcgetattr(_INPUT)
            with raw:
                self._our_modes = termios.tcgetattr(_INPUT)
                self._our_modes[tty.LFLAG] |= termios.ISIG | termios.NOFLSH  # Ctrl-C and Ctrl-Z stay signals
                self.reclaim()
                asyncio.get_running_loop().add_reader(_INPUT, self._on_news)
                yield
        except termios.error:
            # Python may still hold what blessed could not write, and would complain of it on the way out.
            os.dup2(os.open(os.devnull, os.O_WRONLY), _OUTPUT)
            raise EndedError(HUNG_UP) from None
        finally:
            asyncio.get_running_loop().remove_reader(_INPUT)
            self._shells_modes = None

    def read(self) -> bytes:
        if not select.select([_INPUT], [], [], 0)[0]:
            return b""
        try:
            data = os.read(_INPUT, _LARGEST_READ)
        except BlockingIOError:
            return b""
        except OSError:
            raise EndedError(HUNG_UP) from None
        if not data:
            raise EndedError(HUNG_UP)
        return data

    def write(self, data: bytes) -> None:
        while data:
            try:
                data = data[os.write(_OUTPUT, data) :]
            except BlockingIOError:
                select.select([], [_OUTPUT], [])
            except OSError:
                raise EndedError(HUNG_UP) from None

    def reclaim(self) -> None:
        termios.tcsetattr(_INPUT, termios.TCSADRAIN, self._our_modes)

    def suspend(self) -> None:
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        signal.raise_signal(signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, handler)

    def _answer_bell(self, bell: int) -> None:
        os.read(bell, _LARGEST_READ)
        self._on_news()

    def _note_signal(self, number: int, frame: object) -> None:
        if number in _NOTICES:
            self._notices.append(_NOTICES[number])
        else:
            self._notices.append(EndedError(128 + number))
            signal.signal(signal.SIGALRM, lambda *_: self._die(number))
            signal.alarm(_SECONDS_TO_DIE)

    def _die(self, number: int) -> None:
        """Restores what it can without waiting, and exits. It is the last resort, for a signal that goes unanswered."""
        if self._shells_modes:
            with suppress(OSError, termios.error):
                termios.tcsetattr(_INPUT, termios.TCSANOW, self._shells_modes)
                # A descriptor of our own, since the shell shares the flags of the usual one.
                os.write(os.open(os.ttyname(_OUTPUT), os.O_WRONLY | os.O_NONBLOCK), self._last_words())
        os._exit(128 + number)
