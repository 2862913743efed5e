"""One SSH session: holds it to the limits, and sees that it ends cleanly however it ends."""

import asyncio
from collections.abc import Callable, Mapping

import asyncssh

from arcade.errors import ArcadeError
from arcade.hosts.ssh.hub import Hub, log
from arcade.hosts.ssh.limits import Allowance
from arcade.hosts.ssh.link import Link, Listener
from arcade.hosts.ssh.reception import Reception
from arcade.text import printable, quoted

_RESIZE_COST = 20  # in bytes of input, since each one redraws the whole screen


class Session(asyncssh.SSHServerSession[bytes]):
    """One channel of a connection."""

    def __init__(self, hub: Hub, address: str, fingerprint: str | None, closed: Callable[["Session"], None]) -> None:
        self._hub, self._address, self._fingerprint, self._closed = hub, address, fingerprint, closed
        self._command = ""
        self._link: Link | None = None
        self._listener: Listener | None = None
        self._early: list[bytes] = []  # input that came before a host was ready for it
        self._task: asyncio.Task[None] | None = None
        self._ended = False
        self._heard_at = self._flowing_at = hub.loop.time()
        self._input = Allowance(hub.limits.input_per_second, hub.limits.input_burst, self._heard_at)
        self.reception: Reception | None = None

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def pty_requested(self, term_type: str, term_size: tuple[int, ...], term_modes: Mapping[int, int]) -> bool:
        return True

    def shell_requested(self) -> bool:
        return self._task is None

    def exec_requested(self, command: str) -> bool:
        self._command = command
        return self._task is None

    def subsystem_requested(self, subsystem: str) -> bool:
        log.info("refuse %s: no subsystem %s here", self._address, quoted(subsystem))
        return False

    def session_started(self) -> None:
        self._link = Link(self._channel)
        self.reception = Reception(self._hub, self._link, self._address, self._fingerprint)
        self._task = self._hub.loop.create_task(self._run(self.reception))

    async def _run(self, reception: Reception) -> None:
        try:
            self.end(await reception.run(self._command, self._attach, self.end))
        except ArcadeError as error:
            self.end(error.exit_status, str(error))
        except Exception as error:
            log.error("crash %s: %s", reception, printable(repr(error)))
            self.end(1, "something went wrong in your session; your moves are saved")

    def _attach(self, listener: Listener) -> None:
        self._listener = listener
        if self._link:
            listener.resize(*self._link.size)
        while self._early:
            listener.receive(self._early.pop(0))

    def _admits(self, cost: int) -> bool:
        self._heard_at = self._hub.loop.time()
        if not self._input.spend(cost, self._heard_at):
            self.end(1, f"too much input: the limit is {self._hub.limits.input_per_second} bytes a second")
        return not self._ended

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self._admits(len(data)):
            (self._listener.receive if self._listener else self._early.append)(data)

    def eof_received(self) -> bool:
        self.data_received(b"", None)
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._admits(_RESIZE_COST) and self._link:
            self._link.size = width, height
            if self._listener:
                self._listener.resize(width, height)

    def connection_lost(self, exc: Exception | None) -> None:
        self.end(1, "connection lost")
        self._closed(self)

    def check_time(self, now: float) -> None:
        limits = self._hub.limits
        if not self._ended and (self._link is None or self._link.backlog() <= limits.backlog):
            self._flowing_at = now
        if now - self._flowing_at > limits.stalled_seconds:
            self.end(1, f"your terminal took no output for {limits.stalled_seconds:g} seconds")
            self._channel.get_connection().abort()
        elif self._link is None and now - self._heard_at > limits.login_seconds:
            self.end(1, f"no command within {limits.login_seconds:g} seconds")
        elif now - self._heard_at > limits.idle_seconds:
            self.end(1, f"no key was pressed for {limits.idle_seconds / 60:g} minutes; your game is saved")

    def end(self, status: int, reason: str = "") -> None:
        """Gives the client its screen back, then the reason, then the exit status."""
        if self._ended:
            return
        self._ended, listener, self._listener = True, self._listener, None
        if listener:
            listener.stop()
        if self._task and self._task is not asyncio.current_task():
            self._task.cancel()
        if self._link and reason:
            self._link.write_text(f"arcade: {printable(reason)}\n", is_error=True)
        event = "leave" if self.reception and self.reception.has_joined else "refuse"
        if event == "leave" or reason != "connection lost":
            log.info("%s %s: %s", event, self.reception or self._address, printable(reason) or "done")
        self._channel.exit(status)
