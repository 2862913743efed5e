"""A bot's process: one line of JSON goes in for each choice, and one line comes back."""

import json
import os
import select
import signal
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from arcade.bots import python_bot
from arcade.bots.signals import signals_held
from arcade.errors import ArcadeError
from arcade.rules.protocol import Move
from arcade.text import printable, quoted

SECONDS_TO_START = 5.0  # on top of the first move's time
_SECONDS_TO_EXPLAIN = 0.3
_LONGEST_ANSWER, _MOST_ERROR_OUTPUT = 4096, 1 << 20  # in bytes, for one move


class ForfeitError(ArcadeError):
    """The bot has failed to make a legal move in time. The message is the cause."""


class Program:
    """Starts when it is first asked, and afresh after any fault."""

    def __init__(self, path: Path, move_seconds: float) -> None:
        self._path, self._move_seconds = path.absolute(), move_seconds
        self._is_python = path.suffix.lower() == ".py"
        self._process: subprocess.Popen[bytes] | None = None
        self._input = self._output = self._errors = -1
        self._last_error = b""

    def choose(self, view: Mapping[str, object], choices: Sequence[Move]) -> Move:
        """The bot's move. Raises ForfeitError, and ends its process, if there is none."""
        seconds = self._move_seconds + (0 if self._process else SECONDS_TO_START)
        try:
            if self._process is None:
                self._start()
            answer = self._exchange(f"{json.dumps({'view': view, 'choices': choices})}\n".encode(), seconds)
            if answer not in choices:
                raise self._forfeit(f"it answered {quoted(answer)}, which is not one of the choices")
        except ForfeitError:
            self.close()
            raise
        return answer

    def close(self) -> None:
        """Ends the process, and any that it has started."""
        if process := self._process:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            self._process = None
            process.__exit__(None, None, None)

    def _start(self) -> None:
        command = [sys.executable, python_bot.__file__, str(self._path)] if self._is_python else [str(self._path)]
        pipe, self._last_error = subprocess.PIPE, b""
        try:
            with signals_held() as release:
                self._process = process = subprocess.Popen(
                    command, 0, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True, preexec_fn=release
                )
        except OSError as error:
            raise self._forfeit(f"it cannot be run: {error.strerror}; check its #! line") from None
        self._input, self._output, self._errors = (
            stream.fileno() for stream in (process.stdin, process.stdout, process.stderr) if stream
        )
        os.set_blocking(self._input, False)

    def _forfeit(self, cause: str) -> ForfeitError:
        return ForfeitError(printable(f"{self._path.name}: {cause}"))

    def _exchange(self, question: bytes, seconds: float) -> str:
        line = self._line_after(question, seconds)
        if line is None and self._is_python and self._process:
            self._process.send_signal(signal.SIGUSR1)  # which makes it say where it is stuck
            with suppress(ForfeitError):
                line = self._line_after(b"", _SECONDS_TO_EXPLAIN)
            line = line if line and line.startswith(python_bot.FAULT) else None
        if line is None:
            raise self._forfeit("it ran out of time")
        if self._is_python and line.startswith(python_bot.FAULT):
            raise ForfeitError(printable(line[1:]))
        return line

    def _line_after(self, question: bytes, seconds: float) -> str | None:
        """Sends the question, and reads one line. None if the time runs out first."""
        deadline, answer, noise = time.monotonic() + seconds, b"", 0
        listening = [self._output, self._errors]
        while b"\n" not in answer:
            question = self._send(question)
            left = deadline - time.monotonic()
            ready, can_send, _ = select.select(listening, [self._input] * bool(question), [], max(0, left))
            if left <= 0 or not (ready or can_send):
                return None
            if self._errors in ready:
                said = os.read(self._errors, _MOST_ERROR_OUTPUT)
                self._last_error, noise = (self._last_error + said)[-_LONGEST_ANSWER:], noise + len(said)
                listening = listening if said else [self._output]
            elif self._output in ready:
                answer += (more := os.read(self._output, _LONGEST_ANSWER))
                if not more:
                    raise self._forfeit(f"it exited without answering{self._last_words()}")
            if len(answer) >= _LONGEST_ANSWER or noise > _MOST_ERROR_OUTPUT:
                raise self._forfeit("it sent a flood of output")
        first, _, rest = answer.partition(b"\n")
        if rest.strip():
            raise self._forfeit("it sent more than one line for a move")
        return first.decode("utf-8-sig", "replace").strip()

    def _send(self, question: bytes) -> bytes:
        """Writes what the pipe will take, and returns the rest."""
        try:
            return question[os.write(self._input, question) :] if question else b""
        except BlockingIOError:
            return question
        except BrokenPipeError:
            return b""  # its output will say why

    def _last_words(self) -> str:
        lines = self._last_error.decode(errors="replace").strip().splitlines()
        return f", after saying {quoted(lines[-1], limit=200)}" if lines else ""
