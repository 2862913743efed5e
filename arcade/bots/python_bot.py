"""Runs a .py bot, in a process of its own: `python python_bot.py FILE`. It imports nothing of the arcade.

It speaks the protocol that any executable does, with one addition: a line that starts with a NUL says what went wrong.
"""

import json
import os
import runpy
import signal
import sys
import traceback
from collections.abc import Iterable
from types import FrameType

FAULT = "\0"


class _OutOfTime(BaseException):
    """Raised inside the bot when the arcade asks where it is stuck. No `except Exception` catches it."""


def _interrupt(number: int, frame: FrameType | None) -> None:
    raise _OutOfTime


def _place(path: str, lines: Iterable[int | None]) -> str:
    """The last of some lines in the bot's own file."""
    name = os.path.basename(path)
    return next((f"{name}, line {line}" for line in reversed(list(lines))), name)


def _cause(path: str, error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == path]
    if isinstance(error, SyntaxError) and error.filename == path:
        return f"{_place(path, [error.lineno])}: {type(error).__name__}: {error.msg}"
    if isinstance(error, _OutOfTime | SystemExit):
        return f"{_place(path, lines)}: {'it ran out of time' if isinstance(error, _OutOfTime) else 'it exited'}"
    return f"{_place(path, lines)}: {type(error).__name__}: {error}"


def _serve(path: str, questions: Iterable[str], answers: int) -> str:
    """Answers until there are no more questions, or the bot fails. Returns the cause."""
    choose = runpy.run_path(path).get("choose")
    if not callable(choose):
        return f"{_place(path, [])}: it defines no function choose(view, choices)"
    for line in questions:
        question = json.loads(line)
        move = choose(question["view"], list(question["choices"]))
        if not (isinstance(move, str) and move in question["choices"]):
            first_line = [choose.__code__.co_firstlineno] if hasattr(choose, "__code__") else []
            return f"{_place(path, first_line)}: choose returned {move!r:.40}, which is not one of the choices"
        os.write(answers, f"{move}\n".encode())
    return ""


def main(path: str) -> None:
    """Keeps the protocol to itself, so that the bot's own `print` and `input` cannot disturb it."""
    questions, answers = open(os.dup(0), encoding="utf-8"), os.dup(1)  # noqa: SIM115
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    signal.signal(signal.SIGUSR1, _interrupt)
    sys.path[0], sys.argv, sys.dont_write_bytecode = os.path.dirname(path), [path], True
    try:
        cause = _serve(path, questions, answers)
    except BaseException as error:
        cause = _cause(path, error)
    os.write(answers, f"{FAULT}{' '.join(cause.split())[:300]}\n".encode(errors="replace"))


if __name__ == "__main__":
    main(sys.argv[1])
