"""What happens in a session, from its command to its exit status."""

import signal
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import NamedTuple

from arcade.errors import ArcadeError, BadInputError
from arcade.hosts.console import is_too_dumb
from arcade.hosts.ssh.authorized import Permit
from arcade.hosts.ssh.hub import Hub, log
from arcade.hosts.ssh.link import Link, Listener
from arcade.hosts.ssh.remote_console import RemoteConsole
from arcade.hosts.ssh.remote_display import RemoteDisplay
from arcade.play.mode import Visit
from arcade.play.route import Command
from arcade.play.workers import T
from arcade.screens.manager import ScreenManager
from arcade.screens.naming import NamingScene
from arcade.screens.plain_session import PlainSession
from arcade.store.names import name_in_comment
from arcade.store.roster import BETWEEN_GAMES, Enrolment, NameTakenError
from arcade.text import sentence

BANNED = "you are banned from this arcade"
REVOKED = "your code no longer works; ask the host for your new one"
REPLACED = "the host has replaced this key; connect with your new one"
_NO_GUESTS = "this arcade has no guests; make a key with ssh-keygen -t ed25519, and connect again"
_WRONG_KEY = "If it is yours, ssh has offered another key: connect with -o IdentitiesOnly=yes -i YOUR_KEY"
_NAME_DIGITS = 8
_CHARACTERS_AT_ONCE = 16_384  # of a report


class Login(NamedTuple):
    """What a client has proved. A guest has proved nothing."""

    fingerprint: str | None = None  # of the key that it has signed with, or of the player whose code it has typed
    permit: Permit | None = None  # the key's line in a private server's list
    ticket: str | None = None  # for an invited player, one of `Invitations.tickets`


