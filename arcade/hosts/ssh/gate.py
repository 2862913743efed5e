"""One SSH connection: who it is, and whether there is room for it."""

import time
from collections import Counter

import asyncssh

from arcade.hosts.ssh.authorized import Permit
from arcade.hosts.ssh.hub import Hub, log
from arcade.hosts.ssh.session import Session
from arcade.hosts.ssh.watch import KeyFile

GUEST_USER = "guest"  # skips authentication, for clients in BatchMode
UNLISTED = "your key has been taken off this arcade's list"
_LARGEST_READ = 512  # bytes, which in the smallest packets take 1.5 ms


class Register:
    """Everything that is connected, counted by address."""

    def __init__(self) -> None:
        self.gates: set[Gate] = set()
        self.sessions: set[Session] = set()
        self.gates_at: Counter[str] = Counter()
        self.sessions_at: Counter[str] = Counter()
        self.departures = 0  # of sessions, since their garbage was last collected


def _count_down(counter: Counter[str], address: str) -> None:
    counter[address] -= 1
    if not counter[address]:
        del counter[address]


class Gate(asyncssh.SSHServer):
    """Forwarding of every kind is refused, as asyncssh does by default."""

    def __init__(self, hub: Hub, register: Register, members: KeyFile | None) -> None:
        self._hub, self._register, self._members = hub, register, members
        self._sessions = 0
        self._empty_since = hub.loop.time()
        # A key is checked before its signature is, so any other way in must forget it.
        self._offered: str | None = None
        self._fingerprint: str | None = None
        self._permit: Permit | None = None
        self._settled = False  # it has logged in, or its refusal is in the log

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection, self._address = conn, (conn.get_extra_info("peername") or ["unknown"])[0]
        register, limits = self._register, self._hub.limits
        # asyncssh works through all the packets of one read before anybody else has a turn.
        if transport := getattr(conn, "_transport", None):
            transport.max_size = _LARGEST_READ
        register.gates.add(self)
        register.gates_at[self._address] += 1
        beyond = len(register.gates) - limits.max_sessions, register.gates_at[self._address] - limits.max_per_address
        if max(beyond) > limits.spare_connections:
            self._hub.loop.call_soon(self._turn_away, "too many connections; try again soon")

    def connection_lost(self, exc: Exception | None) -> None:
        if not self._settled:
            log.info("refuse %s: %s", self._address, "no authorized key" if self._members else "did not log in")
        self._register.gates.discard(self)
        _count_down(self._register.gates_at, self._address)

    def _turn_away(self, reason: str) -> None:
        if self in self._register.gates:
            self._settled = True
            log.info("refuse %s: %s", self._address, reason)
            self.connection.disconnect(asyncssh.DISC_BY_APPLICATION, reason)
            self._hub.loop.call_later(1, self.connection.abort)

    def check_time(self, now: float) -> None:
        seconds = self._hub.limits.login_seconds
        if not self._sessions and now - self._empty_since > seconds:
            self._empty_since = now
            self._turn_away(f"no session within {seconds:g} seconds")

    def begin_auth(self, username: str) -> bool:
        self._offered = None
        return self._members is not None or username != GUEST_USER

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        self._offered = key.get_fingerprint()
        self._permit = self._members.permit(key, self._address, time.time()) if self._members else None
        return self._members is None or self._permit is not None

    def kbdint_auth_supported(self) -> bool:
        return self._members is None

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        self._offered = None
        return self._members is None

    def auth_completed(self) -> None:
        self._fingerprint, self._settled = self._offered, True

    def _no_room(self) -> str | None:
        limits, register = self._hub.limits, self._register
        if self._members and self._fingerprint not in self._members.keys:
            return UNLISTED
        if len(register.sessions) >= limits.max_sessions:
            return f"the arcade is full (limit: {limits.max_sessions}); try again soon"
        if register.sessions_at[self._address] >= limits.max_per_address:
            return f"too many sessions from your address (limit: {limits.max_per_address})"
        if self._sessions >= limits.sessions_per_connection:
            return f"too many sessions on one connection (limit: {limits.sessions_per_connection})"
        return None

    def session_requested(self) -> Session:
        if reason := self._no_room():
            log.info("refuse %s: %s", self._address, reason)
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_RESOURCE_SHORTAGE, reason)
        session = Session(self._hub, self._address, self._fingerprint, self._permit, self._session_closed)
        self._sessions += 1
        self._register.sessions.add(session)
        self._register.sessions_at[self._address] += 1
        return session

    def _session_closed(self, session: Session) -> None:
        self._sessions, self._empty_since = self._sessions - 1, self._hub.loop.time()
        self._register.sessions.discard(session)
        self._register.departures += 1
        _count_down(self._register.sessions_at, self._address)
