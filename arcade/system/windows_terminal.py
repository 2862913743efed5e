"""The process's own terminal on Windows: Windows Terminal, or the console of Windows 10.

asyncio cannot watch a console, and blessed's reader can only be polled. So a thread waits for input records.
The calls and modes are described at https://learn.microsoft.com/windows/console/console-functions.
"""

import asyncio
import codecs
import ctypes
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from ctypes import byref
from ctypes.wintypes import BOOL, DWORD, HANDLE

from arcade.errors import ArcadeError
from arcade.system.terminal_device import HUNG_UP, Device, EndedError, Notice
from arcade.system.windows_terminal_records import RESIZE, Record, text_of

assert sys.platform == "win32"

_WINDOW_INPUT, _MOUSE_INPUT, _QUICK_EDIT, _EXTENDED_FLAGS = 0x8, 0x10, 0x40, 0x80
_PROCESSED_OUTPUT, _ESCAPE_SEQUENCES, _BARE_LINE_FEEDS = 0x1, 0x4, 0x8
_CTRL_C, _CTRL_BREAK = 0, 1  # any other event is the window closing, or the user logging off
_FOR_EVER = DWORD(0xFFFFFFFF)
_SECONDS_TO_DIE = 4.5  # Windows allows five
_LARGEST_READ = 4096  # records

_kernel = ctypes.WinDLL("kernel32")
_kernel.GetStdHandle.restype = _kernel.CreateEventW.restype = HANDLE
_INPUT, _OUTPUT = HANDLE(_kernel.GetStdHandle(-10)), HANDLE(_kernel.GetStdHandle(-11))
_Handler = ctypes.WINFUNCTYPE(BOOL, DWORD)
_handlers: list[object] = []  # Windows may call one until the process ends, so none may be freed


def _mode_of(handle: HANDLE) -> int:
    mode = DWORD()
    _kernel.GetConsoleMode(handle, byref(mode))
    return mode.value


class WindowsDevice(Device):
    """Its threads leave input and notices in queues, and wake the event loop."""

    @staticmethod
    def is_attached() -> bool:
        """Asks the console, since `isatty` would take NUL for a terminal."""
        return all(_kernel.GetConsoleMode(handle, byref(DWORD())) for handle in (_INPUT, _OUTPUT))

    @staticmethod
    def term() -> str | None:
        return os.environ.get("TERM") or "vtwin10"

    @staticmethod
    def locale_variables() -> Mapping[str, str]:
        """Returns none, as Python writes Unicode to a console whatever its code page."""
        return {}

    @contextmanager
    def listening(self) -> Iterator[None]:
        self._loop = asyncio.get_running_loop()
        self._typed: deque[bytes] = deque()
        self._is_listening = True
        _handlers.append(_Handler(self._note_event))
        _kernel.SetConsoleCtrlHandler(_handlers[-1], True)
        try:
            yield
        finally:
            self._is_listening = False  # to remove the handler would be to wait for it, if it is running

    @contextmanager
    def taken(self, raw: AbstractContextManager[None]) -> Iterator[None]:
        output_mode = _mode_of(_OUTPUT)
        if not _kernel.SetConsoleMode(_OUTPUT, output_mode | _PROCESSED_OUTPUT | _ESCAPE_SEQUENCES | _BARE_LINE_FEEDS):
            raise ArcadeError("this console cannot show full screen; add --plain, or use Windows Terminal")
        self._shells_mode = _mode_of(_INPUT)
        try:
            with raw:
                self._raw_mode = (_mode_of(_INPUT) | _WINDOW_INPUT | _EXTENDED_FLAGS) & ~_QUICK_EDIT
                self._has_mouse: bool | None = None
                self.report_mouse(False)
                with self._reading():
                    yield
        finally:
            _kernel.SetConsoleMode(_OUTPUT, output_mode)

    def report_mouse(self, is_wanted: bool) -> None:
        """In quick-edit mode the console keeps the mouse for selecting text."""
        if is_wanted != self._has_mouse:
            self._has_mouse = is_wanted
            mouse_mode = _MOUSE_INPUT if is_wanted else self._shells_mode & _QUICK_EDIT
            _kernel.SetConsoleMode(_INPUT, self._raw_mode | mouse_mode)

    def read(self) -> bytes:
        return b"".join(self._typed.popleft() for _ in range(len(self._typed)))

    def write(self, data: bytes) -> None:
        try:
            while data:  # when Python is told not to buffer, one write takes only so much
                data = data[sys.stdout.buffer.write(data) :]
            sys.stdout.buffer.flush()
        except OSError:
            raise EndedError(HUNG_UP) from None

    @contextmanager
    def _reading(self) -> Iterator[None]:
        """The thread stops before the console is given back, so that it takes no key from the next prompt."""
        self._utf16 = codecs.getincrementaldecoder("utf-16-le")("replace")
        self._take_records()  # what was typed before the first frame
        stop = HANDLE(_kernel.CreateEventW(None, True, False, None))
        thread = threading.Thread(target=self._wait_for_records, args=[stop], daemon=True)
        thread.start()
        try:
            yield
        finally:
            _kernel.SetEvent(stop)
            thread.join()
            _kernel.CloseHandle(stop)

    def _wait_for_records(self, stop: HANDLE) -> None:
        handles = (HANDLE * 2)(stop, _INPUT)
        while _kernel.WaitForMultipleObjects(len(handles), handles, False, _FOR_EVER) != 0:  # the index of `stop`
            is_open = self._take_records()
            if self._typed or self._notices:
                self._loop.call_soon_threadsafe(self._on_news)
            if not is_open:
                return

    def _take_records(self) -> bool:
        """Returns whether the console is still there."""
        count = DWORD()
        if not _kernel.GetNumberOfConsoleInputEvents(_INPUT, byref(count)):
            self._notices.append(EndedError(HUNG_UP))
            return False
        records = (Record * min(count.value, _LARGEST_READ))()
        if records:
            _kernel.ReadConsoleInputW(_INPUT, records, len(records), byref(count))
        if any(record.kind == RESIZE for record in records):
            self._notices.append(Notice.RESIZED)
        halves = "".join(map(text_of, records)).encode("utf-16-le", "surrogatepass")
        if text := self._utf16.decode(halves):
            self._typed.append(text.encode())
        return True

    def _note_event(self, event: int) -> bool:
        """Windows calls this on a new thread, and ends the process as it returns. So it waits for the arcade to end."""
        is_interrupt = event in (_CTRL_C, _CTRL_BREAK)
        if self._is_listening:
            self._notices.append(EndedError(128 + signal.SIGINT if is_interrupt else HUNG_UP))
            self._loop.call_soon_threadsafe(self._on_news)
        elif is_interrupt:
            return False  # Python's own handler takes it
        time.sleep(_SECONDS_TO_DIE)
        if self._is_listening and is_interrupt:  # the arcade is stuck
            _kernel.SetConsoleMode(_INPUT, self._shells_mode)
            os.write(sys.stdout.fileno(), self._last_words())
            os._exit(128 + signal.SIGINT)
        return True
