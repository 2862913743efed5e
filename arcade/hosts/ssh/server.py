"""Listens, watches the clock and the list of players, and shuts down without losing a move."""

import asyncio
import os
from concurrent.futures import Future
from contextlib import suppress

import asyncssh

from arcade.errors import ArcadeError
from arcade.hosts.ssh.gate import Gate, Register
from arcade.hosts.ssh.hub import Hub, log
from arcade.hosts.ssh.session import Session
from arcade.store.roster import Enrolment
from arcade.tuning import tidy

_ROUND_SECONDS = 1
_CHECKS_IN_A_ROW = 100
_KEEPALIVE_SECONDS = 15
_GOODBYE_SECONDS = 2
_POLL_SECONDS = 0.02
_BACKLOG = 1024


class Server:
    """One listening socket, and everything that is connected to it."""

    def __init__(self, hub: Hub, key: asyncssh.SSHKey, members: asyncssh.SSHAuthorizedKeys | None) -> None:
        self.hub = hub
        self.register = Register()
        self._key, self._members = key, members
        self._changes_seen: tuple[int, int] | None = None
        self._reading_players = False

    async def listen(self, host: str, port: int) -> int:
        """Returns the port."""
        try:
            self._acceptor = await asyncssh.listen(
                host,
                port,
                server_factory=lambda: Gate(self.hub, self.register, self._members),
                server_host_keys=[self._key],
                server_version="OUCH_Arcade",
                backlog=_BACKLOG,
                config=None,
                gss_host=None,
                encoding=None,
                line_editor=False,
                agent_forwarding=False,
                x11_forwarding=False,
                compression_algs=None,  # zlib's state would double a session's memory
                window=self.hub.limits.input_burst * 2,
                login_timeout=0,  # the gate's own also covers a client that logs in and does nothing
                keepalive_interval=_KEEPALIVE_SECONDS,
            )
        except (OSError, UnicodeError) as error:
            number = getattr(error, "errno", None) or 0
            cause = os.strerror(number) if number > 0 else getattr(error, "strerror", None) or error
            raise ArcadeError(f"cannot listen on {host}:{port}: {cause}") from None
        self._rounds = self.hub.loop.create_task(self._make_rounds())
        return self._acceptor.get_port()

    async def _make_rounds(self) -> None:
        loop, register = self.hub.loop, self.register
        while True:
            await asyncio.sleep(_ROUND_SECONDS)
            everything: list[Session | Gate] = [*register.sessions, *register.gates]
            for number, timed in enumerate(everything):
                timed.check_time(loop.time())
                if number % _CHECKS_IN_A_ROW == 0:
                    await asyncio.sleep(0)
            tidy(len(register.sessions))
            while self.hub.database.notices:
                log.warning("%s", self.hub.database.notices.pop(0))
            if not self._reading_players:
                self._reading_players = True
                self.hub.workers.store.submit(self._changed_players).add_done_callback(self._apply)

    def _changed_players(self) -> dict[str, Enrolment] | None:
        """`arcade players` is another process, so its changes are found by polling."""
        self.hub.database.catch_up()
        with suppress(ArcadeError):
            changes = self.hub.roster.changes()
            if changes != self._changes_seen:
                players, self._changes_seen = self.hub.roster.everyone(), changes
                return {player.fingerprint: player for player in players}
        return None

    def _apply(self, polled: Future[dict[str, Enrolment] | None]) -> None:
        self._reading_players, players = False, polled.result()
        if players is None:
            return
        for session in list(self.register.sessions):
            if session.reception and not session.reception.account.is_guest():
                player = players.get(session.reception.account.library.identity)
                if player is None:
                    session.end(1, "the host has removed this key's player")
                elif player.banned:
                    session.end(1, "you are banned from this arcade")
                else:
                    session.reception.account.name = player.name
        self.hub.lobby.changed()

    async def shut_down(self) -> None:
        """Gives every client its screen back, and finishes storing."""
        self._acceptor.close()
        self._rounds.cancel()
        for session in list(self.register.sessions):
            session.end(1, "the server is shutting down; your moves are saved")
        while self.hub.storing.lanes_at_work:
            await asyncio.sleep(_POLL_SECONDS)
        deadline = self.hub.loop.time() + _GOODBYE_SECONDS
        while self.register.sessions and self.hub.loop.time() < deadline:
            await asyncio.sleep(_POLL_SECONDS)
        for gate in list(self.register.gates):
            gate.connection.close()
        await asyncio.sleep(2 * _POLL_SECONDS)
