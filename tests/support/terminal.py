"""Real processes: on a pseudo-terminal read with pyte, or on pipes."""

import fcntl
import os
import select
import signal
import subprocess
import sys
import termios
import time
from contextlib import suppress
from pathlib import Path

import pyte

ROOT = Path(__file__).parents[2]
ARCADE = (sys.executable, "-m", "arcade")
PATIENCE = 30  # seconds; only a failing test waits this long
KEYS = {"enter": "\r", "escape": "\x1b", "up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D"}


def environment(**changes):
    kept = {name: value for name, value in os.environ.items() if name in ("PATH", "ARCADE_HOME", "HOME")}
    merged = {**kept, "TERM": "xterm-256color", "LANG": "C.UTF-8", "PYTHONPATH": str(ROOT), **changes}
    return {name: value for name, value in merged.items() if value is not None}


def run(*words, answers="", program=ARCADE, env=None, **details):
    command = [*program, *map(str, words)]
    details = {"capture_output": True, "text": True, "timeout": 120, **details}
    return subprocess.run(command, input=answers, env=environment(**env or {}), **details)


def until(condition, what="the condition"):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.01)
    return value


class Terminal:
    def __init__(self, *words, program=ARCADE, size=(80, 24), env=None, ignore=()):
        self.master, self.slave = os.openpty()
        termios.tcsetwinsize(self.master, size[::-1])
        self.modes_before = self.modes()
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.output = b""

        def take_terminal():
            fcntl.ioctl(0, termios.TIOCSCTTY, 0)
            for number in (signal.SIGINT, signal.SIGQUIT, signal.SIGHUP, signal.SIGTSTP):
                signal.signal(number, signal.SIG_IGN if number in ignore else signal.SIG_DFL)

        self.process = subprocess.Popen(
            [*program, *map(str, words)],
            **dict.fromkeys(("stdin", "stdout", "stderr"), self.slave),
            env=environment(**env or {}),
            start_new_session=True,
            preexec_fn=take_terminal,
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
