"""One SSH connection: who it is, and whether there is room for it."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

import asyncssh
from asyncssh.constants import MSG_IGNORE
from asyncssh.packet import SSHPacketLogger

from arcade.errors import ArcadeError
from arcade.hosts.ssh.codes import CodeChecker
from arcade.hosts.ssh.hub import Hub, log
from arcade.hosts.ssh.limits import ACCEPTED_AT_ONCE
from arcade.hosts.ssh.reception import Login
from arcade.hosts.ssh.session import SshSession
from arcade.hosts.ssh.watch import KeyFile
from arcade.store.addresses import plain_address

GUEST_USER = "guest"  # skips authentication, for clients in BatchMode
BANNED_ADDRESS = "your address is banned from this arcade"
UNLISTED = "your key has been taken off this arcade's list"
_NO_KEY_SEEN = "it offered none, or only DSA or RSA with SHA-1, which are too weak"
_LARGEST_READ = 512  # bytes, which in the smallest packets take 1.5 ms


def is_unlisted(login: Login, members: KeyFile | None) -> bool:
    """Returns whether a client came in by a private server's list of keys, and is no longer on it."""
    return members is not None and not login.ticket and login.fingerprint not in members


def _leave_out_empty_packets(connection: asyncssh.SSHServerConnection) -> None:
    """Stops asyncssh from sending an empty packet before each real one, which costs a system call for each frame.

    Those packets protect only CBC ciphers, and the server offers none.
    """
    send = connection.send_packet

    def send_unless_empty(kind: int, *parts: bytes, handler: SSHPacketLogger | None = None) -> None:
        if kind != MSG_IGNORE:
            send(kind, *parts, handler=handler)

    connection.send_packet = send_unless_empty  # type: ignore[assignment]  # asyncssh has no option for this


class Wire(asyncio.BufferedProtocol):
    """Stands between a socket and asyncssh, which has no limit of its own on what it reads or buffers.

    asyncssh works through all the packets of one read before anybody else has a turn, so reads are kept small.
    """

    def __init__(self, connection: asyncssh.SSHServerConnection) -> None:
        self._connection = connection
        self._buffer = bytearray(_LARGEST_READ)
        _leave_out_empty_packets(connection)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._connection.set_extra_info(transport=transport)  # for `Link.backlog`
        self._connection.connection_made(transport)

    def get_buffer(self, sizehint: int) -> bytearray:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        self._connection.data_received(bytes(self._buffer[:nbytes]))

    def eof_received(self) -> None:
        self._connection.eof_received()

    def connection_lost(self, exc: Exception | None) -> None:
        self._connection.connection_lost(exc)


class WireTunnel:
    """Listens on behalf of `asyncssh.listen`, as its `tunnel`, and puts each connection behind a `Wire`."""

    async def create_server(
        self, new_connection: Callable[[str, int], asyncssh.SSHServerConnection], host: str, port: int
    ) -> asyncio.Server:
        """Returns the listening server."""
        loop = asyncio.get_running_loop()
        return await loop.create_server(lambda: Wire(new_connection(host, port)), host, port, backlog=ACCEPTED_AT_ONCE)


class Register:
    """Everything that is connected, and the addresses that may not be."""

    def __init__(self) -> None:
        self.gates: set[Gate] = set()
        self.sessions: set[SshSession] = set()
        self.banned_addresses: set[str] = set()
        self.departures = 0  # of sessions, since their garbage was last collected


