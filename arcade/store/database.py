"""The store, and the one owner of its health.

    SOUND        writes work
    LOCKED       another program holds the write lock; reading goes on
    UNWRITABLE   the disk refused the last write; reading goes on
    DETACHED     the file cannot be opened for writing; reading comes from a copy in memory

A write that fails moves it out of SOUND, and one that works moves it back. What is given to `keep` meanwhile waits in
a backlog, in order, and is tried again by every later `keep` and `catch_up`. Nothing is ever written to the copy, so
every id that anybody sees is one that the file has. A change that is itself at fault holds up no other.

Three things are mended on the spot, before the work that met them goes on:

    damaged    the file is set aside, and a new one made of the rows that can be read
    deleted    it is written again from the connection that is still open
    replaced   the new file is taken up, and what the old one held is kept beside it

None of these is ever guessed from a failure. Only "no such file" means deleted, and damage is first proved on a copy.
If damage costs any of the players or bans, a marker file says so, and `doubt` keeps a server from admitting anybody.
"""

import sqlite3
import threading
import time
from collections.abc import Callable, Hashable
from contextlib import closing
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import TypeVar

from arcade.errors import ArcadeError
from arcade.store.files import folder_lock, is_missing, sync, write_whole
from arcade.store.home import HOST_KEY_NAME
from arcade.store.salvage import is_damaged, looks_like_damage, salvage
from arcade.store.store_file import Connection, Inodes, StoreFile, blank_store, connect, error_code, in_memory, is_blank
from arcade.text import counted

T = TypeVar("T")

BETWEEN_KEYS, FOR_A_COMMAND = 0.05, 3.0  # seconds to wait for another program's lock
_AT_CLOSING = 0.25  # the same, for a last try
_POLL_SECONDS = 0.002
_SECONDS_TO_SYNC = 0.5  # from a move until it is sent to the disk
_FAULTS_OF_A_CHANGE = (0, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_TOOBIG)
_FAILURES = (sqlite3.Error, OSError, UnicodeError)
_PLAYER_TABLES = {"players", "bans", "banned_addresses", "replaced_keys"}


class Health(Enum):
    """What the store can do just now. The top of this file describes each state."""

    SOUND = auto()
    LOCKED = auto()
    UNWRITABLE = auto()
    DETACHED = auto()


class StoreError(ArcadeError):
    """The store could not do that just now."""


class RefusedChangeError(StoreError):
    """The fault is in that one change, so others may still be written."""


