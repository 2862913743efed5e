"""A bot's process: one line of JSON goes in for each choice, and one line comes back."""

import json
import os
import random
import shutil
import site
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from arcade.bots import keeper
from arcade.bots.confinement import readable_with
from arcade.bots.entrants import Entrant
from arcade.bots.languages import PYTHON
from arcade.bots.python_bot import FAULT, NEW_LINE, USES_SOLVER
from arcade.errors import ArcadeError
from arcade.rules.protocol import Move
from arcade.system.processes import PipedProcess, bare_environment, signals_held
from arcade.text import printable, quoted

SECONDS_TO_START = 5.0  # on top of the first move's time
_SECONDS_TO_COMPILE, _SECONDS_TO_EXPLAIN = 60.0, 0.3
_LONGEST_ANSWER, _MOST_PRINTED = 4096, 1 << 20  # in bytes, for one move
_PRINTED_BYTES_KEPT = 8192


class ForfeitError(ArcadeError):
    """The bot has failed to make a legal move in time. The message is the cause."""

    def __init__(self, cause: str, traceback: str = "", output: str = "") -> None:
        super().__init__(cause)
        self.traceback, self.output = traceback, output


def _environment(folder: str, seed: int) -> dict[str, str]:
    """Returns all that a bot finds in its environment."""
    return {
        **bare_environment(folder),
        "OPENBLAS_NUM_THREADS": "1",  # each bot has one core
        "PYTHONUSERBASE": site.getuserbase(),
        "PYTHONSAFEPATH": "1",
        "PYTHONUNBUFFERED": "1",
        "PYTHONUTF8": "1",
        "PYTHONHASHSEED": str(seed),
        "PERL_HASH_SEED": f"{seed:x}",
        "PERL5OPT": f"-M5;srand({seed})",
    }


def _kept(command: list[str], folder: str, seed: int, readable: list[str] | None) -> PipedProcess:
    """Starts a command under a keeper."""
    plan = keeper.Plan(command, folder, _environment(folder, seed), readable)
    return PipedProcess([sys.executable, "-P", "-m", keeper.__name__, json.dumps(plan)])