class Gate(asyncssh.SSHServer):
    """Answers asyncssh's questions about one connection. Forwarding of every kind is refused by default."""

    def __init__(self, hub: Hub, register: Register, members: KeyFile | None, codes: CodeChecker | None) -> None:
        self._hub, self._register, self._members, self._codes = hub, register, members, codes
        self._is_private = members is not None or codes is not None
        self.address = "unknown"
        self._sessions: set[SshSession] = set()
        self._empty_since = hub.loop.time()
        # A key is checked before its signature is, so any other way in must forget it.
        self._offered = Login()
        self._login = Login()
        self._tickets: set[str] = set()
        self._codes_tried = 0
        self._replaced: dict[str, str] = {}
        self._key_refusal = _NO_KEY_SEEN
        self._settled = False  # it has logged in, or its refusal is in the log

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection = conn
        if peer := conn.get_extra_info("peername"):
            self.address = plain_address(peer[0]) or peer[0]
        register, limits = self._register, self._hub.limits
        register.gates.add(self)
        from_here = sum(gate.address == self.address for gate in register.gates)
        excess = max(len(register.gates) - limits.max_sessions, from_here - limits.max_per_address)
        if self.address in register.banned_addresses:
            self._hub.loop.call_soon(self.turn_away, BANNED_ADDRESS)
        elif excess > limits.spare_connections:
            self._hub.loop.call_soon(self.turn_away, "too many connections; try again soon")

    def connection_lost(self, exc: Exception | None) -> None:
        if not self._settled:
            log.info("refuse %s: %s", self.address, self._why_not_in(exc))
        self._register.gates.discard(self)
        self._register.sessions -= self._sessions  # any whose channel was lost before it had opened

    def _why_not_in(self, error: Exception | None) -> str:
        if isinstance(error, asyncssh.IllegalUserName):
            return "SSH does not allow its user name; it should connect as player@HOST"
        if isinstance(error, asyncssh.KeyExchangeFailed):
            return "its SSH client has no cipher or key type in common with this server"
        if self._codes_tried:
            return "no right code"
        if self._codes and not self._members:
            return "it gave no code"
        if self._members:
            return f"no authorized key: {self._key_refusal}"
        return "did not log in"

    def turn_away(self, reason: str) -> None:
        """Disconnects the client, and tells it and the log why."""
        if self in self._register.gates:
            self._settled = True
            log.info("refuse %s: %s", self.address, reason)
            self.connection.disconnect(asyncssh.DISC_BY_APPLICATION, reason)
            self._hub.loop.call_later(1, self.connection.abort)

    def check_time(self, now: float) -> None:
        """Closes the connection if it has had no session for too long."""
        seconds = self._hub.limits.login_seconds
        if not self._sessions and now - self._empty_since > seconds:
            self._empty_since = now
            self.turn_away(f"no session within {seconds:g} seconds")

    async def begin_auth(self, username: str) -> bool:
        self._offered = Login()
        if not self._is_private and username == GUEST_USER:
            return False
        with suppress(ArcadeError):  # Reception asks the store again, and admits nobody whom it cannot check
            self._replaced = await asyncio.wrap_future(self._hub.workers.store.submit(self._hub.roster.replaced_keys))
            if self._members:
                self._members.replaced = self._replaced
            if self._codes:
                self._tickets = await asyncio.wrap_future(self._hub.workers.store.submit(self._hub.invitations.tickets))
        return True

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        fingerprint = key.get_fingerprint()
        self._offered = Login(fingerprint)
        if fingerprint in self._replaced:
            self._key_refusal = f"{fingerprint} has been replaced by `players rekey`"
            return False
        if fingerprint in self._tickets and not (self._members and fingerprint in self._members):
            self._offered = Login(fingerprint, ticket=fingerprint)
            return True
        if self._members is None:
            return not self._is_private
        permit = self._members.permit(fingerprint, self.address, time.time())
        self._offered = Login(fingerprint, permit)
        if permit:
            self._key_refusal = f"{fingerprint} is listed, but the client did not sign with it"
        elif fingerprint in self._members:
            self._key_refusal = f"{fingerprint} is listed, but has expired or is for other addresses"
        elif self._key_refusal == _NO_KEY_SEEN:
            self._key_refusal = f"{fingerprint} is not listed"
        return permit is not None

    def password_auth_supported(self) -> bool:
        return self._codes is not None

    async def validate_password(self, username: str, password: str) -> bool:
        """Accepts a right code at once, since a class shares an address. A wrong one is answered later each time."""
        limits = self._hub.limits
        self._codes_tried += 1
        if self._codes is None or self._codes_tried > limits.codes_per_connection:
            self.turn_away("too many wrong codes; check yours, and connect again")
            return False
        try:
            invitation = await self._codes.check(password, self.address)
        except ArcadeError as error:
            self.turn_away(f"codes cannot be checked just now: {error}")
            return False
        if invitation is None:
            await asyncio.sleep(self._codes_tried * limits.wrong_code_seconds)
            return False
        self._offered = Login(invitation.fingerprint, ticket=invitation.digest)
        return True

    def kbdint_auth_supported(self) -> bool:
        return not self._is_private

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        self._offered = Login()
        return not self._is_private

    def auth_completed(self) -> None:
        self._login, self._settled = self._offered, True

    def _why_no_session(self) -> str | None:
        limits, register = self._hub.limits, self._register
        if self.address in register.banned_addresses:
            return BANNED_ADDRESS
        if is_unlisted(self._login, self._members):
            return UNLISTED
        if len(register.sessions) >= limits.max_sessions:
            return f"the arcade is full (limit: {limits.max_sessions}); try again soon"
        if sum(session.address == self.address for session in register.sessions) >= limits.max_per_address:
            return f"too many sessions from your address (limit: {limits.max_per_address})"
        if len(self._sessions) >= limits.sessions_per_connection:
            return f"too many sessions on one connection (limit: {limits.sessions_per_connection})"
        return None

    def session_requested(self) -> SshSession:
        if reason := self._why_no_session():
            log.info("refuse %s: %s", self.address, reason)
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_RESOURCE_SHORTAGE, reason)
        session = SshSession(self._hub, self.address, self._login, self._session_closed)
        self._sessions.add(session)
        self._register.sessions.add(session)
        return session

    def _session_closed(self, session: SshSession) -> None:
        self._empty_since = self._hub.loop.time()
        self._sessions.discard(session)
        self._register.sessions.discard(session)
        self._register.departures += 1
