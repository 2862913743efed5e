"""Plain mode's console, over SSH."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future

from arcade.analysis.coach import Progress, no_progress
from arcade.hosts.console import LONGEST_LINE, Console, as_text
from arcade.hosts.ssh.hub import Hub
from arcade.hosts.ssh.link import Link, Listener
from arcade.session.workers import T
from arcade.terminal.decoder import Decoder
from arcade.ui.events import Key
from arcade.width import columns

_MOST_LINES_AHEAD = 20_000
_CTRL_D = b"\x04"


class RemoteConsole(Console, Listener):
    """With a pty, the client sends raw keys, so the echo and Backspace are ours to do."""

    def __init__(self, hub: Hub, link: Link, interrupt: Callable[[], None]) -> None:
        self._hub, self._link, self._interrupt = hub, link, interrupt
        self._decoder = Decoder({})
        self._line = ""
        self._lines: deque[str] = deque()
        self._ended = False
        self._arrived = asyncio.Event()

    def receive(self, data: bytes) -> None:
        for event in self._decoder.feed(data):
            if isinstance(event, Key):
                self._type(event.name)
        if not data and self._line:
            self._type("enter")
        self._ended |= not data or (self._link.term is not None and _CTRL_D in data)
        self._arrived.set()

    def _type(self, key: str) -> None:
        echo = ""
        if key == "enter" and len(self._lines) < _MOST_LINES_AHEAD:
            self._lines.append(self._line)
            self._line, echo = "", "\n"
        elif key == "backspace":
            self._line, echo = self._line[:-1], "\b \b" * columns(self._line[-1:])
        elif key == "ctrl-c":
            self._interrupt()
        elif len(key) == 1 and len(self._line) < LONGEST_LINE:
            self._line, echo = self._line + key, key
        if self._link.term is not None:
            self._link.write_text(echo)

    def resize(self, width: int, height: int) -> None:
        """Lines do not mind."""

    def stop(self) -> None:
        self._ended = True

    async def say(self, lines: Iterable[str]) -> None:
        self._link.write_text(as_text(lines))
        await asyncio.sleep(0)  # a script with many answers ready must still let others have their turn
        while self._link.backlog() > self._hub.limits.backlog:
            await asyncio.sleep(0.1)

    async def ask(self, prompt: str) -> str | None:
        self._link.write_text(prompt)
        while not (self._lines or self._ended):
            self._arrived.clear()
            await self._arrived.wait()
        if self._link.term is None or not self._lines:
            self._link.write_text("\n")
        return self._lines.popleft() if self._lines else None

    async def pause(self, seconds: float) -> None:
        if self._link.term is not None:
            await asyncio.sleep(seconds)

    async def wait(self, future: Future[T]) -> T:
        return await asyncio.wrap_future(future)

    async def solve(self, start: Callable[[Progress], Future[None]]) -> None:
        await self.wait(start(no_progress))
