"""The store, and the one owner of its health.

    SOUND        writes work
    LOCKED       another program holds the write lock; reading goes on
    UNWRITABLE   the disk refused the last write; reading goes on
    DETACHED     the file cannot be opened for writing; reading comes from a copy in memory

A write that fails moves it out of SOUND, and one that works moves it back. What is given to `keep` meanwhile waits in
a backlog, in order, and is tried again by every later `keep` and `catch_up`. Nothing is ever written to the copy, so
every id that anybody sees is one that the file has.

Three things are mended on the spot, before the work that met them goes on:

    damaged    the file is set aside, and a new one made of the rows that can be read
    deleted    it is written again from the connection that is still open
    replaced   the new file is taken up, and what the old one held is kept beside it

If damage costs any of the players or bans, a marker file says so, and `doubt` keeps a server from admitting anybody.
"""

import sqlite3
import threading
import time
from collections.abc import Callable, Hashable
from contextlib import closing, suppress
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import TypeVar

from arcade.errors import ArcadeError
from arcade.store.files import folder_lock, write_whole
from arcade.store.home import HOST_KEY_NAME
from arcade.store.store_file import Connection, StoreFile, blank_store, connect, error_code, in_memory
from arcade.text import counted

T = TypeVar("T")

BETWEEN_KEYS, FOR_A_COMMAND = 0.05, 3.0  # seconds to wait for another program's lock
_AT_CLOSING = 0.25
_POLL_SECONDS = 0.002
_FAILURES = (sqlite3.Error, OSError, UnicodeError)
_WHO_IS_WHO = {"players", "bans"}


class Health(Enum):
    """See the top of this file."""

    SOUND = auto()
    LOCKED = auto()
    UNWRITABLE = auto()
    DETACHED = auto()


class StoreError(ArcadeError):
    """The store could not do that just now."""


