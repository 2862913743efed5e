"""What all the sessions of a server share."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Any, NamedTuple

from arcade.errors import BadInputError
from arcade.hosts.ssh.limits import Limits
from arcade.hosts.ssh.turns import TurnQueue
from arcade.hosts.ssh.watch import StageFolder
from arcade.modes.versus.lobby import Lobby
from arcade.modes.versus.match_setup import catch_up_on_grades
from arcade.play.account import Account, Venue
from arcade.play.route import Route, Routes
from arcade.play.workers import Lane, Pool, Workers, start
from arcade.store.database import BETWEEN_KEYS, Database
from arcade.store.home import STAGE_FOLDER_NAME
from arcade.store.invitations import Invitations
from arcade.store.library import GUEST, Library
from arcade.store.matches import keep_match, unfinished_matches
from arcade.store.roster import Enrolment, Roster
from arcade.store.settings import Changes, edited, parse_settings
from arcade.text import printable
from arcade.tuning import give_way

log = logging.getLogger("arcade.serve")

_SOLVER_THREADS = 3  # they share one core, but a long review on one leaves the others free for hints


class Request(NamedTuple):
    """What a client has asked for on its ssh command line."""

    route: Route
    flags: dict[str, Any]
    settings: Changes
    is_plain: bool


class Hub:
    """The store, the lobby, the workers and the limits."""

    def __init__(
        self, routes: Routes, database: Database, limits: Limits, secret: str, parse: Callable[[str], Request]
    ) -> None:
        self.routes, self.database, self.limits, self.parse = routes, database, limits, parse
        database.patience = BETWEEN_KEYS
        self.loop = asyncio.get_running_loop()
        self.roster = Roster(database)
        self.invitations = Invitations(database)
        self.storing, self._solving = Pool(on_start=give_way), Pool(_SOLVER_THREADS, give_way)
        self.workers = self._new_workers()  # the server's own
        self.allows_guests = True
        self.lobby = Lobby(self.loop, limits.match)
        self.stages = StageFolder(routes.catalog, database.path.with_name(STAGE_FOLDER_NAME))
        self.turns = TurnQueue(self.loop)
        self._venue = Venue(routes.catalog, self.stages.path, self.stages.good, secret, limits.moves_per_game)
        self._guests = count(1)

    def own_thread(self) -> Lane:
        """Returns a lane for one of the server's duties, so that it waits for no session and for no other duty."""
        return Lane(Pool(on_start=give_way))

    def _new_workers(self) -> Workers:
        return Workers(Lane(self.storing), Lane(self._solving))

    def take_up_matches(self) -> None:
        """Gives the lobby the matches that were in play when the server stopped. A guest cannot return, so loses."""
        for row in unfinished_matches(self.database):
            players = [self.roster.with_key(identity) if identity else None for identity in row.identities]
            if None in players:
                gone = players.index(None)
                verdict = f"{row.names[gone]} has left, so {row.names[1 - gone]} wins the match."
                keep_match(self.database, row._replace(verdict=verdict, forfeiter=gone))
                continue
            accounts = [self._account("") for _ in players]
            for account, player in zip(accounts, filter(None, players), strict=True):
                self.recognise(account, player)
            try:
                self.lobby.take_up(row, accounts)
            except BadInputError as error:
                log.warning("the match of %s and %s cannot go on: %s", *row.names, printable(str(error)))
        start(catch_up_on_grades(self._account(""), self.lobby.timers))

    def guest(self) -> Account:
        """Returns an account for a new session, with lanes of its own."""
        return self._account(f"guest {next(self._guests)}")

    def _account(self, name: str) -> Account:
        return Account(self._venue, Library(self.database, GUEST), workers=self._new_workers(), name=name)

    def recognise(self, account: Account, enrolment: Enrolment) -> None:
        """Turns a guest into that player."""
        account.name = enrolment.name
        account.library = Library(self.database, enrolment.fingerprint, self.limits.games_per_player)
        account.save_settings = partial(self._save_settings, account)
        try:
            account.settings = parse_settings(enrolment.settings) if enrolment.settings else account.settings
        except BadInputError as error:
            account.notices.append(f"Your settings could not be used: {error}.")

    def _save_settings(self, account: Account, changes: Changes) -> None:
        fingerprint = account.library.identity

        def attempt() -> None:
            if enrolment := self.roster.with_key(fingerprint):
                self.roster.set_settings(fingerprint, edited(enrolment.settings, changes))

        if not self.database.keep((fingerprint, *changes), attempt):
            account.notices.append(f"That setting is not saved yet ({self.database.trouble}).")
