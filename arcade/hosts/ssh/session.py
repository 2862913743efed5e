"""One SSH session: holds it to the limits, and sees that it ends cleanly however it ends."""

import asyncio
import re
from collections.abc import Callable, Mapping

import asyncssh

from arcade.errors import ArcadeError
from arcade.hosts.ssh.hub import Hub, log
from arcade.hosts.ssh.limits import Allowance
from arcade.hosts.ssh.link import Inbox, Link, Listener
from arcade.hosts.ssh.reception import Login, Reception
from arcade.hosts.ssh.turns import Share
from arcade.text import printable, quoted

_RESIZE_COST = 20  # in bytes of input, since each one redraws the whole screen
# Buttons 64 to 95 are the wheel's four ways, with or without Shift, Alt and Ctrl. The second form is the older one.
_WHEEL = re.compile(rb"\x1b\[<(?:6[4-9]|[78]\d|9[0-5]);\d{1,5};\d{1,5}M|\x1b\[M[`-\x7f][ -\xff]{2}")
_ARROW = re.compile(rb"\x1b[\[O][AB]")  # what a terminal sends for the wheel while the mouse is off
_STEPS_PER_SECOND = 60  # of the wheel; nobody could follow more, so the rest are dropped


class SshSession(asyncssh.SSHServerSession[bytes]):
    """One channel of a connection."""

    def __init__(self, hub: Hub, address: str, login: Login, closed: Callable[["SshSession"], None]) -> None:
        self._hub, self._closed = hub, closed
        self.address, self.login = address, login
        self._command = ""
        self._link: Link | None = None
        self._listener: Listener | None = None
        self._share = Share(hub.loop, hub.turns)
        self._inbox = Inbox(self._share.at_once, self._share.later)
        self._task: asyncio.Task[None] | None = None
        self._ended = self._has_pty = False
        self._heard_at = self._flowing_at = hub.loop.time()
        self._input = Allowance(hub.limits.input_per_second, hub.limits.input_burst, self._heard_at)
        self._wheel_steps = Allowance(_STEPS_PER_SECOND, _STEPS_PER_SECOND, self._heard_at)
        self.reception: Reception | None = None

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel, self._connection = chan, chan.get_connection()

    def pty_requested(self, term_type: str, term_size: tuple[int, ...], term_modes: Mapping[int, int]) -> bool:
        self._has_pty = self.login.permit is None or self.login.permit.allows_pty
        return self._has_pty

    def shell_requested(self) -> bool:
        return self._task is None

    def exec_requested(self, command: str) -> bool:
        self._command = command
        return self._task is None

    def subsystem_requested(self, subsystem: str) -> bool:
        log.info("refuse %s: no subsystem %s here", self.address, quoted(subsystem))
        return False

    def session_started(self) -> None:
        self._link = Link(self._channel, self._has_pty, self._share)
        self.reception = Reception(self._hub, self._link, self.address, self.login)
        self._task = self._hub.loop.create_task(self._run(self.reception))

    async def _run(self, reception: Reception) -> None:
        try:
            self.end(await reception.run(self._command, self._attach, self.end))
        except ArcadeError as error:
            self.end(error.exit_status, str(error))
        except Exception as error:
            log.error("crash %s: %s", reception, printable(repr(error)))
            self.end(1, f"something went wrong in your session{self.word_on_saving()}")

    def _attach(self, listener: Listener) -> None:
        self._listener = listener
        if self._link:
            listener.resize(*self._link.size)
        self._inbox.attach(listener)

    def _admits(self, cost: int) -> bool:
        self._heard_at = self._hub.loop.time()
        if not self._input.spend(cost, self._heard_at):
            self.end(1, f"too much input: the limit is {self._hub.limits.input_per_second} bytes a second")
        return not self._ended

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        # One flick of a mouse wheel sends a hundred steps. That is no flood, so each counts as one byte.
        cost = len(_ARROW.sub(b".", _WHEEL.sub(b".", data)))
        if self._admits(cost) and (kept := _WHEEL.sub(self._unless_too_fast, data)):
            self._inbox.put(kept)

    def _unless_too_fast(self, step: re.Match[bytes]) -> bytes:
        return step[0] if self._wheel_steps.spend_if_there(1, self._heard_at) else b""

    def eof_received(self) -> bool:
        if self._admits(0):
            self._inbox.put(b"")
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
        """Ends the session if its client has stopped reading, or has sent nothing for too long."""
        limits = self._hub.limits
        if not self._ended and (self._link is None or self._link.backlog() <= limits.backlog):
            self._flowing_at = now
        if now - self._flowing_at > limits.stalled_seconds:
            self.end(1, f"your terminal took no output for {limits.stalled_seconds:g} seconds")
            self._connection.abort()
        elif self._link is None and now - self._heard_at > limits.login_seconds:
            self.end(1, f"no command within {limits.login_seconds:g} seconds")
        elif now - self._heard_at > limits.idle_seconds:
            self.end(1, f"no key was pressed for {limits.idle_seconds / 60:g} minutes{self.word_on_saving()}")

    def word_on_saving(self) -> str:
        """Returns what to tell the player about their moves, as the end of a sentence."""
        if self.reception is None or self.reception.account.is_guest():
            return ""
        return "; your latest moves may not be saved" if self._hub.database.is_behind() else "; your moves are saved"

    def end(self, status: int, reason: str = "") -> None:
        """Gives the client its screen back, then the reason, then the exit status."""
        if self._ended:
            return
        self._ended = True
        self._stop_listener()
        if self._task and self._task is not asyncio.current_task():
            self._task.cancel()
        if self._link and reason:
            self._link.write_text(f"arcade: {printable(reason)}\n", is_error=True)
        event = "leave" if self.reception and self.reception.has_joined else "refuse"
        if event == "leave" or reason != "connection lost":
            log.info("%s %s: %s", event, self.reception or self.address, printable(reason) or "done")
        self._channel.exit(status)

    def _stop_listener(self) -> None:
        """Stops whichever host has the session. A crash in it is logged, and the session ends all the same."""
        listener, self._listener = self._listener, None
        self._inbox.attach(None)
        try:
            if listener:
                listener.stop()
        except Exception as error:
            log.error("crash %s: %s", self.reception, printable(repr(error)))
