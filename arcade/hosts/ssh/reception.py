"""What happens in a session, from its command to its exit status."""

import asyncio
import json
import signal
from collections.abc import Callable
from functools import partial

from arcade.engine.record import write_replay
from arcade.errors import ArcadeError, BadInputError
from arcade.hosts.console import as_text, is_too_dumb
from arcade.hosts.plain import PlainSession
from arcade.hosts.ssh.hub import Hub, log
from arcade.hosts.ssh.link import Link, Listener
from arcade.hosts.ssh.remote_console import RemoteConsole
from arcade.hosts.ssh.remote_display import RemoteDisplay
from arcade.hosts.ssh.request import Export, Play, Scores
from arcade.narration.listings import score_lines, score_rows
from arcade.store.roster import Enrolment
from arcade.text import sentence
from arcade.ui.manager import ScreenManager
from arcade.ui.screens.naming import NamingScene


class Reception:
    """Finds out who has come and what they want, and hands them to a host."""

    def __init__(self, hub: Hub, link: Link, address: str, fingerprint: str | None) -> None:
        self._hub, self._link, self._address = hub, link, address
        self.fingerprint = fingerprint  # of a key that the client has signed with
        self.account = hub.guest()
        self.has_joined = False

    def __str__(self) -> str:
        return f"{self._address} {self.account.name}"

    async def run(self, command: str, attach: Callable[[Listener], None], end: Callable[[int, str], None]) -> int:
        """`attach` directs the client's input to a host. `end` cuts the session short."""
        hub = self._hub
        request = hub.parse(command)
        player = await self._player()
        if player and player.banned:
            raise ArcadeError("you are banned from this arcade")
        if player:
            hub.recognise(self.account, player)
        self.has_joined = True
        log.info("join %s%s", self, f" {self.fingerprint}" if self.fingerprint else "")
        if not isinstance(request, Play):
            self._link.write_text(await asyncio.wrap_future(self.account.workers.solve.submit(self._report, request)))
            return 0
        self.account.settings = self.account.settings._replace(**request.flags)
        if request.plain or is_too_dumb(self._link.term):
            console = RemoteConsole(hub, self._link, partial(end, 128 + signal.SIGINT, "interrupted"))
            attach(console)
            await self._play_plain(request, console)
            return 0
        screen = RemoteDisplay(hub, self._link, self.account)
        if self._needs_name():
            screen.manager.open(NamingScene(screen.manager, partial(self._name_chosen, screen.manager, request)))
        else:
            self._arrive(screen.manager, request, player)
        attach(screen)
        return await screen.ended

    async def _player(self) -> Enrolment | None:
        if self.fingerprint is None:
            return None
        return await asyncio.wrap_future(self.account.workers.store.submit(self._hub.roster.with_key, self.fingerprint))

    def _report(self, request: Scores | Export) -> str:
        if isinstance(request, Export):
            return write_replay(self.account.library.finished_record(request.game_id))
        tables = self.account.scores(request.game)
        if request.as_json:
            return json.dumps(score_rows(tables), indent=2) + "\n"
        return as_text(score_lines(tables))

    def _needs_name(self) -> bool:
        return self.fingerprint is not None and self.account.is_guest()

    def _enrol(self, name: str) -> Enrolment:
        return self._hub.roster.enrol(name, str(self.fingerprint))

    def _become(self, player: Enrolment) -> None:
        if player.banned:
            raise ArcadeError("you are banned from this arcade")
        log.info("name %s is %s", self, player.name)
        self._hub.recognise(self.account, player)

    async def _play_plain(self, request: Play, console: RemoteConsole) -> None:
        if self._needs_name() and self._link.term is None:
            # A prompt would swallow the first line of a script.
            self._link.write_text(
                "Your key has no name yet, so you are a guest. Connect with ssh -t to choose one.\n", True
            )
        while self._needs_name() and self._link.term is not None:
            if not (name := await console.ask("Name for your key (or an empty line, to be a guest)> ")):
                break
            try:
                self._become(await console.wait(self.account.workers.store.submit(self._enrol, name)))
            except BadInputError as error:
                await console.say([sentence(error)])
        lobby = self._hub.lobby
        plain = PlainSession(self.account, console, lobby.changed)
        lobby.join(plain, rejoin=False)
        try:
            await (plain.start(request.setup) if request.setup else plain.menu())
        finally:
            lobby.part(plain)

    def _name_chosen(self, manager: ScreenManager, request: Play, name: str | None) -> None:
        def named(player: Enrolment | None) -> None:
            if isinstance(manager.scene, NamingScene) and not manager.finished:
                if player:
                    self._become(player)
                manager.back()
                self._arrive(manager, request, player)

        manager.scene.load(lambda: None if name is None else self._enrol(name), named)

    def _arrive(self, manager: ScreenManager, request: Play, player: Enrolment | None) -> None:
        """Back into a match or a game that a dropped connection left, or else to what was asked for."""
        lobby = self._hub.lobby
        if lobby.join(manager, rejoin=request.setup is None):
            return
        if request.setup:
            manager.introduce(request.setup)
        elif player and player.playing:
            manager.resume(player.playing)
