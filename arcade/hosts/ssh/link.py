"""One session's channel to its client, as the full-screen and plain hosts see it."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Protocol

import asyncssh

from arcade.hosts.ssh.turns import Share
from arcade.terminal.profile import is_utf8

_BACKLOG_POLL_SECONDS = 0.02
_SLICE_BYTES = 16
Scheduler = Callable[[Callable[[], None]], None]


class Listener(Protocol):
    """Whichever host has the session."""

    def receive(self, data: bytes, more: bool) -> None:
        """Takes some input. There is `more` if the rest of the same burst is waiting for its turn."""

    def end_input(self) -> None:
        """Notes that the client will send no more."""

    def resize(self, width: int, height: int) -> None:
        """Notes that the client's window has changed."""

    def stop(self) -> None:
        """Ends the session, which was not the player's choice."""


class Link:
    """Knows the client's terminal, and writes to it."""

    def __init__(self, channel: asyncssh.SSHServerChannel[bytes], has_pty: bool, share: Share) -> None:
        self.share = share
        self._channel = channel
        self._transport: asyncio.WriteTransport = channel.get_extra_info("transport")
        self.term = channel.get_terminal_type() if has_pty else None
        self.size: tuple[int, int] = channel.get_terminal_size()[:2]
        self.environment: Mapping[str, str] = {
            name.decode(errors="replace"): value.decode(errors="replace")
            for name, value in channel.get_environment_bytes().items()
            if name in (b"LC_ALL", b"LC_CTYPE", b"LANG", b"NO_COLOR", b"COLORTERM")
        }

    def is_utf8(self) -> bool:
        """Returns whether the client's terminal takes UTF-8."""
        return is_utf8(self.environment)

    def backlog(self) -> int:
        """Returns how many bytes wait: in the channel if the SSH window is full, in the transport if the socket is."""
        return self._channel.get_write_buffer_size() + self._transport.get_write_buffer_size()

    async def wait_for_reader(self, backlog: int) -> None:
        """Waits until the client has left no more than that many bytes unread."""
        while self.backlog() > backlog:
            await asyncio.sleep(_BACKLOG_POLL_SECONDS)

    def write(self, data: bytes, stream: asyncssh.DataType = None) -> None:
        """Sends bytes, unless the channel has closed."""
        with suppress(BrokenPipeError):
            self._channel.write(data, stream)

    def write_text(self, text: str, is_error: bool = False) -> None:
        """Sends text. A terminal has only one stream, and needs a carriage return before each newline."""
        data = text.encode("utf-8" if self.is_utf8() else "ascii", "replace")
        if self.term is None:
            self.write(data, asyncssh.EXTENDED_DATA_STDERR if is_error else None)
        else:
            self.write(data.replace(b"\n", b"\r\n"))


class Inbox:
    """Holds input until there is a host for it, and while a burst waits for its turns."""

    def __init__(self, at_once: Scheduler, later: Scheduler) -> None:
        """Has `at_once` run the first slice of a burst, and `later` each one after it."""
        self._at_once, self._later = at_once, later
        self._listener: Listener | None = None
        self._waiting = bytearray()
        self._has_ended = self._is_due = False

    def attach(self, listener: Listener | None) -> None:
        """Directs the input to that host, or with None to nobody."""
        self._listener = listener
        self._ask_for_turn(self._at_once)

    def put(self, data: bytes) -> None:
        """Takes what the client has sent. Empty data is the end of input."""
        self._waiting += data
        self._has_ended |= not data
        self._ask_for_turn(self._at_once)

    def _ask_for_turn(self, run: Scheduler) -> None:
        if not self._is_due:
            self._is_due = True
            run(self._hand_over)

    def _hand_over(self) -> None:
        self._is_due = False
        if self._listener and self._waiting:
            data = bytes(self._waiting[:_SLICE_BYTES])
            del self._waiting[:_SLICE_BYTES]
            self._listener.receive(data, more=bool(self._waiting))
        if self._listener and self._waiting:
            self._ask_for_turn(self._later)
        elif self._listener and self._has_ended:
            self._listener.end_input()