class Database:
    """One connection, safe to share between threads."""

    def __init__(self, path: Path, serving: bool = False, create: bool = True) -> None:
        """Without `create`, a missing store reads as empty. Raises BadInputError for one from a newer arcade."""
        self.path = path.absolute()
        self.label = "the server's store" if serving else str(self.path)  # for errors, which a server's players see
        self.health = Health.DETACHED
        self.trouble: str | None = None  # why it is not sound
        self.is_absent = False  # there is no such file
        self.notices: list[str] = []  # for the host to pass on
        self.patience = FOR_A_COMMAND
        self.openings = 0  # grows whenever the rows may have changed wholesale
        self._serving, self._may_create = serving, create
        self._file = StoreFile(self.path, self.label)
        self._marker = self._file.beside(".untrusted")
        self._lock = threading.RLock()
        self._backlog: dict[Hashable, Callable[[], object]] = {}
        self._connection = connect(":memory:")
        self._inodes: Inodes = None, None
        self._has_copy = self._copy_is_whole = False
        self._is_orphaned = False  # the copy is all that is left of a file that was deleted or replaced
        self._has_log = False
        self._sync_level: tuple[Connection, str] | None = None  # as it was last set, and on which connection
        self._sync_timer: threading.Timer | None = None
        self._attach(self.patience)

    def read(self, query: Callable[[Connection], T]) -> T:
        """Runs a query in a transaction. Raises StoreError if it cannot."""
        with self._lock:
            self._check_for_swap()
            if self.is_unreadable():
                self._attach(patience=0)
            if self.is_unreadable() and not self._may_create:  # whereas a game can go on without its history
                raise StoreError(f"cannot read {self.trouble}")
            return self._run(query, writing=False)

    def write(self, change: Callable[[Connection], T], is_move: bool = False) -> T:
        """Makes a change in a transaction. Raises StoreError, and changes nothing, if it cannot.

        It is on the disk when this returns, unless it `is_move`: that follows within a second, so that no key waits.
        """
        with self._lock:
            self._prepare_to_write()
            result = self._run(change, writing=True, may_lag=is_move)
            if is_move and self._has_log and self._sync_timer is None:
                self._sync_timer = threading.Timer(_SECONDS_TO_SYNC, self._sync_log)
                self._sync_timer.daemon = True
                self._sync_timer.start()
            return result

    def keep(self, key: Hashable, attempt: Callable[[], object]) -> bool:
        """Calls `attempt`, now or later, until it raises no StoreError. Returns whether it has succeeded already.

        It takes the place of an earlier attempt with the same key.
        """
        with self._lock:
            self._backlog[key] = attempt
            self._write_backlog(asked_for=key)
            return key not in self._backlog

    def is_behind(self) -> bool:
        """Returns whether anything is waiting to be written."""
        return bool(self._backlog)

    def waiting(self) -> list[Hashable]:
        """Returns the key of everything that is waiting to be written."""
        with self._lock:
            return list(self._backlog)

    def forget(self, key: Hashable) -> None:
        """Stops trying to write the change that has that key."""
        with self._lock:
            self._backlog.pop(key, None)

    def is_unreadable(self) -> bool:
        """Returns whether there may be a store, of which nothing can be read. `trouble` says why."""
        return self.health is Health.DETACHED and not self._copy_is_whole and not self.is_absent

    def catch_up(self) -> None:
        """Looks at the file, and writes what is waiting. A host calls this about once a second."""
        with self._lock:
            self._prepare_to_write()
            self._write_backlog()

    def doubt(self) -> str | None:
        """Returns why the players and bans cannot be trusted, if they cannot."""
        try:
            if not is_missing(self._marker):
                return f"damage has cost {self.label} some of its players or bans"
        except OSError as error:
            return f"the folder of {self.label} cannot be read ({_cause(error)})"
        if self.health is Health.DETACHED and not self._copy_is_whole:
            return f"{self.label} cannot be read"
        return None

    def remedy(self) -> str:
        """Returns what a host can do about a `doubt`."""
        return f"restore a backup or accept the loss, and then delete {self._marker}"

    def make_last_try(self) -> None:
        """Catches up, and waits a moment even for a lock that is known to be held. It is for a last try."""
        with self._lock:
            if self.health is Health.LOCKED:
                self.health, self.patience = Health.UNWRITABLE, _AT_CLOSING
            if self.health is not Health.DETACHED or self._backlog or self._is_orphaned:
                self.catch_up()

    def close(self) -> None:
        """Has a last try at the backlog, and leaves a notice of what is lost."""
        with self._lock:
            self.make_last_try()
            if self._backlog:
                self.notices.append(f"{counted(len(self._backlog), 'change')} could not be saved ({self.trouble}).")
            if timer := self._sync_timer:
                timer.cancel()
                self._sync_log()
            self._connection.close()

    def _prepare_to_write(self) -> None:
        self._check_for_swap()
        if self.health is Health.DETACHED:
            self._attach(patience=0)

    def _sync_log(self) -> None:
        self._sync_timer = None  # first, so that a move made from now on starts another
        sync(self._file.beside("-wal"))

    def _write_backlog(self, asked_for: Hashable = None) -> None:
        for key, attempt in list(self._backlog.items()):
            try:
                attempt()
            except RefusedChangeError as error:
                self.trouble = str(error)
                continue
            except StoreError:
                return  # the rest would fare no better, and must stay in order
            except Exception as error:
                del self._backlog[key]
                if key == asked_for:
                    raise
                self.notices.append(f"A change could not be saved ({error}).")
                continue
            del self._backlog[key]
        if self.health is Health.SOUND and not self._backlog:
            self.trouble = None

    def _run(self, work: Callable[[Connection], T], writing: bool, may_lag: bool = False, may_mend: bool = True) -> T:
        if writing and self.health is Health.DETACHED:
            raise StoreError(self.trouble)
        # Once it is known to be locked, nobody is kept waiting to find that out again.
        patience = 0 if self.health is Health.LOCKED else self.patience
        try:
            result = _retry_while_locked(partial(self._transaction, work, writing, may_lag), patience)
        except _FAILURES as error:
            if may_mend and self.health is not Health.DETACHED and looks_like_damage(error, self._file):
                self._attach(self.patience, damage=error)
                return self._run(work, writing, may_lag, may_mend=False)
            message = f"{self.label}: {_cause(error)}"
            if error_code(error) in _FAULTS_OF_A_CHANGE and not isinstance(error, OSError):
                raise RefusedChangeError(message) from error
            if writing:
                self.health = Health.LOCKED if error_code(error) == sqlite3.SQLITE_BUSY else Health.UNWRITABLE
                self.trouble = message
            raise StoreError(message) from error
        if writing and self.health is not Health.SOUND:
            self.health, self.trouble = Health.SOUND, None
        return result

    def _transaction(self, work: Callable[[Connection], T], writing: bool, may_lag: bool) -> T:
        # With a log, NORMAL leaves the file sound after a power cut, but does not wait for the disk.
        level = "NORMAL" if may_lag and self._has_log else "EXTRA"
        if writing and self._sync_level != (self._connection, level):  # SQLite compiles a PRAGMA afresh each time
            self._connection.execute(f"PRAGMA synchronous = {level}")
            self._sync_level = self._connection, level
        with self._connection:
            self._connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            return work(self._connection)

    def _attach(self, patience: float, damage: Exception | None = None) -> None:
        """Opens the file, mending or making it first if need be. Failing that, becomes DETACHED."""
        if self.health is not Health.DETACHED:
            self._connection.close()
            self._has_copy = False
        try:
            connection = self._open(patience, damage)
        except _FAILURES as error:
            self.health, self.trouble = Health.DETACHED, f"{self.label}: {_cause(error)}"
            self.is_absent = isinstance(error, FileNotFoundError) and error.filename == str(self.path)
            if not (self._has_copy and self._copy_is_whole):
                copy = self._file.read_only_copy()
                if copy or not self._has_copy:
                    self._hold_copy(copy or blank_store(), is_whole=copy is not None)
            return
        self._connection.close()
        self._connection, self._has_copy, self.is_absent = connection, False, False
        self.health, self.trouble = Health.SOUND, None
        self.openings += 1
        self._file.make_private()

    def _hold_copy(self, copy: Connection, is_whole: bool) -> None:
        self._connection.close()
        self._connection, self._has_copy, self._copy_is_whole = copy, True, is_whole
        self.health = Health.DETACHED

    def _open(self, patience: float, damage: Exception | None) -> Connection:
        if damage:
            self._mend(damage)
        if self._is_orphaned:
            self._store_orphaned_copy()
        if self._has_copy and self._copy_is_whole and is_missing(self.path):
            self._file.create(self._connection)
        elif self._may_create and is_missing(self.path):
            with closing(blank_store()) as blank:
                self._file.create(blank)
        self._inodes = self._file.inodes()
        try:
            connection = _retry_while_locked(self._file.open, patience)
        except _FAILURES as error:
            if not looks_like_damage(error, self._file):
                raise
            self._mend(error)
            connection = _retry_while_locked(self._file.open, patience)
        try:
            self._has_log = connection.execute("PRAGMA journal_mode").fetchone() == ("wal",)
            self._inodes = self._file.inodes()
        except _FAILURES:
            connection.close()
            raise
        return connection

    def _mend(self, damage: Exception) -> None:
        """Sets a damaged file aside, and makes a new one of the rows that can be read."""
        with folder_lock(self.path.parent):
            if self._file.inodes()[0] != self._inodes[0]:
                return  # another arcade has mended it already
            if not is_damaged(self._file):
                return
            saved, kept = salvage(self._file), self._file.spare_name("damaged")
            with closing(saved.store):
                belongs_to_server = self._serving or not is_missing(self.path.with_name(HOST_KEY_NAME))
                if belongs_to_server and _PLAYER_TABLES.intersection(saved.incomplete):
                    warning = f"Players or bans were lost from {kept}. To serve, {self.remedy()}.\n"
                    write_whole(self._marker, warning.encode(errors="replace"))
                self._file.replace(saved.store, old_as=kept)
        lost = f"Some {' and '.join(saved.incomplete)} could not be read" if saved.incomplete else "Every row was saved"
        self.notices.append(f"{self.path.name} was damaged ({_cause(damage)}). {lost}. The old file is kept as {kept}.")

    def _check_for_swap(self) -> None:
        """Recovers if the file has been deleted or replaced. SQLite would go on writing to it, and say nothing."""
        if self.health is Health.DETACHED:
            return
        try:
            now = self._file.inodes()
        except OSError:
            return  # there is no telling, so the next look will have to
        if now == self._inodes:
            return
        try:
            if now[0] == self._inodes[0]:
                self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # only the log has gone
            else:
                self._hold_copy(in_memory(self._connection), is_whole=True)
                self._is_orphaned = True
        except _FAILURES as error:
            if not looks_like_damage(error, self._file):
                return  # the open connection is all that is left of it, so it is kept for another try
            self.notices.append(f"{self.path.name} was deleted or replaced, and could not be copied ({_cause(error)}).")
        self._attach(self.patience)

    def _store_orphaned_copy(self) -> None:
        """Puts the copy on the disk: under its own name if that is free, and otherwise beside the file that has it."""
        log_before = self._inodes[1]
        if log_before is not None and self._file.inodes()[1] == log_before:
            self._file.drop_companions()
        self._inodes = None, None
        # A blank file in the store's place is what any other arcade makes on finding it deleted.
        if new_store := self._file.read_only_copy():
            with closing(new_store):
                if is_blank(new_store):
                    self.path.unlink()
        if is_missing(self.path):
            self._file.create(self._connection)
            self.notices.append(f"{self.path.name} was deleted while in use, so it is written again.")
        else:
            kept = self._file.write_copy(self._connection, self._file.spare_name("replaced"))
            self.notices.append(f"{self.path.name} was replaced. What it held until then is kept as {kept}.")
        self._is_orphaned = False


def _retry_while_locked(work: Callable[[], T], seconds: float) -> T:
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
    if isinstance(error, UnicodeEncodeError):
        return "it cannot hold text that is not Unicode"
    if isinstance(error, UnicodeError) or str(error).startswith("Could not decode"):
        return "it holds text that is not UTF-8"  # the message would quote the row
    return getattr(error, "strerror", None) or str(error)
