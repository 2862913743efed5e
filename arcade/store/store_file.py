"""The SQLite file itself: making, opening, migrating and replacing it. `database` decides when."""

import errno
import os
import shutil
import sqlite3
from contextlib import ExitStack, closing, suppress
from itertools import count, zip_longest
from pathlib import Path, PurePath
from urllib.parse import quote

from arcade.errors import BadInputError
from arcade.store import schema
from arcade.store.files import (
    PRIVATE,
    copy_ownership,
    draft_path,
    folder_lock,
    is_missing,
    is_on_network,
    make_folder,
    move_to_free_name,
    sync,
)

Connection = sqlite3.Connection
Inodes = tuple[int | None, int | None]  # of the file, and of its write-ahead log

_COMPANIONS = ("-wal", "-shm", "-journal")
_OWNER_ONLY = 0o700


class DamagedError(sqlite3.DatabaseError):
    """Damage that SQLite itself does not mind, such as an empty file."""


def error_code(error: Exception) -> int:
    """Returns SQLite's primary code for a failure, or 0 if it is not one of SQLite's."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def uri_of(path: PurePath) -> str:
    """Returns an absolute path as a URI. `Path.as_uri` gives a Windows share a host, which SQLite refuses."""
    return "file:///" + quote(os.fsencode(path.as_posix().removeprefix("/")), safe="/:")


def connect(target: str) -> Connection:
    """Opens a connection that never waits for a lock, since nothing can interrupt SQLite's own waiting."""
    return sqlite3.connect(target, timeout=0, isolation_level=None, check_same_thread=False, uri=True)


def version_of(connection: Connection) -> int:
    """Returns how many migrations the store has had."""
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(connection: Connection) -> Connection:
    """Brings a store up to date in one transaction, and returns it."""
    if scripts := schema.MIGRATIONS[version_of(connection) :]:
        latest = len(schema.MIGRATIONS)
        connection.executescript(f"BEGIN IMMEDIATE; {';'.join(scripts)}; PRAGMA user_version = {latest}; COMMIT")
    connection.execute("PRAGMA foreign_keys = ON")
    return connection


def blank_store() -> Connection:
    """Returns a new store in memory."""
    return migrate(connect(":memory:"))


def is_blank(store: Connection) -> bool:
    """Returns whether a store holds no more than a new store does."""
    with closing(blank_store()) as blank:
        return all(line == new_line for line, new_line in zip_longest(store.iterdump(), blank.iterdump()))


def in_memory(source: Connection) -> Connection:
    """Returns a copy of a store, in memory."""
    copy = connect(":memory:")
    with source:
        # `backup` would wait for ever for a lock, so it is taken first.
        source.execute("BEGIN")
        version_of(source)
        source.backup(copy)
    return copy


class StoreFile:
    """`arcade.db`, and the files that SQLite keeps beside it."""

    def __init__(self, path: Path, label: str = "") -> None:
        """Errors call the file by its `label`, if it has one."""
        self.path, self._label = path, label or str(path)

    def beside(self, suffix: str) -> Path:
        """Returns this file's path with a suffix on the end."""
        return Path(f"{self.path}{suffix}")

    def inodes(self) -> Inodes:
        """Returns the inodes of the file and its log, which change if either is replaced. Raises OSError."""
        return _inode(str(self.path)), _inode(f"{self.path}-wal")

    def open(self) -> Connection:
        """Opens it for writing, up to date. Raises whatever stands in the way."""
        if not self.path.stat().st_size:
            raise DamagedError("the file is empty")
        # Looking first without locks or a journal leaves a newer file exactly as it is.
        with suppress(sqlite3.Error), closing(connect(f"{uri_of(self.path)}?immutable=1")) as glance:
            self._refuse_newer(glance)
        self._check_writable()
        connection = connect(f"{uri_of(self.path)}?mode=rw")
        try:
            self._prepare(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def _check_writable(self) -> None:
        """Raises PermissionError where SQLite would silently open it read-only, and leave read-only companions."""
        if not os.access(self.path, os.R_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        for path in (self.path, self.path.parent):
            if not os.access(path, os.W_OK):
                raise PermissionError(f"the {'folder' if path.is_dir() else 'file'} is read-only")
        for companion in map(self.beside, _COMPANIONS):
            if not is_missing(companion) and not os.access(companion, os.W_OK):
                companion.chmod(PRIVATE)

    def _prepare(self, connection: Connection) -> None:
        self._refuse_newer(connection)
        if not version_of(connection):
            raise DamagedError("it is not an arcade database")
        # A write-ahead log needs shared memory, which machines that share a folder do not have.
        with suppress(OSError):  # if there is no telling, it stays as it is
            journal = "DELETE" if is_on_network(self.path.parent) else "WAL"
            connection.execute(f"PRAGMA journal_mode = {journal}")
        connection.execute("PRAGMA fullfsync = ON")  # without which macOS leaves it in the drive's cache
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
            raise BadInputError(f"{self._label} is from a newer version of the arcade; upgrade to open it")

    def create(self, source: Connection) -> None:
        """Makes the file a copy of `source`, whole or not at all, unless there is one by now."""
        make_folder(self.path.parent)
        with folder_lock(self.path.parent), draft_path(self.path) as draft:
            self.write_copy(source, draft)
            if is_missing(self.path):
                self.drop_companions()  # an old log would be played into the new file
                move_to_free_name(draft, self.path)

    def replace(self, source: Connection, old_as: Path) -> None:
        """Makes the file a copy of `source`, and keeps what was there. At no moment is there no file."""
        with draft_path(self.path) as draft, ExitStack() as on_failure:
            self.write_copy(source, draft)
            copy_ownership(self.path, draft)
            old_as.touch(PRIVATE, exist_ok=False)
            on_failure.callback(old_as.unlink)
            shutil.copyfile(self.path, old_as)
            sync(old_as)
            for suffix in _COMPANIONS:
                with suppress(FileNotFoundError):
                    moved = self.beside(suffix).rename(f"{old_as}{suffix}")
                    on_failure.callback(moved.rename, self.beside(suffix))
            draft.replace(self.path)
            on_failure.pop_all()
        sync(self.path.parent)

    def write_copy(self, source: Connection, path: Path) -> Path:
        """Writes a store to a new file that only its owner can read, and returns the path."""
        path.touch(PRIVATE, exist_ok=False)
        try:
            with closing(connect(uri_of(path))) as copy:
                copy.execute("PRAGMA journal_mode = OFF")
                source.backup(copy)
        except BaseException:
            path.unlink()
            raise
        return path

    def drop_companions(self) -> None:
        """Deletes the log and the journal. That is safe only if they belong to a file that has gone."""
        for suffix in _COMPANIONS:
            self.beside(suffix).unlink(missing_ok=True)

    def spare_name(self, kind: str) -> Path:
        """Returns the first of arcade.db.KIND-1, arcade.db.KIND-2 and so on that is free."""
        names = (self.beside(f".{kind}-{number}") for number in count(1))
        return next(name for name in names if is_missing(name))

    def read_only_copy(self) -> Connection | None:
        """Returns a copy in memory, made without writing anything, or None if that cannot be done."""
        with suppress(sqlite3.Error, OSError, UnicodeDecodeError):
            # Only a log that is there already needs more than the file itself.
            logs = [log for log in map(self.beside, ("-wal", "-journal")) if not is_missing(log)]
            access = "mode=ro" if any(log.stat().st_size for log in logs) else "mode=ro&immutable=1"
            with closing(connect(f"{uri_of(self.path)}?{access}")) as file:
                self._refuse_newer(file)
                if version_of(file):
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
    except FileNotFoundError:
        return None
