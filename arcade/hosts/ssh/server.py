"""Listens, watches the clock and the list of players, and shuts down without losing a move."""

import asyncio
import errno
import os
from collections.abc import Callable
from contextlib import closing, suppress
from typing import Generic, NamedTuple

import asyncssh

from arcade.errors import ArcadeError
from arcade.hosts.ssh.codes import CodeChecker
from arcade.hosts.ssh.gate import BANNED_ADDRESS, UNLISTED, Gate, Register, WireTunnel, is_unlisted
from arcade.hosts.ssh.hub import Hub, log
from arcade.hosts.ssh.reception import BANNED, REPLACED, REVOKED, Reception
from arcade.hosts.ssh.session import SshSession
from arcade.hosts.ssh.watch import KeyFile
from arcade.play.workers import Job, T, Worker, start
from arcade.store.addresses import banned_addresses
from arcade.store.leagues import League, LeagueWatch
from arcade.store.roster import Enrolment
from arcade.text import printable
from arcade.tuning import tidy

_ROUND_SECONDS = 1
_REST_FROM_LEAGUES = 9  # so that a huge league in play takes a tenth of the core, and its table lags instead
_CHECKS_IN_A_ROW = 100
_KEEPALIVE_SECONDS = 15
_GOODBYE_SECONDS = 2
_SECONDS_TO_READ_WHY = 0.2
_POLL_SECONDS = 0.02
_WAITING_CONNECTIONS = 1024
_MOST_KEYS_TRIED = 100  # a client offers every key in its agent, and the right one may come last
# Dropbear guesses that this comes first, and asyncssh mishandles a wrong guess. Clients still pick their own favourite.
_KEY_EXCHANGES = "^curve25519-sha256"


class Census(NamedTuple):
    """Who may be here, as the store has it."""

    changes: tuple[int, int]  # what `Roster.changes` said just before
    players: dict[str, Enrolment]  # by fingerprint
    banned: set[str]
    replaced: set[str]  # by `players rekey`
    tickets: set[str]  # of the invited players
    banned_addresses: set[str]

    def why_out(self, reception: Reception) -> str | None:
        """Returns why somebody who is connected may stay no longer, or None if they may."""
        key, name = reception.fingerprint, reception.account.name
        if key in self.banned:
            return BANNED
        if reception.enrolment and key not in self.players:
            fate = "has been moved to another key" if key in self.replaced else "has been removed"
            return f"the player {name} {fate} by the host"
        if key in self.replaced:
            return REPLACED
        if reception.ticket and reception.ticket not in self.tickets:
            return REVOKED
        return None


class Duty(Generic[T]):
    """Something that the server looks at in each round, on a worker, unless it is still looking from the last."""

    def __init__(self, worker: Worker, look: Callable[[], T], apply: Callable[[T], None]) -> None:
        self._worker, self._look, self._apply = worker, look, apply
        self._looking: Job[None] | None = None

    def start(self) -> None:
        """Starts to look. What is found is applied on the event loop."""
        if self._looking is None or self._looking.done():
            self._looking = start(self._look_and_apply())

    async def _look_and_apply(self) -> None:
        self._apply(await self._worker.submit(self._look))


def address_text(host: str, port: int) -> str:
    """Returns an address and a port, with brackets where the address has colons of its own."""
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def _log_lines(lines: list[str]) -> None:
    for line in lines:
        log.warning("%s", printable(line))