class Reception:
    """Finds out who has come and what they want, and hands them to a host."""

    def __init__(self, hub: Hub, link: Link, address: str, login: Login) -> None:
        self._hub, self._link, self._address, self._permit = hub, link, address, login.permit
        self.fingerprint, self.ticket = login.fingerprint, login.ticket
        self.enrolment: Enrolment | None = None
        self.account = hub.guest()
        self.has_joined = False

    def __str__(self) -> str:
        """Returns who this is, for the log."""
        is_unnamed = self.fingerprint and self.account.is_guest()
        return f"{self._address} {self.fingerprint if is_unnamed else self.account.name}"

    async def run(self, command: str, attach: Callable[[Listener], None], end: Callable[[int, str], None]) -> int:
        """Returns the exit status. `attach` directs the client's input to a host. `end` cuts the session short."""
        request = self._hub.parse(command)
        await self._admit()
        asked = Command(self.account, self._hub.routes, request.route.name, request.flags)
        if request.route.report:
            await self._send_report(asked.report())
            return 0
        visit = await self.account.workers.solve.submit(asked.visit) if request.flags else asked.visit()
        self.account.settings = self.account.settings._replace(**request.settings)
        if request.is_plain or is_too_dumb(self._link.term):
            console = RemoteConsole(self._hub, self._link, partial(end, 128 + signal.SIGINT, "interrupted"))
            attach(console)
            await self._play_plain(visit, console)
            return 0
        display = RemoteDisplay(self._hub, self._link, self.account)
        manager = display.manager
        if self._needs_name():
            chosen = partial(self._name_chosen, manager, visit)
            manager.open(NamingScene(manager, chosen, self._hub.allows_guests, self._name_on_offer()))
        else:
            self._arrive(manager, visit)
        attach(display)
        return await display.ended

    async def _in_store(self, job: Callable[[], T]) -> T:
        return await self.account.workers.store.submit(job)

    async def _admit(self) -> None:
        roster, fingerprint = self._hub.roster, self.fingerprint
        if fingerprint is None and not self._hub.allows_guests:
            raise ArcadeError(_NO_GUESTS)
        is_banned = is_replaced = False
        if fingerprint:
            enrolment, banned, replaced = await self._in_store(
                lambda: (roster.with_key(fingerprint), roster.banned_keys(), roster.replaced_keys())
            )
            is_banned, is_replaced = fingerprint in banned, fingerprint in replaced
            if enrolment:
                self._become(enrolment)
        # Only now, since it may be that very look at the store that has found the damage.
        if doubt := self._hub.database.doubt():
            raise ArcadeError(f"nobody is admitted just now: {doubt}")
        if is_banned:
            raise ArcadeError(BANNED)
        if is_replaced:
            raise ArcadeError(REPLACED)
        if self.ticket:
            if self.ticket not in await self._in_store(self._hub.invitations.tickets):
                raise ArcadeError(REVOKED)
            self.account.workers.store.submit(self._hub.invitations.note_arrival, self.ticket)
        self.has_joined = True
        if self._permit and fingerprint:
            self.account.workers.store.submit(roster.note_arrival, fingerprint)
        log.info("join %s%s", self, f" {fingerprint}" if self.enrolment else "")

    async def _send_report(self, report: Iterator[str]) -> None:
        """Sends it no faster than the client reads, so that the server never holds much of a long one."""
        characters = (character for piece in report for character in piece)
        while part := await self.account.workers.solve.submit("".join, islice(characters, _CHARACTERS_AT_ONCE)):
            self._link.write_text(part)
            await self._link.wait_for_reader(self._hub.limits.backlog)

    # A new key's name.

    def _needs_name(self) -> bool:
        return self.fingerprint is not None and self.account.is_guest()

    def _name_on_offer(self) -> str:
        return name_in_comment(self._permit.comment) if self._permit else ""

    def _enrol(self, name: str) -> Enrolment:
        if doubt := self._hub.database.doubt():
            raise ArcadeError(f"nobody can take a name just now: {doubt}")
        try:
            enrolment = self._hub.roster.enrol(name, str(self.fingerprint))
        except NameTakenError as error:
            raise BadInputError(f"{error}. {_WRONG_KEY}") from None
        if enrolment.banned:
            raise ArcadeError(BANNED)
        log.info("name %s is %s", self, enrolment.name)
        return enrolment

    def _enrol_unasked(self) -> Enrolment:
        """Names a listed key by its comment if that will do, and otherwise by its fingerprint."""
        with suppress(BadInputError):
            return self._enrol(self._name_on_offer())
        digits = "".join(filter(str.isalnum, str(self.fingerprint).partition(":")[2]))
        return self._enrol(f"key {digits[:_NAME_DIGITS]}")

    def _become(self, enrolment: Enrolment) -> None:
        self.enrolment = enrolment
        self._hub.recognise(self.account, enrolment)

    async def _name_without_asking(self) -> None:
        """Says who the player is, and asks nothing: a prompt would swallow the first line of a script."""
        if not self._hub.allows_guests:
            self._become(await self._in_store(self._enrol_unasked))
            note = f"Your key had no name, so you are {self.account.name}. The host can rename you."
        else:
            note = "Your key has no name yet, so you are a guest. Connect with ssh -t to choose one."
        self._link.write_text(f"{note}\n", is_error=True)

    async def _ask_for_name(self, console: RemoteConsole) -> None:
        otherwise = "be a guest" if self._hub.allows_guests else "leave"
        if offered := self._name_on_offer():
            await console.say([f"The host's list has you as: {offered}"])
        prompt = f"Name for your key (or an empty line, to {otherwise})> "
        while self._needs_name() and (name := await console.ask(prompt)):
            try:
                self._become(await self._in_store(partial(self._enrol, name)))
            except ArcadeError as error:
                await console.say([sentence(error)])

    def _name_chosen(self, manager: ScreenManager, visit: Visit, name: str | None) -> None:
        def named(enrolment: Enrolment | None) -> None:
            if isinstance(manager.scene, NamingScene) and not manager.finished:
                if enrolment:
                    self._become(enrolment)
                manager.back()
                self._arrive(manager, visit)

        async def enrol(name: str) -> None:
            named(await self._in_store(partial(self._enrol, name)))

        if name is not None:
            manager.scene.run(enrol(name))
        elif not self._hub.allows_guests:
            manager.close()
        else:
            named(None)

    # Into the arcade.

    async def _play_plain(self, visit: Visit, console: RemoteConsole) -> None:
        if self._needs_name():
            if self._link.term is None:
                await self._name_without_asking()
            else:
                await self._ask_for_name(console)
        if self._needs_name() and not self._hub.allows_guests:
            return
        lobby = self._hub.lobby
        plain = PlainSession(self.account, self._hub.routes, console, lobby)
        console.on_stop = lambda: plain.go_home(dropped=True)
        lobby.join(plain)
        try:
            await plain.run(visit)
        finally:
            lobby.part(plain)

    def _arrive(self, manager: ScreenManager, visit: Visit) -> None:
        """Goes back into a match or a game that a dropped connection left, or else to what was asked for."""
        is_menu = visit.route == "menu"
        self._hub.lobby.join(manager)
        if is_menu and self._hub.lobby.rejoin(manager):
            return
        if is_menu and self.enrolment and self.enrolment.playing is not None:
            playing = self.enrolment.playing
            manager.continue_game(None if playing == BETWEEN_GAMES else playing)
        else:
            manager.go_to(visit)
