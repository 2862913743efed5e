"""Other processes, on Windows: a Job Object in place of a process group, and threads in place of `select`."""

import ctypes
import msvcrt
import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from ctypes import byref, c_int64, c_size_t, sizeof
from ctypes.wintypes import DWORD, HANDLE

import psutil

assert sys.platform == "win32"

ENDING_SIGNALS = (signal.SIGTERM, signal.SIGBREAK)
command_line = subprocess.list2cmdline

_KERNEL = ctypes.WinDLL("kernel32", use_last_error=True)
_KERNEL.CreateJobObjectW.restype = _KERNEL.OpenProcess.restype = HANDLE
_CREATE_SUSPENDED, _SET_QUOTA_AND_TERMINATE = 0x4, 0x101
_PROCESS_ID_LIST, _EXTENDED_LIMITS = 3, 9  # kinds of information about a job
_LIMIT_JOB_MEMORY, _NO_CRASH_DIALOG, _KILL_ON_JOB_CLOSE = 0x200, 0x400, 0x2000
_PIPE_BYTES, _SECONDS_BETWEEN_PEEKS, _SECONDS_TO_DIE = 1 << 20, 0.02, 5


class _BasicLimits(ctypes.Structure):
    """Windows calls this JOBOBJECT_BASIC_LIMIT_INFORMATION."""

    _fields_ = (
        ("times", c_int64 * 2), ("flags", DWORD), ("working_set", c_size_t * 2), ("processes", DWORD),
        ("affinity", c_size_t), ("priorities", DWORD * 2),
    )  # fmt: skip


class _Limits(ctypes.Structure):
    """Windows calls this JOBOBJECT_EXTENDED_LIMIT_INFORMATION."""

    _fields_ = (
        ("basic", _BasicLimits), ("transfers", c_int64 * 6), ("process_memory", c_size_t), ("job_memory", c_size_t),
        ("peaks", c_size_t * 2),
    )  # fmt: skip


class _Members(ctypes.Structure):
    """Windows calls this JOBOBJECT_BASIC_PROCESS_ID_LIST."""

    _fields_ = (("assigned", DWORD), ("listed", DWORD), ("ids", c_size_t * 4096))


def _checked(result: int | None) -> int:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result


@contextmanager
def signals_held() -> Iterator[Callable[[], object]]:
    """Ignores Ctrl-C for a moment, since Windows cannot keep it waiting. A new process inherits that."""
    _KERNEL.SetConsoleCtrlHandler(None, True)
    try:
        yield _nothing_to_release
    finally:
        _KERNEL.SetConsoleCtrlHandler(None, False)


def _nothing_to_release() -> None:
    pass


def bare_environment(home: str) -> dict[str, str]:
    """Returns the few variables that a program needs, with its home and its temporary files in one folder."""
    needed = {name: os.environ[name] for name in ("SYSTEMROOT", "PATH") if name in os.environ}  # to find DLLs
    return needed | dict.fromkeys(("HOME", "USERPROFILE", "TEMP", "TMP"), home)


def inherited_lifeline() -> int:
    """Returns the descriptor from which the child of a `PipedProcess` reads its orders."""
    return msvcrt.open_osfhandle(int(sys.argv[-1]), os.O_RDONLY)


def _roomy_pipe() -> tuple[int, int]:
    """Returns a large pipe. The one that `os.pipe` makes holds only 4 kB."""
    reading, writing = HANDLE(), HANDLE()
    _checked(_KERNEL.CreatePipe(byref(reading), byref(writing), None, _PIPE_BYTES))
    return msvcrt.open_osfhandle(reading.value or 0, os.O_RDONLY), msvcrt.open_osfhandle(writing.value or 0, 0)


