"""Plain mode's console, over SSH."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from arcade.analysis.coach import Progress, no_progress
from arcade.hosts.ssh.hub import Hub
from arcade.hosts.ssh.link import Link, Listener
from arcade.play.workers import Job, start
from arcade.terminal.decoder import FAR_ESCAPE_SECONDS, Decoder
from arcade.terminal.lines import LineReader
from arcade.ui.events import Key
from arcade.ui.prompts import Console, as_text

_SECONDS_PER_SAYING = 0.0002  # about what a move costs, on the loop and in the store
_KEYPAD_ENTER = {"\x1bOM": "enter"}


class RemoteConsole(Console, Listener):
    """With a pty the client sends raw keys, so the echo and the editing are ours to do."""

    def __init__(self, hub: Hub, link: Link, interrupt: Callable[[], None]) -> None:
        self._hub, self._link, self._interrupt = hub, link, interrupt
        self._decoder = Decoder(_KEYPAD_ENTER, FAR_ESCAPE_SECONDS)
        self._reader = LineReader()
        self._arrived = asyncio.Event()
        self.on_stop: Callable[[], object] = lambda: None

    def receive(self, data: bytes, more: bool) -> None:
        if self._link.term is None:
            self._reader.feed(data)
        else:
            now, deadline = self._hub.loop.time(), self._decoder.deadline()
            # Nothing here waits on the Esc key, so it is enough to expire when the next bytes come.
            events = self._decoder.expire() if deadline is not None and now >= deadline else []
            events += self._decoder.feed(data, now)
            self._link.write_text("".join(map(self._reader.press, events)))
            if Key("ctrl-c") in events:
                self._interrupt()
        self._arrived.set()

    def end_input(self) -> None:
        self._reader.end()
        self._arrived.set()

    def resize(self, width: int, height: int) -> None:
        """Does nothing, since lines fit any window."""

    def stop(self) -> None:
        self._reader.has_ended = True
        self.on_stop()

    async def say(self, lines: Iterable[str]) -> None:
        self._link.write_text(as_text(lines))
        # A script with many answers ready must still let others have their turn.
        await asyncio.sleep(self._link.share.charge(_SECONDS_PER_SAYING))
        await self._link.wait_for_reader(self._hub.limits.backlog)

    async def ask(self, prompt: str) -> str | None:
        self._link.write_text(prompt)
        lines = self._reader.lines
        while not (lines or self._reader.has_ended):
            self._arrived.clear()
            await self._arrived.wait()
        if self._link.term is None or not lines:
            self._link.write_text("\n")
        return lines.popleft() if lines else None

    async def wait_for_line(self, prompt: str, until: Job[None]) -> bool:
        self._link.write_text(prompt)
        while not (self._reader.lines or self._reader.has_ended or until.done()):
            self._arrived.clear()
            arrival: Job[Any] = start(self._arrived.wait())
            try:
                await asyncio.wait([arrival, until], return_when=asyncio.FIRST_COMPLETED)
            finally:
                arrival.cancel()
        if until.done():
            self._link.write_text("\n")
        return not until.done()

    def is_watched(self) -> bool:
        return self._link.term is not None

    async def pause(self, seconds: float) -> None:
        if self.is_watched():
            await asyncio.sleep(seconds)

    def progress_bar(self) -> AbstractContextManager[Progress]:
        return nullcontext(no_progress)