class Program:
    """Runs in a copy of its files. It starts when it is first asked, and afresh after any fault."""

    def __init__(self, entrant: Entrant, move_seconds: float, is_trusted: bool, seed: int) -> None:
        if not (entrant.main and entrant.language):
            raise ValueError(f"{entrant.name} is a built-in player")
        self.uses_solver = False
        self._main, self._files, self._language = entrant.main, entrant.files, entrant.language
        self._move_seconds, self._seeds = move_seconds, random.Random(seed)
        self._readable = None if is_trusted else readable_with(self._language.paths())
        self._copy: TemporaryDirectory[str] | None = None
        self._folder = Path()  # where the copy really is, once it is made
        self._process: PipedProcess | None = None
        self._lasting_fault: ForfeitError | None = None
        self._unread = self._printed = b""

    @property
    def is_running(self) -> bool:
        """Returns whether the bot has a process, so that its next move needs no time to start one."""
        return self._process is not None

    def choose(self, view: Mapping[str, object], choices: Sequence[Move]) -> Move:
        """Returns the bot's move. Raises ForfeitError, and ends its process, if there is none."""
        seconds = self._move_seconds + (0 if self.is_running else SECONDS_TO_START)
        try:
            process = self._process or self._start()
            question = f"{json.dumps({'view': view, 'choices': choices})}\n".encode()
            answer = self._line_after(process, question, seconds)
            if answer is None:
                raise self._out_of_time(process)
            if answer not in choices:
                raise self._fault_in(answer)
        except ForfeitError:
            self._stop()
            raise
        return answer

    def take_output(self) -> str:
        """Returns the end of what the bot has printed since this was last asked."""
        printed, self._printed = self._printed, b""
        return self._as_text(printed)

    def _as_text(self, written: bytes) -> str:
        """Returns what the bot wrote, without the path of its copy, which is different in every run."""
        text = written.decode("utf-8-sig", "replace").replace("\r\n", "\n")
        if self._copy:
            for spelling in (self._folder.as_uri(), str(self._folder)):
                text = text.replace(f"{spelling}/", "").replace(spelling + os.sep, "").replace(spelling, ".")
        return text

    def close(self) -> None:
        """Ends the process and any that it has started, and removes the copy."""
        with signals_held():
            self._stop()
            if self._copy:
                self._copy.cleanup()
                self._copy = None

    def _stop(self) -> None:
        process, self._process, self._unread = self._process, None, b""
        if process:
            process.tell(keeper.STOP)
            process.close()

    def _start(self) -> PipedProcess:
        if self._copy is None:
            self._copy = TemporaryDirectory(prefix="arcade-bot-", ignore_cleanup_errors=True)
            self._folder = Path(self._copy.name).resolve()
            try:
                self._prepare(str(self._folder))
            except ForfeitError as error:
                self._lasting_fault = error
        if self._lasting_fault:
            raise self._lasting_fault.with_traceback(None)
        seed = self._seeds.randrange(1, 1 << 31)  # a new one for each start, or one unlucky draw would repeat for ever
        command = self._language.run_command(self._main, self._files, seed)
        self._process = _kept(command, str(self._folder), seed, self._readable)
        return self._process

    def _prepare(self, folder: str) -> None:
        """Copies the bot's files, and compiles them if their language needs it."""
        try:
            for name, source in self._files.items():
                Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(source, Path(folder, name))
                Path(folder, name).chmod(0o700)
        except OSError as error:
            raise self._forfeit(f"its files cannot be copied: {error.strerror}") from None
        if command := self._language.compile_command(self._files):
            self._process = _kept(command, folder, 1, self._readable)
            ending = self._line_after(self._process, b"", _SECONDS_TO_COMPILE)
            self._stop()
            if ending != keeper.ENDED + keeper.EXITED:
                first_error = self._as_text(self._printed).partition("\n")[0]
                raise self._forfeit(f"it does not compile: {quoted(first_error, limit=200)}")

    def _forfeit(self, cause: str) -> ForfeitError:
        return ForfeitError(printable(f"{self._main}: {cause}"), output=self.take_output())

    def _fault_in(self, line: str) -> ForfeitError:
        """Returns what is wrong, given a line that is not one of the choices."""
        if self._language is PYTHON and line.startswith(FAULT):
            cause, *traceback = line.removeprefix(FAULT).split(NEW_LINE)
            return ForfeitError(printable(cause), "\n".join(traceback), self.take_output())
        if keeper.ENDED not in line:
            return self._forfeit(f"it answered {quoted(line)}, which is not one of the choices")
        cause = line.rpartition(keeper.ENDED)[2][:200]
        printed = self._as_text(self._printed).strip().splitlines()
        errors = [each for each in printed if "Error" in each or "Exception" in each]
        if printed:
            cause += f", after saying {quoted((errors or printed)[-1], limit=200)}"
        return self._forfeit(cause)

    def _out_of_time(self, process: PipedProcess) -> ForfeitError:
        """Asks a Python bot where it is stuck. Any other has its input closed, which flushes an answer it held back."""
        if self._language is PYTHON:
            process.tell(keeper.ASK_WHERE)
        else:
            process.close_input()
        line = self._line_after(process, b"", _SECONDS_TO_EXPLAIN)
        if line and line.startswith(FAULT):
            return self._fault_in(line)
        if line and self._language is not PYTHON and not line.startswith(keeper.ENDED):
            return self._forfeit("it ran out of time; if it is not slow, it must flush each answer, with a new line")
        return self._forfeit("it ran out of time")

    def _line_after(self, process: PipedProcess, question: bytes, seconds: float) -> str | None:
        """Sends the question, and reads one line. Returns None if the time runs out first."""
        deadline, answer, printed_now = time.monotonic() + seconds, self._unread, 0
        if question:
            process.send(question)
        while b"\n" not in answer:
            left = deadline - time.monotonic()
            if left <= 0:
                return None
            answered, printed = process.receive(left, _LONGEST_ANSWER)
            answer += f"{keeper.ENDED}{keeper.EXITED}\n".encode() if answered is None else answered
            self._printed = (self._printed + printed)[-_PRINTED_BYTES_KEPT:]
            printed_now += len(printed)
            if len(answer) >= _LONGEST_ANSWER or printed_now > _MOST_PRINTED:
                raise self._forfeit("it sent a flood of output")
        first, _, self._unread = answer.partition(b"\n")
        if not self._unread.strip():
            self._unread = b""
        elif not self._unread.startswith(keeper.ENDED.encode()):
            raise self._forfeit("it sent more than one line for a move; other text belongs on standard error")
        line = self._as_text(first).strip()
        self.uses_solver |= line.startswith(USES_SOLVER)
        return line.removeprefix(USES_SOLVER)
