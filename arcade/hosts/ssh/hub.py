"""What all the sessions of a server share."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count

from arcade.errors import BadInputError
from arcade.hosts.ssh.limits import Limits
from arcade.hosts.ssh.paint_queue import PaintQueue
from arcade.hosts.ssh.request import Request
from arcade.hosts.threads import ThreadWorker
from arcade.session.account import GUEST, Account
from arcade.session.cabinet import Catalog
from arcade.session.lobby import Lobby
from arcade.session.workers import Outcome, T, Worker, Workers
from arcade.store.database import Database
from arcade.store.library import Library
from arcade.store.roster import Enrolment, Roster
from arcade.store.settings import Changes, Settings, edited, parse_settings

log = logging.getLogger("arcade.serve")


class Hub:
    def __init__(
        self, catalog: Catalog, database: Database, limits: Limits, secret: str, parse: Callable[[str], Request]
    ) -> None:
        self.catalog, self.database, self.limits, self.parse = catalog, database, limits, parse
        self.loop = asyncio.get_running_loop()
        self.players = Roster(database)
        self.workers = Workers(ThreadWorker(self._post), ThreadWorker(self._post))
        self.lobby = Lobby(self.workers, self.loop, limits.duel)
        self.painting = PaintQueue(self.loop)
        self._secret = secret
        self._guests = count(1)

    def _post(self, callback: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # the loop has closed
            self.loop.call_soon_threadsafe(callback)

    async def wait_for(self, worker: Worker, job: Callable[[], T]) -> T:
        future: asyncio.Future[Outcome[T]] = self.loop.create_future()
        worker(job, lambda outcome: None if future.done() else future.set_result(outcome))
        return (await future)()

    def guest(self) -> Account:
        return Account(
            self.catalog,
            Library(self.database, GUEST),
            Settings(),
            save_settings=lambda changes: None,
            name=f"guest {next(self._guests)}",
            daily_secret=self._secret,
            most_moves=self.limits.moves_per_game,
        )

    def recognise(self, account: Account, player: Enrolment) -> None:
        """Turns a guest into that player."""
        account.name = player.name
        account.library = Library(self.database, player.id, self.limits.games_per_player)
        account.save_settings = partial(self._save_settings, player.fingerprint)
        try:
            account.settings = parse_settings(player.settings) if player.settings else account.settings
        except BadInputError as error:
            account.notices.append(f"Your settings could not be used: {error}.")

    def _save_settings(self, fingerprint: str, changes: Changes) -> None:
        if player := self.players.with_key(fingerprint):
            self.players.set_settings(player.id, edited(player.settings, changes))
