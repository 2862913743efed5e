"""Plain mode's console, on this process's standard input and output."""

import sys
import time
from collections.abc import Iterable
from contextlib import AbstractContextManager

from arcade.analysis.coach import Progress
from arcade.play.workers import Job
from arcade.progress_bar import progress_bar
from arcade.terminal.lines import LONGEST_LINE, LineReader
from arcade.ui.prompts import Console, as_text


def is_too_dumb(term: str | None) -> bool:
    """Returns whether a kind of terminal is only good for lines."""
    return (term or "").lower() in ("", "dumb", "unknown", "vt52")


class StandardConsole(Console):
    """Standard input and output. Every call simply blocks."""

    def __init__(self) -> None:
        self._reader = LineReader()

    async def say(self, lines: Iterable[str]) -> None:
        print(as_text(lines), end="", flush=True)

    async def ask(self, prompt: str) -> str | None:
        print(prompt, end="", flush=True)
        lines = self._reader.lines
        while not (lines or self._reader.has_ended):
            self._read()
        if not (lines and sys.stdin.isatty() and sys.stdout.isatty()):
            print()  # no echo has ended the prompt's line
        return lines.popleft() if lines else None

    async def wait_for_line(self, prompt: str, until: Job[None]) -> bool:
        print(prompt, end="", flush=True)
        return True  # with nobody else here, only a line can end the wait

    def _read(self) -> None:
        try:
            data = sys.stdin.buffer.readline(LONGEST_LINE) if sys.stdin else b""
        except OSError:
            data = b""
        if data:
            self._reader.feed(data)
        else:
            self._reader.end()

    def is_watched(self) -> bool:
        return sys.stdout.isatty()

    async def pause(self, seconds: float) -> None:
        if self.is_watched():
            time.sleep(seconds)

    def progress_bar(self) -> AbstractContextManager[Progress]:
        return progress_bar("Solving")