class Server:
    """One listening socket, and everything that is connected to it."""

    def __init__(self, hub: Hub, key: asyncssh.SSHKey, members: KeyFile | None, takes_codes: bool = False) -> None:
        self.hub = hub
        self.register = Register()
        self._key, self._members = key, members
        self._codes = CodeChecker(hub) if takes_codes else None
        if members is not None or takes_codes:
            hub.allows_guests = False
        self._changes_applied: tuple[int, int] | None = None
        self._leagues = LeagueWatch(hub.database, rest=_REST_FROM_LEAGUES)
        self._duties = (
            Duty(hub.workers.store, self._check_store, self._apply_census),
            Duty(hub.own_thread(), self._look_at_keys, self._apply_keys),
            Duty(hub.own_thread(), hub.stages.look_again, _log_lines),
            Duty(hub.own_thread(), self._leagues.look_again, self._apply_leagues),
        )
        self._logged: dict[str, str | None] = {}  # the latest of each kind of news, so that none is repeated

    async def listen(self, host: str, port: int) -> int:
        """Starts to serve, and returns the port. Raises ArcadeError if it cannot."""
        self.register.banned_addresses = banned_addresses(self.hub.database)
        try:
            self._acceptor = await self._bind(host, port)
            port = int(self._acceptor.sockets[0].getsockname()[1])
            if not self._acceptor.get_port():  # a name with two addresses has got a free port on each
                self._acceptor.close()
                self._acceptor = await self._bind(host, port)
        except (OSError, UnicodeError) as error:
            number = getattr(error, "errno", None) or 0
            cause = os.strerror(number) if number > 0 else getattr(error, "strerror", None) or error
            raise ArcadeError(f"cannot listen on {address_text(host, port)}: {cause}") from None
        for listening in self._acceptor.sockets:  # asyncio has one number for this queue and for its own batches
            with closing(listening.dup()) as same:
                same.listen(_WAITING_CONNECTIONS)
        self._list_keys()
        self.hub.take_up_matches()
        _log_lines(self.hub.stages.look_again())
        self._apply_leagues(self._leagues.look_again())
        self.hub.loop.set_exception_handler(self._on_loop_error)
        self._rounds = self.hub.loop.create_task(self._make_rounds())
        return port

    async def _bind(self, host: str, port: int) -> asyncssh.SSHAcceptor:
        return await asyncssh.listen(
            host,
            port,
            server_factory=lambda: Gate(self.hub, self.register, self._members, self._codes),
            server_host_keys=[self._key],
            server_version="OUCH_Arcade",
            tunnel=WireTunnel(),  # type: ignore[arg-type]  # a listener's tunnel is only asked to create_server
            kex_algs=_KEY_EXCHANGES,
            config=None,
            gss_host=None,
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            x11_forwarding=False,
            compression_algs=None,  # zlib's state would double a session's memory
            window=self.hub.limits.input_burst * 2,
            login_timeout=0,  # the gate's own also covers a client that logs in and does nothing
            max_startups=None,  # by default some of a class would be dropped; the gate has its own limit, and says why
            max_auth_tries=_MOST_KEYS_TRIED,
            keepalive_interval=_KEEPALIVE_SECONDS,
        )

    def _on_loop_error(self, loop: asyncio.AbstractEventLoop, context: dict[str, object]) -> None:
        error = context.get("exception")
        if isinstance(error, OSError) and error.errno in (errno.EMFILE, errno.ENFILE):
            self._log_news("descriptors", "out of file descriptors; new connections wait")
        else:
            loop.default_exception_handler(context)

    def _log_news(self, kind: str, news: str | None, all_clear: str = "") -> None:
        if news != self._logged.get(kind):
            log.warning("%s", printable(news or all_clear))
        self._logged[kind] = news

    async def _make_rounds(self) -> None:
        loop, register = self.hub.loop, self.register
        while True:
            await asyncio.sleep(_ROUND_SECONDS)
            everything: list[SshSession | Gate] = [*register.sessions, *register.gates]
            for number, timed in enumerate(everything):
                try:
                    timed.check_time(loop.time())
                except Exception as error:  # one crash must not end the rounds for all
                    log.error("crash %s: %s", timed.address, printable(repr(error)))
                if number % _CHECKS_IN_A_ROW == 0:
                    await asyncio.sleep(0)
            if tidy(len(register.sessions), register.departures):
                register.departures = 0
            self._log_health()
            for duty in self._duties:
                duty.start()

    def _list_keys(self) -> None:
        self.hub.roster.list_keys(self._members.keys.comments() if self._members else {})

    def _look_at_keys(self) -> list[str]:
        return self._members.look_again() if self._members else []

    def _apply_keys(self, news: list[str]) -> None:
        _log_lines(news)
        if news:
            self.hub.workers.store.submit(self._list_keys)
        for session in list(self.register.sessions):
            if is_unlisted(session.login, self._members):
                session.end(1, UNLISTED)

    def _apply_leagues(self, found: list[League] | None) -> None:
        if found is not None:
            self.hub.lobby.set_leagues(found)

    def _log_health(self) -> None:
        database = self.hub.database
        while database.notices:
            log.warning("%s", printable(database.notices.pop(0)))
        trouble, doubt = database.trouble, database.doubt()
        self._log_news("saving", trouble and f"cannot save for now: {trouble}", "saving works again")
        self._log_news("doubt", doubt and f"admitting nobody: {doubt}; {database.remedy()}", "admitting again")

    def _check_store(self) -> Census | None:
        """Returns who may be here, or None if that has not changed. It polls: `arcade players` is another process."""
        database, roster = self.hub.database, self.hub.roster
        database.catch_up()
        with suppress(ArcadeError):
            changes = roster.changes()
            if changes != self._changes_applied:
                census = Census(
                    changes,
                    players={player.fingerprint: player for player in roster.everyone()},
                    banned=roster.banned_keys(),
                    replaced=set(roster.replaced_keys()),
                    tickets=self.hub.invitations.tickets(),
                    banned_addresses=banned_addresses(database),
                )
                return None if database.doubt() else census
        return None

    def _apply_census(self, census: Census | None) -> None:
        if census is None:
            return
        self._shut_out(census.banned_addresses)
        for session in list(self.register.sessions):
            reception = session.reception
            if reception is None or reception.fingerprint is None:
                continue
            if reason := census.why_out(reception):
                session.end(1, reason)
            elif reception.enrolment:
                reception.account.name = census.players[reception.fingerprint].name  # the host may have changed it
        start(self.hub.lobby.check_players())
        self.hub.lobby.changed()
        self._changes_applied = census.changes  # last of all, so that a ban which has failed is tried again

    def _shut_out(self, addresses: set[str]) -> None:
        """Ends the sessions first, which gives the clients their screens back, and then the connections."""
        self.register.banned_addresses = addresses
        for session in list(self.register.sessions):
            if session.address in addresses:
                session.end(1, BANNED_ADDRESS)
        for gate in self.register.gates:
            if gate.address in addresses:
                self.hub.loop.call_later(_SECONDS_TO_READ_WHY, gate.turn_away, BANNED_ADDRESS)

    async def shut_down(self) -> None:
        """Gives every client its screen back, and finishes storing."""
        self._acceptor.close()
        self._rounds.cancel()
        await self.hub.workers.store.submit(self.hub.database.catch_up)
        for session in list(self.register.sessions):
            session.end(1, f"the server is shutting down{session.word_on_saving()}")
        deadline = self.hub.loop.time() + _GOODBYE_SECONDS
        while self.hub.storing.lanes_at_work or (self.register.sessions and self.hub.loop.time() < deadline):
            await asyncio.sleep(_POLL_SECONDS)
        for gate in list(self.register.gates):
            gate.connection.close()
        await asyncio.sleep(2 * _POLL_SECONDS)
