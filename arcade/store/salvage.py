"""Tells damage from other failures, and saves what can be read of a damaged store."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from arcade.store import schema
from arcade.store.store_file import (
    Connection,
    DamagedError,
    StoreFile,
    blank_store,
    connect,
    error_code,
    uri_of,
    version_of,
)

_UNREADABLE = (sqlite3.Error, UnicodeDecodeError)
_OUTSIDE_CAUSES = (
    *(sqlite3.SQLITE_BUSY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_FULL),
    *(sqlite3.SQLITE_IOERR, sqlite3.SQLITE_PERM, sqlite3.SQLITE_PROTOCOL),
)
# The bytes of the header that are the same in every store, by where they start.
_SOUND_HEADER = {0: b"SQLite format 3\0", 18: bytes([2, 2, 0, 64, 32, 32]), 44: bytes([0, 0, 0, 4])}
_LONGEST_GAP = 10_000  # ids that are tried past the last one found

Row = tuple[object, ...]


class Salvage(NamedTuple):
    """A sound store in memory, with all that could be read."""

    store: Connection
    incomplete: list[str]  # the tables that lost something


def looks_like_damage(error: Exception, file: StoreFile) -> bool:
    """Returns whether a failure may come from what is in the file. Only `is_damaged` can tell for sure."""
    if isinstance(error, DamagedError | UnicodeDecodeError) or str(error).startswith("Could not decode to UTF-8"):
        return True
    if error_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return True
    return error_code(error) == sqlite3.SQLITE_ERROR and not _has_sound_schema(file)


def is_damaged(file: StoreFile) -> bool:
    """Returns whether a copy is damaged too, since SQLite also reports a failure to read a sound file as damage."""
    with _scratch_copy(file) as copy, _skipping_damage(), closing(copy.open()) as store:
        for table in _columns(store):
            for _ in store.execute(f'SELECT * FROM "{table}"'):
                pass  # text that is not UTF-8 shows only when it is read
        return store.execute("PRAGMA integrity_check").fetchone() != ("ok",) or not _has_sound_schema(copy)
    return True


@contextmanager
def _skipping_damage() -> Iterator[None]:
    """Skips what damage has made unreadable. A failure of the disk says nothing about the rows, so it is raised."""
    try:
        yield
    except _UNREADABLE as error:
        if error_code(error) in _OUTSIDE_CAUSES:
            raise


def _columns(connection: Connection) -> dict[str, list[str]]:
    tables = [
        name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY rowid")
    ]
    query = "SELECT name FROM pragma_table_info(?)"
    return {table: [name for (name,) in connection.execute(query, (table,))] for table in tables}


def _has_sound_schema(file: StoreFile) -> bool:
    try:
        with closing(connect(f"{uri_of(file.path)}?mode=ro")) as actual, closing(connect(":memory:")) as expected:
            expected.executescript(";".join(schema.MIGRATIONS[: version_of(actual)]))
            found = _columns(actual)
            return all(found.get(table) == columns for table, columns in _columns(expected).items())
    except _UNREADABLE as error:
        return error_code(error) in _OUTSIDE_CAUSES


def salvage(file: StoreFile) -> Salvage:
    """Copies every row that can be read, with its id. The damaged file is not changed."""
    store = blank_store()
    tables = _columns(store)
    with _scratch_copy(file) as copy, closing(_open_by_force(copy.path, store)) as damaged:
        store.executescript("BEGIN; DELETE FROM players")
        counters = tables.pop("sqlite_sequence")
        incomplete = [table for table, columns in tables.items() if not _copy_table(damaged, store, table, columns)]
        store.execute("INSERT OR IGNORE INTO players (id, name, folded_name) VALUES (1, 'local', 'local')")
        # An id that was ever given out must not be given out again.
        for table, highest in _rows(damaged, "sqlite_sequence", counters)[0]:
            store.execute(
                "INSERT INTO sqlite_sequence SELECT ?1, 0 WHERE ?1 NOT IN (SELECT name FROM sqlite_sequence)", (table,)
            )
            store.execute(
                "UPDATE sqlite_sequence SET seq = max(seq, CAST(? AS INTEGER)) WHERE name = ?", (highest, table)
            )
        if "tallies" in incomplete:
            store.execute(
                "INSERT OR REPLACE INTO tallies SELECT player_id, mode, outcome, count(*) FROM games"
                " WHERE ranked AND outcome IS NOT NULL AND NOT choices GROUP BY player_id, mode, outcome"
            )
        store.execute("COMMIT")
    return Salvage(store, incomplete)


@contextmanager
def _scratch_copy(file: StoreFile) -> Iterator[StoreFile]:
    """Yields a temporary copy. It is made beside the store, since a confined server can write nowhere else."""
    with tempfile.TemporaryDirectory(prefix=".repair-", dir=file.path.parent) as folder:
        copy = StoreFile(Path(folder) / file.path.name)
        for suffix in ("", "-wal", "-journal"):
            with suppress(FileNotFoundError):
                shutil.copyfile(file.beside(suffix), copy.beside(suffix))
        yield copy


def _open_by_force(copy: Path, sound: Connection) -> Connection:
    """Opens a copy of a damaged store, after putting right its header and the definitions of its tables."""
    with copy.open("r+b") as data:
        for offset, usual in _SOUND_HEADER.items():
            data.seek(offset)
            data.write(usual)
    with closing(_open_leniently(copy)) as first:
        _mend_schema(first, sound)
    return _open_leniently(copy)  # afresh, so that the mended schema is read


def _open_leniently(copy: Path) -> Connection:
    connection = connect(uri_of(copy))
    connection.execute("PRAGMA writable_schema = ON")  # which also makes SQLite read past what it cannot parse
    return connection


def _mend_schema(damaged: Connection, sound: Connection) -> None:
    """Puts back each table's definition that is no longer text, so that its rows can be reached."""
    with _skipping_damage():
        for name, definition in sound.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table'"):
            try:
                damaged.execute("SELECT sql FROM sqlite_master WHERE name = ?", (name,)).fetchall()
            except _UNREADABLE:
                damaged.execute("UPDATE sqlite_master SET sql = ? WHERE name = ?", (definition, name))


