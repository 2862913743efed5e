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
from arcade.play.cabinet import Catalog
from arcade.play.lobby import Lobby
from arcade.play.visitor import GUEST, Visitor
from arcade.play.workers import Outcome, T, Worker, Workers
from arcade.store.database import Database
from arcade.store.library import Library
from arcade.store.players import Player, Players
from arcade.store.settings import Changes, Settings, edited, parse_settings

log = logging.getLogger("arcade.serve")


class Hub:
    def __init__(
        self, catalog: Catalog, database: Database, limits: Limits, secret: str, parse: Callable[[str], Request]
    ) -> None:
        self.catalog, self.database, self.limits, self.parse = catalog, database, limits, parse
        self.loop = asyncio.get_running_loop()
        self.players = Players(database)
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

    def guest(self) -> Visitor:
        return Visitor(
            self.catalog,
            Library(self.database, GUEST),
            Settings(),
            save_settings=lambda changes: None,
            name=f"guest {next(self._guests)}",
            daily_secret=self._secret,
            most_moves=self.limits.moves_per_game,
        )

    def recognise(self, visitor: Visitor, player: Player) -> None:
        """Turns a guest into that player."""
        visitor.name = player.name
        visitor.library = Library(self.database, player.id, self.limits.games_per_player)
        visitor.save_settings = partial(self._save_settings, player.fingerprint)
        try:
            visitor.settings = parse_settings(player.settings) if player.settings else visitor.settings
        except BadInputError as error:
            visitor.notices.append(f"Your settings could not be used: {error}.")

    def _save_settings(self, fingerprint: str, changes: Changes) -> None:
        if player := self.players.with_key(fingerprint):
            self.players.set_settings(player.id, edited(player.settings, changes))
