"""The SQLite file itself: making, opening, migrating and replacing it. `database` decides when."""

import os
import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from arcade.errors import BadInputError
from arcade.store import schema
from arcade.store.files import PRIVATE, copy_ownership, folder_lock, is_on_network

Connection = sqlite3.Connection
Inodes = tuple[int | None, int | None]  # of the file, and of its write-ahead log

_COMPANIONS = ("-wal", "-shm", "-journal")
_OWNER_ONLY = 0o700


class DamagedError(sqlite3.DatabaseError):
    """Damage that SQLite itself does not mind, such as an empty file."""


def error_code(error: Exception) -> int:
    """SQLite's primary code for a failure, or 0 if it is not one of SQLite's."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def connect(target: str) -> Connection:
    """A connection that never waits for a lock, since nothing can interrupt SQLite's own waiting."""
    return sqlite3.connect(target, timeout=0, isolation_level=None, check_same_thread=False, uri=True)


def version_of(connection: Connection) -> int:
    """How many migrations the store has had."""
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(connection: Connection) -> Connection:
    """Brings a store up to date in one transaction, and returns it."""
    if scripts := schema.MIGRATIONS[version_of(connection) :]:
        latest = len(schema.MIGRATIONS)
        connection.executescript(f"BEGIN IMMEDIATE; {';'.join(scripts)}; PRAGMA user_version = {latest}; COMMIT")
    connection.execute("PRAGMA foreign_keys = ON")
    return connection


def blank_store() -> Connection:
    """A new store in memory."""
    return migrate(connect(":memory:"))


def in_memory(source: Connection) -> Connection:
    """A copy of a store."""
    copy = connect(":memory:")
    source.backup(copy)
    return copy


class StoreFile:
    """`arcade.db`, and the files that SQLite keeps beside it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._watched = str(path), f"{path}-wal"

    def beside(self, suffix: str) -> Path:
        """The file whose name is this one's with that on the end."""
        return Path(f"{self.path}{suffix}")

    def inodes(self) -> Inodes:
        """Which files have these names now. They change when somebody deletes or replaces one."""
        return _inode(self._watched[0]), _inode(self._watched[1])

    def open(self) -> Connection:
        """Opens it for writing, up to date. Raises whatever stands in the way."""
        if not self.path.stat().st_size:
            raise DamagedError("the file is empty")
        # Looking first without locks or a journal leaves a newer file exactly as it is.
        with suppress(sqlite3.Error), closing(connect(f"{self.path.as_uri()}?immutable=1")) as glance:
            self._refuse_newer(glance)
        self._insist_on_writing()
        connection = connect(f"{self.path.as_uri()}?mode=rw")
        try:
            self._prepare(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def _insist_on_writing(self) -> None:
        """SQLite would open it read-only without a word, and leave companions that stay read-only."""
        for path in (self.path, self.path.parent):
            if not os.access(path, os.W_OK):
                raise PermissionError(f"the {'folder' if path.is_dir() else 'file'} is read-only")
        for companion in map(self.beside, _COMPANIONS):
            if companion.exists() and not os.access(companion, os.W_OK):
                companion.chmod(PRIVATE)

    def _prepare(self, connection: Connection) -> None:
        self._refuse_newer(connection)
        if not version_of(connection):
            raise DamagedError("it is not an arcade database")
        # A write-ahead log needs shared memory, which machines that share a folder do not have.
        journal = "DELETE" if is_on_network(self.path.parent) else "WAL"
        connection.execute(f"PRAGMA journal_mode = {journal}")
        connection.execute("PRAGMA synchronous = NORMAL")
        connection.execute("PRAGMA cache_size = -256")  # KiB; the system caches the file anyway
        migrate(connection)
        try:
            connection.executescript("BEGIN IMMEDIATE; PRAGMA user_version = 0; ROLLBACK")  # a write, as a trial
        except sqlite3.Error as error:
            connection.rollback()
            if error_code(error) == sqlite3.SQLITE_READONLY:
                raise DamagedError("its header forbids writing") from error
            if error_code(error) != sqlite3.SQLITE_BUSY:
                raise

    def _refuse_newer(self, connection: Connection) -> None:
        if version_of(connection) > len(schema.MIGRATIONS):
            raise BadInputError(f"{self.path} is from a newer version of the arcade; upgrade to open it")

    def create(self) -> None:
        """Makes a blank store, unless there is one by now."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with folder_lock(self.path.parent), closing(blank_store()) as blank:
            if not self.path.exists():
                self.install(blank)

    def install(self, source: Connection, old_as: Path | None = None) -> None:
        """Makes the file a copy of `source`, whole or not at all. What was there is kept as `old_as`, or dropped."""
        draft = self.write_copy(source, self.path.with_name(f".{self.path.name}.new"))
        copy_ownership(self.path, draft)
        # The companions go first: an old log would be played into the new file.
        for suffix in (*_COMPANIONS, ""):
            with suppress(FileNotFoundError):
                if old_as:
                    self.beside(suffix).rename(f"{old_as}{suffix}")
                elif suffix:
                    self.beside(suffix).unlink()
        draft.replace(self.path)

    def write_copy(self, source: Connection, path: Path) -> Path:
        """Writes a store to a file that only its owner can read, and returns the path."""
        path.unlink(missing_ok=True)
        path.touch(PRIVATE)
        try:
            with closing(connect(path.as_uri())) as copy:
                copy.execute("PRAGMA journal_mode = OFF")
                source.backup(copy)
        except BaseException:
            path.unlink()
            raise
        return path

    def drop_companions(self) -> None:
        """For when they belong to another file than the one that has this name now."""
        for suffix in _COMPANIONS:
            self.beside(suffix).unlink(missing_ok=True)

    def spare_name(self, kind: str) -> Path:
        """The first of arcade.db.KIND-1, arcade.db.KIND-2 and so on that is free."""
        names = (self.beside(f".{kind}-{number}") for number in count(1))
        return next(name for name in names if not name.exists())

    def read_only_copy(self) -> Connection | None:
        """What can be read without writing anything. None if nothing can."""
        # Only a log that is there already needs more than the file itself.
        for access in ("mode=ro", "immutable=1") if self.beside("-wal").exists() else ("immutable=1",):
            with (
                suppress(sqlite3.Error, UnicodeError),
                closing(connect(f"{self.path.as_uri()}?mode=ro&{access}")) as file,
            ):
                self._refuse_newer(file)
                return migrate(in_memory(file))
        return None

    def make_private(self) -> None:
        """Keeps other users out: the store holds the seeds of games that are not over."""
        for path in (self.path, *map(self.beside, _COMPANIONS)):
            with suppress(OSError):
                path.chmod(path.stat().st_mode & _OWNER_ONLY)


def _inode(path: str) -> int | None:
    try:
        return os.stat(path).st_ino
    except OSError:
        return None