class Database:
    """One connection, safe to share between threads."""

    def __init__(self, path: Path, serving: bool = False, create: bool = True) -> None:
        """Without `create`, a missing store reads as empty. Raises BadInputError for one from a newer arcade."""
        self.path = path.absolute()
        self.label = "the server's store" if serving else str(self.path)  # for errors, which a server's players see
        self.health = Health.DETACHED
        self.trouble: str | None = None  # why it is not sound
        self.notices: list[str] = []  # for the host to pass on
        self.patience = FOR_A_COMMAND
        self.openings = 0  # grows whenever the rows may have changed wholesale
        self._serving, self._may_create = serving, create
        self._file = StoreFile(self.path)
        self._marker = self._file.beside(".untrusted")
        self._lock = threading.RLock()
        self._backlog: dict[Hashable, Callable[[], None]] = {}
        self._connection = connect(":memory:")
        self._inodes = self._file.inodes()
        self._has_copy = self._copy_is_whole = False
        self._attach(self.patience)

    def read(self, query: Callable[[Connection], T]) -> T:
        """Runs a query in a transaction. Raises StoreError if it cannot."""
        with self._lock:
            self._notice_swaps()
            return self._run(query, writing=False)

    def write(self, change: Callable[[Connection], T]) -> T:
        """Makes a change in a transaction. Raises StoreError, and changes nothing, if it cannot."""
        with self._lock:
            self._notice_swaps()
            if self.health is Health.DETACHED:
                self._attach(patience=0)
            return self._run(change, writing=True)

    def keep(self, key: Hashable, attempt: Callable[[], None]) -> bool:
        """Calls `attempt`, now or later, until it raises no StoreError. Returns whether it has succeeded already.

        It takes the place of an earlier attempt with the same key.
        """
        with self._lock:
            self._backlog[key] = attempt
            self._work_off_backlog()
            return key not in self._backlog

    def is_behind(self) -> bool:
        """Whether anything is waiting to be written."""
        return bool(self._backlog)

    def catch_up(self) -> None:
        """Looks at the file, and writes what is waiting. A host calls this about once a second."""
        with self._lock:
            self._notice_swaps()
            if self.health is Health.DETACHED:
                self._attach(patience=0)
            self._work_off_backlog()

    def doubt(self) -> str | None:
        """Why the players and bans cannot be trusted, if they cannot."""
        if self._marker.exists():
            return f"damage has cost {self.label} some of its players or bans"
        if self.health is Health.DETACHED and not self._copy_is_whole:
            return f"{self.label} cannot be read"
        return None

    def remedy(self) -> str:
        """What a host can do about a `doubt`."""
        return f"restore a backup or accept the loss, and then delete {self._marker}"

    def close(self) -> None:
        """Has a last try at the backlog, and leaves a notice of what is lost."""
        with self._lock:
            if self.health is Health.LOCKED:  # worth one more short wait, since it is the last
                self.health, self.patience = Health.UNWRITABLE, _AT_CLOSING
            if self.health is not Health.DETACHED or self._backlog:
                self.catch_up()
            if self._backlog and self._serving:
                self.notices.append(f"{counted(len(self._backlog), 'change')} could not be saved ({self.trouble}).")
            self._connection.close()

    def _work_off_backlog(self) -> None:
        with suppress(StoreError):
            for key, attempt in list(self._backlog.items()):
                attempt()
                del self._backlog[key]

    def _run(self, work: Callable[[Connection], T], writing: bool, may_mend: bool = True) -> T:
        if writing and self.health is Health.DETACHED:
            raise StoreError(self.trouble)
        # Once it is known to be locked, nobody is kept waiting to find that out again.
        patience = 0 if self.health is Health.LOCKED else self.patience
        try:
            result = _patiently(partial(self._transaction, work, writing), patience)
        except _FAILURES as error:
            if may_mend and self.health is not Health.DETACHED and self._is_damage(error):
                self._attach(self.patience, damage=error)
                return self._run(work, writing, may_mend=False)
            if writing:
                self._note_failure(error)
            raise StoreError(f"{self.label}: {_cause(error)}") from error
        if writing:
            self.health, self.trouble = Health.SOUND, None
        return result

    def _transaction(self, work: Callable[[Connection], T], writing: bool) -> T:
        with self._connection:
            self._connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            return work(self._connection)

    def _note_failure(self, error: Exception) -> None:
        self.health = Health.LOCKED if error_code(error) == sqlite3.SQLITE_BUSY else Health.UNWRITABLE
        self.trouble = f"{self.label}: {_cause(error)}"

    def _is_damage(self, error: Exception) -> bool:
        from arcade.store.salvage import is_damage

        return is_damage(error, self._file)

    def _attach(self, patience: float, damage: Exception | None = None) -> None:
        """Opens the file, mending or making it first if need be. Failing that, becomes DETACHED."""
        if self.health is not Health.DETACHED:
            self._connection.close()
            self._has_copy = False
        try:
            connection = self._open(patience, damage)
        except _FAILURES as error:
            self.health, self.trouble = Health.DETACHED, f"{self.label}: {_cause(error)}"
            if not self._has_copy:
                copy = self._file.read_only_copy()
                self._hold_copy(copy or blank_store(), is_whole=copy is not None)
            return
        self._connection.close()
        self._connection, self._inodes, self._has_copy = connection, self._file.inodes(), False
        self.health, self.trouble = Health.SOUND, None
        self.openings += 1
        if self._serving:
            self._file.make_private()

    def _hold_copy(self, copy: Connection, is_whole: bool) -> None:
        self._connection.close()
        self._connection, self._has_copy, self._copy_is_whole = copy, True, is_whole
        self.health = Health.DETACHED

    def _open(self, patience: float, damage: Exception | None) -> Connection:
        if damage:
            self._mend(damage)
        if self._has_copy and self._copy_is_whole and not self.path.exists():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._file.install(self._connection)
        elif self._may_create and not self.path.exists():
            self._file.create()
        self._inodes = self._file.inodes()
        try:
            return _patiently(self._file.open, patience)
        except _FAILURES as error:
            if not self._is_damage(error):
                raise
            self._mend(error)
            return _patiently(self._file.open, patience)

    def _mend(self, damage: Exception) -> None:
        from arcade.store.salvage import salvage

        with folder_lock(self.path.parent):
            if self._file.inodes()[0] != self._inodes[0]:
                return  # another arcade has mended it already
            saved, kept = salvage(self._file), self._file.spare_name("damaged")
            is_a_servers = self._serving or self.path.with_name(HOST_KEY_NAME).exists()
            if is_a_servers and _WHO_IS_WHO.intersection(saved.incomplete):
                write_whole(
                    self._marker, f"Players or bans were lost from {kept}. To serve, {self.remedy()}.\n".encode()
                )
            with closing(saved.store):
                self._file.install(saved.store, old_as=kept)
        lost = f"Some {' and '.join(saved.incomplete)} could not be read" if saved.incomplete else "Every row was saved"
        self.notices.append(f"{self.path.name} was damaged ({_cause(damage)}). {lost}. The old file is kept as {kept}.")

    def _notice_swaps(self) -> None:
        """SQLite goes on writing to a file that has been deleted or replaced, and says nothing."""
        if self.health is Health.DETACHED or (now := self._file.inodes()) == self._inodes:
            return
        (file_now, log_now), (file_before, log_before) = now, self._inodes
        try:
            if file_now == file_before:
                self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # only the log has gone
            else:
                self._hold_copy(in_memory(self._connection), is_whole=True)
                if log_now == log_before:
                    self._file.drop_companions()
                self._take_up_stranger()
        except _FAILURES as error:
            self.notices.append(f"{self.path.name} was deleted or replaced, and could not be copied ({_cause(error)}).")
        self._attach(self.patience)

    def _take_up_stranger(self) -> None:
        """A blank file in the store's place is what any other arcade makes on finding it deleted."""
        with suppress(*_FAILURES), closing(self._file.read_only_copy() or connect(":memory:")) as stranger:
            if stranger.execute("SELECT sum(seq) FROM sqlite_sequence").fetchone() == (1,):
                self.path.unlink()
        if self.path.exists():
            kept = self._file.write_copy(self._connection, self._file.spare_name("replaced"))
            self.notices.append(f"{self.path.name} was replaced. What it held until then is kept as {kept}.")
        else:
            self.notices.append(f"{self.path.name} was deleted while in use, so it is written again.")


def _patiently(work: Callable[[], T], seconds: float) -> T:
    """Tries again for that long while another program holds the lock."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            return work()
        except sqlite3.Error as error:
            if error_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() >= deadline:
                raise
        time.sleep(_POLL_SECONDS)


def _cause(error: Exception) -> str:
    if isinstance(error, UnicodeError) or str(error).startswith("Could not decode"):
        return "it holds text that is not UTF-8"  # the message would quote the row
    return getattr(error, "strerror", None) or str(error)