def _copy_table(damaged: Connection, store: Connection, table: str, wanted: list[str]) -> bool:
    """Copies the rows that can be read, and returns whether the table came over whole."""
    try:
        found = [name for (name,) in damaged.execute("SELECT name FROM pragma_table_info(?)", (table,))]
        version = version_of(damaged)
    except _UNREADABLE as error:
        if error_code(error) in _OUTSIDE_CAUSES:
            raise
        return False
    columns = [name for name in wanted if name in found]
    is_older = 0 < version < len(schema.MIGRATIONS)
    if not columns:  # which is no loss, if the store is from before that table
        return is_older and f"TABLE {table} " not in "".join(schema.MIGRATIONS[:version])
    rows, is_whole = _rows(damaged, table, columns)
    insert = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
    for row in rows:
        try:
            store.execute(insert, row)
        except sqlite3.IntegrityError:
            is_whole = False
    return is_whole and (columns == wanted or (is_older and columns == wanted[: len(columns)]))


def _rows(damaged: Connection, table: str, columns: list[str]) -> tuple[list[Row], bool]:
    """Returns the rows that can be read, and whether those are all. Past a bad page, each is asked for by its id."""
    select = f"SELECT {', '.join(columns)} FROM {table} NOT INDEXED"
    with _skipping_damage():
        return damaged.execute(select).fetchall(), True
    rows: list[Row] = []
    row_id = last_found = 0
    while row_id < last_found + _LONGEST_GAP:
        row_id += 1
        with _skipping_damage():
            if row := damaged.execute(f"{select} WHERE rowid = ?", (row_id,)).fetchone():
                rows.append(row)
                last_found = row_id
    return rows, False
