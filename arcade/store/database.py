"""Opens the SQLite store, keeps it migrated, and survives what disks do to it."""

import sqlite3
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import TypeVar

from arcade.errors import ArcadeError, BadInputError
from arcade.store import schema
from arcade.store.files import folder_lock

T = TypeVar("T")
Connection = sqlite3.Connection

_BUSY_SECONDS = 15
_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class StoreError(ArcadeError):
    """The store could not do that just now."""


class _DamagedError(sqlite3.DatabaseError):
    """Damage that SQLite itself does not mind, such as an empty file."""


def _is_damage(error: Exception) -> bool:
    return isinstance(error, _DamagedError) or getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE_CODES


def _cause(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)


def _connect(target: str) -> Connection:
    return sqlite3.connect(target, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True)


def _version(connection: Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _migrate(connection: Connection) -> None:
    done = _version(connection)
    for version, script in enumerate(schema.MIGRATIONS[done:], start=done + 1):
        connection.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {version}; COMMIT")
    connection.execute("PRAGMA foreign_keys = ON")


class Database:
    """One connection, safe to share between threads.

    If the file cannot be written, a copy in memory stands in for it and `trouble` says why.
    """

    def __init__(self, path: Path, label: str | None = None) -> None:
        """A `label` stands for the path in errors, where they reach people who should not see it."""
        self.path = path.absolute()
        self.label = label or str(self.path)
        self.trouble: str | None = None
        self.notices: list[str] = []  # for the host to pass on
        self._lock = threading.RLock()
        self._inode: int | None = None
        self._connection = self._open()

    def read(self, query: Callable[[Connection], T]) -> T:
        return self._run(query, "BEGIN")

    def write(self, change: Callable[[Connection], T]) -> T:
        return self._run(change, "BEGIN IMMEDIATE")

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def _run(self, work: Callable[[Connection], T], begin: str, may_recover: bool = True) -> T:
        with self._lock:
            try:
                with self._connection:
                    self._connection.execute(begin)
                    return work(self._connection)
            except sqlite3.Error as error:
                if not (may_recover and _is_damage(error)):
                    raise StoreError(f"{self.label}: {error}") from error
                self._connection.close()
                self._connection = self._open(damage=error)
            return self._run(work, begin, may_recover=False)

    def _open(self, damage: Exception | None = None) -> Connection:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with folder_lock(self.path.parent):
                # Another arcade may have replaced the damaged file already.
                if damage and self.path.exists() and self.path.stat().st_ino == self._inode:
                    self._set_aside(damage)
                try:
                    return self._open_file()
                except sqlite3.DatabaseError as error:
                    if not _is_damage(error):
                        raise
                    self._set_aside(error)
                    return self._open_file()
        except (OSError, sqlite3.Error) as error:
            self.trouble = f"{self.label}: {_cause(error)}"
            return self._copy_in_memory()

    def _open_file(self) -> Connection:
        if not self.path.exists():
            self._create()
        if not self.path.stat().st_size:
            raise _DamagedError("the file is empty")
        # Looking first without locks or a journal leaves a newer file exactly as it is.
        with suppress(sqlite3.Error), closing(_connect(f"{self.path.as_uri()}?immutable=1")) as glance:
            self._refuse_newer(glance)
        connection = _connect(self.path.as_uri())
        try:
            self._refuse_newer(connection)
            if not _version(connection):
                raise _DamagedError("it is not an arcade database")
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute("PRAGMA synchronous = NORMAL")
            connection.execute("PRAGMA cache_size = -256")  # KiB; the system caches the file anyway
            _migrate(connection)
        except BaseException:
            connection.close()
            raise
        self._inode = self.path.stat().st_ino
        return connection

    def _create(self) -> None:
        """Built under another name, so that a crash never leaves a half-made database."""
        draft = self.path.with_name(f".{self.path.name}.new")
        draft.unlink(missing_ok=True)
        try:
            with closing(_connect(draft.as_uri())) as connection:
                connection.execute("PRAGMA journal_mode = MEMORY")
                _migrate(connection)
            draft.rename(self.path)
        finally:
            draft.unlink(missing_ok=True)

    def _refuse_newer(self, connection: Connection) -> None:
        if _version(connection) > len(schema.MIGRATIONS):
            raise BadInputError(f"{self.path} is from a newer version of the arcade; upgrade to open it")

    def _set_aside(self, damage: Exception) -> None:
        names = (self.path.with_name(f"{self.path.name}.damaged-{number}") for number in count(1))
        kept = next(name for name in names if not name.exists())
        for suffix in ("-wal", "-shm", ""):
            with suppress(FileNotFoundError):
                Path(f"{self.path}{suffix}").rename(f"{kept}{suffix}")
        self.notices.append(f"{self.path.name} was damaged ({damage}). It is kept as {kept}, and a new one begun.")

    def _copy_in_memory(self) -> Connection:
        for access in ("mode=ro", "immutable=1"):
            copy = _connect(":memory:")
            with (
                suppress(sqlite3.Error),
                closing(_connect(f"{self.path.as_uri()}?mode=ro&{access}")) as source,
            ):
                self._refuse_newer(source)
                source.backup(copy)
                _migrate(copy)
                return copy
            copy.close()
        empty = _connect(":memory:")
        _migrate(empty)
        return empty
