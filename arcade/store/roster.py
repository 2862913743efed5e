"""A server's players. Each is known by the fingerprint of a public key."""

import sqlite3
import unicodedata
from typing import NamedTuple

from arcade.errors import BadInputError
from arcade.store.database import Database
from arcade.store.store_file import Connection
from arcade.text import quoted

LONGEST_NAME = 16
_RESERVED = ("guest", "you", "computer")
_PUNCTUATION = " -_.'"


class Enrolment(NamedTuple):
    id: int
    name: str
    fingerprint: str
    banned: bool
    settings: str  # the text of a config.toml
    playing: int | None  # the game to go back to after a dropped connection


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()


def checked_name(text: str) -> str:
    name = unicodedata.normalize("NFKC", " ".join(text.split()))
    if not 1 <= len(name) <= LONGEST_NAME:
        raise BadInputError(f"a name needs 1 to {LONGEST_NAME} characters")
    if not (name[0].isalnum() and all(c.isalnum() or c in _PUNCTUATION for c in name)):
        raise BadInputError("a name starts with a letter or digit, and may also have spaces and - _ . '")
    if _folded(name).rstrip(" 0123456789") in _RESERVED:
        raise BadInputError(f"the name {quoted(name)} is reserved")
    return name


class Roster:
    def __init__(self, database: Database) -> None:
        self._database = database

    def _select(self, clause: str = "", *values: object) -> list[Enrolment]:
        query = f"SELECT {', '.join(Enrolment._fields)} FROM players WHERE fingerprint IS NOT NULL {clause}"
        return self._database.read(lambda db: [Enrolment(*row) for row in db.execute(query, values)])

    def everyone(self) -> list[Enrolment]:
        return self._select("ORDER BY folded_name")

    def with_key(self, fingerprint: str) -> Enrolment | None:
        return next(iter(self._select("AND fingerprint = ?", fingerprint)), None)

    def named(self, name: str) -> Enrolment:
        found = self._select("AND folded_name = ?", _folded(name)) if name.isprintable() else []
        if not found:
            raise BadInputError(f"there is no player called {quoted(name)}")
        return found[0]

    def changes(self) -> tuple[int, int]:
        """Something that changes whenever another process writes to the store, or it is opened afresh."""
        version = self._database.read(lambda db: db.execute("PRAGMA data_version").fetchone()[0])
        return self._database.openings, version

    def enrol(self, name: str, fingerprint: str) -> Enrolment:
        """If the key has a name already, from another window, that name stands."""
        name = checked_name(name)
        self._change(
            "INSERT INTO players (name, folded_name, fingerprint) SELECT :name, :folded, :key"
            " WHERE NOT EXISTS (SELECT 1 FROM players WHERE fingerprint = :key)",
            f"the name {quoted(name)} is taken",
            name=name,
            folded=_folded(name),
            key=fingerprint,
        )
        return self._select("AND fingerprint = ?", fingerprint)[0]

    def rename(self, player: int, name: str) -> None:
        name = checked_name(name)
        change = "UPDATE players SET name = :name, folded_name = :folded WHERE id = :id"
        self._change(change, f"the name {quoted(name)} is taken", name=name, folded=_folded(name), id=player)

    def rekey(self, player: int, fingerprint: str) -> None:
        change = "UPDATE players SET fingerprint = :key WHERE id = :id"
        self._change(change, "that key belongs to another player; remove that one first", key=fingerprint, id=player)

    def set_banned(self, player: int, banned: bool) -> None:
        self._change("UPDATE players SET banned = :banned WHERE id = :id", banned=banned, id=player)

    def set_settings(self, fingerprint: str, text: str) -> None:
        self._change("UPDATE players SET settings = :text WHERE fingerprint = :key", text=text, key=fingerprint)

    def set_playing(self, fingerprint: str, game_id: int | None) -> None:
        self._change("UPDATE players SET playing = :game WHERE fingerprint = :key", game=game_id, key=fingerprint)

    def remove(self, player: int) -> None:
        """Their games and scores go with them."""
        self._change("DELETE FROM players WHERE id = :id", id=player)

    def _change(self, statement: str, clash: str = "", **values: object) -> None:
        def change(db: Connection) -> None:
            try:
                db.execute(statement, values)
            except sqlite3.IntegrityError:
                raise BadInputError(clash) from None

        self._database.write(change)
