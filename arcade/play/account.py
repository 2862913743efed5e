"""One person at the arcade, and the place where they play."""

import time
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from arcade.engine.setup import AnySetup
from arcade.play.catalog import Catalog
from arcade.play.workers import AT_ONCE, Workers
from arcade.store.days import utc_date
from arcade.store.library import GUEST, Library
from arcade.store.settings import Changes, Settings
from arcade.store.store_file import Connection

_SECONDS_BETWEEN_WARNINGS = 600  # a disk that fails on and off is one piece of news


@dataclass
class Venue:
    """What is the same for everybody on one machine or server."""

    catalog: Catalog
    stage_folder: Path | None = None
    good_stages: Mapping[Path, AnySetup] = field(default_factory=dict)  # on a server, the last good form of each
    secret: str = ""  # a server's, from which the seeds of its shared games come
    most_moves: int | None = None
    today: Callable[[], str] = utc_date


@dataclass
class Account:
    """Who somebody is, and what is theirs. Their library may block, so screens use it through `workers`."""

    venue: Venue
    library: Library
    settings: Settings = field(default_factory=Settings)
    save_settings: Callable[[Changes], None] = lambda changes: None
    notices: list[str] = field(default_factory=list)  # waiting to be shown
    workers: Workers = AT_ONCE
    name: str | None = None  # on a server
    memory: dict[str, Any] = field(default_factory=dict)  # what modes remember until they leave, even for a guest
    _warned_at: float | None = None

    @property
    def catalog(self) -> Catalog:
        """The games that they can play."""
        return self.venue.catalog

    def is_remote(self) -> bool:
        """Returns whether they are on a server."""
        return self.name is not None

    def is_guest(self) -> bool:
        """Returns whether nothing of theirs is stored."""
        return self.library.identity == GUEST

    def is_same_person(self, other: "Account") -> bool:
        """Returns whether the two are one identity, perhaps on two connections."""
        return other is self or (not self.is_guest() and self.library.identity == other.library.identity)

    def say_unsaved(self, cause: object) -> None:
        """Tells them, once, that saving has failed."""
        now = time.monotonic()
        if self._warned_at is None or now - self._warned_at > _SECONDS_BETWEEN_WARNINGS:
            self._warned_at = now
            self.notices.append(f"This game is not being saved ({cause}).")

    def keep(self, key: Hashable, change: Callable[[Connection, int], object]) -> None:
        """Makes a change to their rows: now if that works, and otherwise as soon as it does."""
        library = self.library

        def change_if_still_there(db: Connection) -> None:
            if owner := library.owner(db):  # the host may have removed them
                change(db, owner)

        attempt = partial(library.database.write, change_if_still_there)
        if not self.is_guest() and not library.database.keep((library.identity, key), attempt):
            self.notices.append(f"That is not saved yet ({library.database.trouble}).")
