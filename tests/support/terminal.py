"""Real processes: on a pseudo-terminal read with pyte, or on pipes."""

import os
import select
import signal
import subprocess
import sys
import termios
import time
from contextlib import suppress
from functools import cache, partial
from itertools import cycle
from pathlib import Path

import pyte

from tests.support.forking import Forker, take_terminal

ROOT = Path(__file__).parents[2]
PATIENCE = 30  # seconds; only a failing test waits this long
LONGEST_RUN = 120  # seconds
FORKERS = cycle([0, 1])  # two commands in a row order their sets differently, as two new processes do
KEYS = {"enter": "\r", "escape": "\x1b", "up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D"}
READ_WHILE_RUNNING = {"ARCADE_HOME", "TERM", "COLORTERM", "NO_COLOR"}


class Forkable(tuple):
    """A command line for Python that does the same whether or not the arcade has been imported already."""


def script(code):
    """Returns the command line that runs this code."""
    return Forkable([sys.executable, "-c", code])


def with_files_up_to(size):
    """Returns the arcade's command line for a disk that is full once a file has that many bytes."""
    limit = f"resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, resource.RLIM_INFINITY))"
    return script(f"import resource, sys; sys.dont_write_bytecode = True; {limit}; import arcade.__main__")


ARCADE = Forkable([sys.executable, "-m", "arcade"])
# Permissions do not bind root until it gives up the right to override them.
WITHOUT_ROOTS_RIGHTS = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []
UNPRIVILEGED = Forkable([*WITHOUT_ROOTS_RIGHTS, *ARCADE])


def environment(**changes):
    kept = {name: value for name, value in os.environ.items() if name in ("PATH", "ARCADE_HOME", "HOME")}
    merged = {**kept, "TERM": "xterm-256color", "LANG": "C.UTF-8", "PYTHONPATH": str(ROOT), **changes}
    return {name: value for name, value in merged.items() if value is not None}


@cache
def _forker(number, before):
    return Forker(environment(), before)


def forker(program):
    """Returns the process that forks such a program, and the program's words for Python."""
    python = program.index(sys.executable)
    before = program[:python]
    return _forker(0 if before else next(FORKERS), before), program[python + 1 :]


def can_fork(program, env=None):
    """Whether a fork is as good as a new Python, which heeds its environment and the modules in its folder."""
    is_a_test = "PYTEST_CURRENT_TEST" in os.environ  # a benchmark must measure a real start, and its memory
    is_read_late = set(env or ()) <= READ_WHILE_RUNNING
    hides_a_module = any(file.stem in sys.modules for file in Path.cwd().glob("*.py"))
    return is_a_test and isinstance(program, Forkable) and is_read_late and not hides_a_module


def run(*words, answers="", program=ARCADE, env=None, **details):
    """Runs a command on pipes. It starts a new Python only where that could matter, and is otherwise forked."""
    if can_fork(program, env) and not details:
        parent, start = forker(program)
        return parent.run([*start, *words], answers, environment(**env or {}), LONGEST_RUN)
    command = [*program, *map(str, words)]
    details = {"capture_output": True, "text": True, "timeout": LONGEST_RUN, **details}
    return subprocess.run(command, input=answers, env=environment(**env or {}), **details)


def until(condition, what="the condition"):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.01)
    return value


class Screen(pyte.Screen):
    """Reads its lines again only after a change, since a test that waits asks for them hundreds of times a second."""

    @property
    def display(self):
        if self.dirty:
            self._lines = super().display
            self.dirty.clear()
        return self._lines


class Terminal:
    def __init__(self, *words, program=ARCADE, size=(80, 24), env=None, ignore=()):
        self.master, self.slave = os.openpty()
        termios.tcsetwinsize(self.master, size[::-1])
        self.modes_before = self.modes()
        self.screen = Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.output = b""
        if can_fork(program, env) and not ignore:
            parent, start = forker(program)
            self.process = parent.start([*start, *words], [self.slave] * 3, environment(**env or {}))
        else:
            self.process = subprocess.Popen(
                [*program, *map(str, words)],
                **dict.fromkeys(("stdin", "stdout", "stderr"), self.slave),
                env=environment(**env or {}),
                start_new_session=True,
                preexec_fn=partial(take_terminal, ignore),
            )

    def modes(self):
        return termios.tcgetattr(self.slave)

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    def read(self, seconds=0.0):
        """Takes in output until there has been none for that long. Returns how many bytes came."""
        before = len(self.output)
        while select.select([self.master], [], [], seconds)[0]:
            data = os.read(self.master, 65536)
            self.output += data
            self._stream.feed(data)
        return len(self.output) - before

    def expect(self, *texts):
        """Waits until any of the texts is on the screen."""
        return self.expect_that(lambda screen: any(text in screen for text in texts), texts)

    def expect_that(self, condition, what="a condition"):
        deadline = time.monotonic() + PATIENCE
        while self.read(0.002) or not condition(self.text):
            assert time.monotonic() < deadline, f"waited in vain for {what} on:\n{self.text}"
        return self

    def send(self, data):
        os.write(self.master, data if isinstance(data, bytes) else data.encode())
        return self

    def press(self, *keys):
        return self.send("".join(KEYS.get(key, key) for key in keys))

    def resize(self, width, height):
        self.read()
        self.screen.resize(height, width)
        termios.tcsetwinsize(self.master, (height, width))
        return self

    def status(self):
        until(lambda: self.read(0.002) == 0 and self.process.poll() is not None, "the process to end")
        self.read()
        return self.process.returncode

    def assert_restored(self):
        assert b"Traceback" not in self.output
        assert self.modes() == self.modes_before
        assert not self.screen.cursor.hidden
        assert self.screen.cursor.attrs == self.screen.default_char
        for mode in (b"1049", b"2004", b"1000"):
            assert self.output.rfind(b"\x1b[?%sl" % mode) > self.output.rfind(b"\x1b[?%sh" % mode) >= 0

    def hang_up(self):
        os.close(self.master)
        self.master = None

    def close(self):
        if self.process.poll() is None:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        for descriptor in (self.master, self.slave):
            if descriptor is not None:
                os.close(descriptor)
        self.master = self.slave = None
