"""Runs a .py bot, in a process of its own: `python python_bot.py FILE SEED`. It imports nothing of the arcade.

It speaks the protocol that any program does, with two additions. A line that starts with FAULT says what went wrong,
and USES_SOLVER goes in front of a line once the bot has imported the arcade's solver.
"""

import importlib.util
import json
import multiprocessing
import os
import random
import signal
import sys
import traceback
from collections.abc import Iterable, Sequence
from functools import partial
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import FrameType, ModuleType
from typing import Any

FAULT, USES_SOLVER = "\0", "\1"
NEW_LINE = "\x1f"  # stands between a fault's cause and each line of its traceback
_LONGEST_CAUSE, _LONGEST_TRACEBACK = 300, 2500  # in characters, and in bytes


class _OutOfTime(BaseException):
    """Raised inside the bot when the arcade asks where it is stuck. No `except Exception` catches it."""


def _interrupt(number: int, frame: FrameType | None) -> None:
    raise _OutOfTime


class _SeededNumpy(SourceFileLoader):
    """Loads `numpy.random` and seeds it. That waits until a bot imports it, because numpy is slow to load."""

    @classmethod
    def find_spec(cls, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == "numpy.random" else None
        if spec and spec.origin:
            spec.loader = cls(name, spec.origin)
        return spec

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        module.seed(random.getrandbits(32))
        usual = module.default_rng
        vars(module)["default_rng"] = lambda seed=None: usual(_or_drawn(seed))


def _or_drawn(seed: Any) -> Any:
    return random.getrandbits(32) if seed is None else seed


def _seed_everything(seed: int) -> None:
    """From now on, a generator that is given no seed takes one from `random`, in place of the system."""
    seed_shared, seed_one = random.seed, random.Random.seed
    seed_shared(seed)
    random.seed = lambda a=None, version=2: seed_shared(_or_drawn(a), version)
    random.Random.seed = lambda self, a=None, version=2: seed_one(self, _or_drawn(a), version)  # type: ignore
    sys.meta_path.insert(0, _SeededNumpy)


def _place(path: str, lines: Iterable[int | None]) -> str:
    """Returns the last of some lines in the bot's own file."""
    name = os.path.basename(path)
    return next((f"{name}, line {line}" for line in reversed(list(lines))), name)


def _cause(path: str, error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    place = _place(path, [frame.lineno for frame in frames if frame.filename == path])
    if isinstance(error, SyntaxError) and error.filename == path:
        return f"{_place(path, [error.lineno])}: {type(error).__name__}: {error.msg}"
    if isinstance(error, _OutOfTime):
        return f"{place}: it ran out of time"
    if isinstance(error, SystemExit):
        return f"{place}: it exited"
    if isinstance(error, MemoryError):
        return f"{place}: it asked for more memory than a bot may have"
    return f"{place}: {type(error).__name__}: {error}"


def _traceback(error: BaseException) -> str:
    """Returns it as the student would see it at home, without the frames of this file."""
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [each for each in report.stack if not each.filename.startswith((__file__, "<frozen importlib"))]
    return "".join(report.format())


def _imported(path: str) -> ModuleType:
    """Returns the bot as a module that pickle can find, by its own name or as the `__main__` that it was at home."""
    name = os.path.splitext(os.path.basename(path))[0].replace(".", "_")
    if name in sys.modules or importlib.util.find_spec(name):
        name += "_bot"
    sys.path.append(os.path.dirname(path))  # last, so that none of its files can hide a library
    loader = SourceFileLoader(name, path)
    module = importlib.util.module_from_spec(ModuleSpec(name, loader, origin=path))
    module.__file__ = path
    sys.modules[name] = sys.modules["__main__"] = module
    loader.exec_module(module)
    return module


def _say(answers: int, line: str) -> None:
    mark = USES_SOLVER if "arcade.analysis" in sys.modules else ""
    os.write(answers, f"{mark}{line}\n".encode(errors="replace"))


def _serve(path: str, questions: Iterable[str], answers: int) -> str:
    """Answers until there are no more questions, or the bot fails. Returns the cause."""
    choose = getattr(_imported(path), "choose", None)
    if not callable(choose):
        return f"{_place(path, [])}: it defines no function choose(view, choices)"
    for line in questions:
        question = json.loads(line)
        choices = question["choices"]
        move = choose(question["view"], list(choices))
        if not (isinstance(move, str) and move in choices):
            first_line = [choose.__code__.co_firstlineno] if hasattr(choose, "__code__") else []
            return f"{_place(path, first_line)}: choose returned {move!r:.40}, which is not one of the choices"
        _say(answers, choices[choices.index(move)])  # a member of an Enum would be written as its name
    return ""


def main(path: str, seed: int) -> None:
    """Keeps the protocol to itself, so that the bot's own `print` and `input` cannot disturb it."""
    questions, answers = open(os.dup(0), encoding="utf-8"), os.dup(1)  # noqa: SIM115
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, _interrupt)
    else:
        signal.signal(signal.SIGUSR1, _interrupt)
    if sys.platform == "linux":
        # Python's default there may need a socket, which is refused. A bot may still ask for another way.
        multiprocessing.set_start_method("fork")
        multiprocessing.set_start_method = partial(multiprocessing.set_start_method, force=True)
    sys.argv = [path]
    _seed_everything(seed)
    try:
        cause, details = _serve(path, questions, answers), ""
    except BaseException as error:
        cause, details = _cause(path, error), _traceback(error)
    # The folder's name is different in every run, and means nothing to the student.
    cause, details = (text.replace(os.path.dirname(path) + os.sep, "") for text in (cause, details))
    details = details.encode(errors="replace")[-_LONGEST_TRACEBACK:].decode(errors="ignore")
    _say(answers, FAULT + NEW_LINE.join([" ".join(cause.split())[:_LONGEST_CAUSE], *details.splitlines()]))


if __name__ == "__main__":
    main(os.path.abspath(sys.argv[1]), int(sys.argv[2]))