class PipedProcess:
    """A child with a hidden console of its own. Its lifeline is a pipe that closes however its parent ends."""

    def __init__(self, command: list[str]) -> None:
        far_end, self._lifeline = os.pipe()
        self._errors, far_errors = _roomy_pipe()
        os.set_inheritable(far_end, True)
        handle = msvcrt.get_osfhandle(far_end)
        self._process = process = subprocess.Popen(
            [*command, str(handle)],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=far_errors,
            startupinfo=subprocess.STARTUPINFO(lpAttributeList={"handle_list": [handle]}),
            creationflags=subprocess.CREATE_NO_WINDOW,
        )
        os.close(far_end)
        os.close(far_errors)
        assert process.stdin and process.stdout  # noqa: PT018
        self._input, self._output = process.stdin, process.stdout
        self._writer, self._reader = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._reading: Future[bytes] | None = None

    def send(self, text: bytes) -> None:
        """Adds to its standard input."""
        self._writer.submit(self._input.write, text)

    def close_input(self) -> None:
        """Tells it that no more input will come."""
        self._writer.submit(self._input.close)

    def receive(self, seconds: float, most: int) -> tuple[bytes | None, bytes]:
        """Waits for some standard output or error, and returns both. The output is None once it is closed.

        Both may be empty. Output never comes before an error that was written earlier.
        """
        self._reading = self._reading or self._reader.submit(self._output.read, most)
        output: bytes | None = b""
        if wait([self._reading], min(seconds, _SECONDS_BETWEEN_PEEKS)).done:
            output, self._reading = self._reading.result() or None, None
        waiting = DWORD()
        _KERNEL.PeekNamedPipe(HANDLE(msvcrt.get_osfhandle(self._errors)), None, 0, None, byref(waiting), None)
        return output, os.read(self._errors, waiting.value) if waiting.value else b""

    def tell(self, order: bytes) -> None:
        """Sends an order down the lifeline."""
        with suppress(OSError):
            os.write(self._lifeline, order)

    def close(self) -> None:
        """Closes every pipe, and waits for the child to exit."""
        os.close(self._lifeline)
        os.close(self._errors)
        self._writer.submit(self._input.close)
        self._reader.submit(self._output.close)
        self._process.wait()
        self._writer.shutdown()
        self._reader.shutdown()


class Group:
    """A program in a Job Object, with this process's input and output. Windows kills the job if this process ends."""

    def __init__(
        self,
        command: list[str],
        folder: str,
        environment: dict[str, str],
        most_memory: int,
        largest_file: int,
        confine: Callable[[], None] | None,
    ) -> None:
        """Windows cannot cap a file's size. Raises RuntimeError if it is asked to confine the program."""
        if confine:
            raise RuntimeError("Windows cannot confine a program")
        self._job = HANDLE(_checked(_KERNEL.CreateJobObjectW(None, None)))
        flags = _LIMIT_JOB_MEMORY | _NO_CRASH_DIALOG | _KILL_ON_JOB_CLOSE
        limits = _Limits(basic=_BasicLimits(flags=flags), job_memory=most_memory)
        _checked(_KERNEL.SetInformationJobObject(self._job, _EXTENDED_LIMITS, byref(limits), sizeof(limits)))
        # It starts suspended, so that it can start nothing before it is in the job.
        self.first = subprocess.Popen(
            [os.path.join(folder, command[0]), *command[1:]],
            cwd=folder,
            env=environment,
            stdin=sys.stdin,
            stdout=sys.stdout,
            stderr=sys.stderr,
            creationflags=_CREATE_SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP,
        )
        try:
            handle = HANDLE(_checked(_KERNEL.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, self.first.pid)))
            _checked(_KERNEL.AssignProcessToJobObject(self._job, handle))
            psutil.Process(self.first.pid).resume()
        except (OSError, psutil.Error):
            self.first.kill()
            raise

    def members(self) -> list[int]:
        """Returns the id of each of its processes."""
        found = _Members()
        _KERNEL.QueryInformationJobObject(self._job, _PROCESS_ID_LIST, byref(found), sizeof(found), None)
        return list(found.ids[: found.listed])

    def interrupt(self) -> None:
        """Sends it Ctrl-Break."""
        with suppress(OSError):
            self.first.send_signal(signal.CTRL_BREAK_EVENT)

    def end(self) -> None:
        """Kills them all, and waits, since their folder cannot be removed until they have gone."""
        members = self.members()
        _KERNEL.TerminateJobObject(self._job, 1)
        for pid in members:
            with suppress(psutil.Error):
                psutil.Process(pid).wait(_SECONDS_TO_DIE)
