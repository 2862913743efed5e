"""A server's players, their results, and the keys that are kept out. A player is known by a key's fingerprint."""

import sqlite3
from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

from arcade.errors import BadInputError
from arcade.store.database import Database
from arcade.store.league_changes import drop_from_open_leagues
from arcade.store.library import ENTRY_COLUMNS, Entry
from arcade.store.names import appearances, checked_name, chosen_name, folded, name_in_comment, person_called
from arcade.store.store_file import Connection
from arcade.text import quoted

LONGEST_COMMENT = 256  # of a listed key
_GAMES_AT_ONCE = 500  # rows in one transaction, so that memory is flat and a server is never held up

BETWEEN_GAMES = 0  # in place of a game's id, for a player who is at a mode's pause


class NameTakenError(BadInputError):
    """Somebody else has that name, or one that looks the same."""


class Enrolment(NamedTuple):
    """One player's row."""

    id: int
    name: str
    fingerprint: str
    banned: bool
    settings: str  # the text of a config.toml
    playing: int | None  # the game to go back to after a dropped connection
    full_name: str | None  # as on the host's list, if that would not do as a name


class ListedKey(NamedTuple):
    """A key in a private server's file."""

    fingerprint: str
    comment: str
    has_joined: bool


class Roster:
    """Reads and changes the players. Every method raises StoreError if the store cannot do it just now."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def _select(self, clause: str = "", *values: object) -> list[Enrolment]:
        query = f"SELECT {', '.join(Enrolment._fields)} FROM players WHERE fingerprint IS NOT NULL {clause}"
        return self._database.read(lambda db: [Enrolment(*row) for row in db.execute(query, values)])

    def everyone(self) -> list[Enrolment]:
        """Returns all the players, in order of name."""
        return self._select("ORDER BY folded_name")

    def with_key(self, fingerprint: str) -> Enrolment | None:
        """Returns the player who has that key, if any."""
        return next(iter(self._select("AND fingerprint = ?", fingerprint)), None)

    def named(self, name: str) -> Enrolment:
        """Returns the player with that name or full name, in any case. Raises BadInputError if there is none."""
        found = self._select("AND folded_name = ?", folded(name)) if name.isprintable() else []
        if not found:
            listed = self._select("AND full_name IS NOT NULL")
            found = [player for player in listed if person_called(player.full_name or "") == person_called(name)]
        if not found:
            raise BadInputError(f"there is no player called {quoted(name)}")
        return found[0]

    def banned_keys(self) -> set[str]:
        """Returns the fingerprints that are kept out, with a player or without."""
        query = "SELECT fingerprint FROM bans UNION SELECT fingerprint FROM players WHERE banned"
        return self._database.read(lambda db: {fingerprint for (fingerprint,) in db.execute(query)})

    def replaced_keys(self) -> dict[str, str]:
        """Returns the keys that `rekey` has revoked, each with the one that its player has now."""
        return self._database.read(_replacements)

    def game_counts(self) -> dict[str, int]:
        """Returns how many games are stored for each player who has any, by fingerprint."""
        query = "SELECT fingerprint, count(*) FROM players JOIN games ON player_id = players.id GROUP BY players.id"
        return self._database.read(lambda db: dict(db.execute(query).fetchall()))

    def listed_keys(self) -> list[ListedKey]:
        """Returns the keys that the server last loaded. A public server has none."""
        query = (
            f"SELECT fingerprint, substr(comment, 1, {LONGEST_COMMENT}), has_joined FROM listed_keys"
            " WHERE is_listed ORDER BY comment, fingerprint"
        )
        return self._database.read(lambda db: [ListedKey(*row) for row in db.execute(query)])

    def list_keys(self, comments: Mapping[str, str]) -> None:
        """Notes a private server's keys, with their comments, now or as soon as that works."""

        def replace_all(db: Connection) -> None:
            replaced = _replacements(db)
            inherited = {replaced[key]: comment for key, comment in comments.items() if key in replaced}
            own = {key: comment for key, comment in comments.items() if key not in replaced}
            db.execute("UPDATE listed_keys SET is_listed = 0 WHERE is_listed")
            db.executemany(
                "INSERT INTO listed_keys VALUES (?1, ?2, 1, ?1 IN (SELECT ifnull(fingerprint, '') FROM players))"
                " ON CONFLICT (fingerprint) DO UPDATE SET comment = ?2, is_listed = 1",
                (inherited | own).items(),
            )

        self._database.keep("listed keys", lambda: self._database.write(replace_all))

    def note_arrival(self, fingerprint: str) -> None:
        """Notes that a listed key has joined."""
        self._change("UPDATE listed_keys SET has_joined = 1 WHERE fingerprint = ? AND NOT has_joined", fingerprint)

    def changes(self) -> tuple[int, int]:
        """Returns a value that changes whenever another process writes to the store, or it is opened afresh."""
        version = self._database.read(lambda db: db.execute("PRAGMA data_version").fetchone()[0])
        return self._database.openings, version

    def enrol(self, name: str, fingerprint: str) -> Enrolment:
        """Gives a new key its name. If it has one already, from another window, that one stands."""
        name = chosen_name(name)

        def insert(db: Connection) -> None:
            if not db.execute("SELECT 1 FROM players WHERE fingerprint = ?", (fingerprint,)).fetchone():
                refuse_if_taken(db, name, fingerprint)
                _refuse_if_kept_for_another(db, name, fingerprint)
                add_player(db, name, fingerprint)

        self._database.write(insert)
        return self._select("AND fingerprint = ?", fingerprint)[0]

    def rename(self, fingerprint: str, name: str) -> None:
        """Gives a key the name that the host says. Raises BadInputError for one that is taken or not allowed."""
        name = checked_name(name)

        def update(db: Connection) -> None:
            refuse_if_taken(db, name, fingerprint)
            old_name = "(SELECT name FROM players WHERE fingerprint = ?)"
            db.execute(
                f"UPDATE games SET opponent = ? WHERE match_key NOT NULL AND opponent = {old_name}", (name, fingerprint)
            )
            change = "UPDATE players SET name = ?, folded_name = ? WHERE fingerprint = ?"
            if not db.execute(change, (name, folded(name), fingerprint)).rowcount:
                add_player(db, name, fingerprint)

        self._database.write(update)

    def rekey(self, fingerprint: str, new_fingerprint: str) -> None:
        """Moves a player to a key that is free, or raises BadInputError. The old key and any code are revoked."""
        keys = {"old": fingerprint, "new": new_fingerprint}

        def update(db: Connection) -> None:
            if new_fingerprint == fingerprint:
                return
            if db.execute("SELECT 1 FROM bans WHERE fingerprint = :new", keys).fetchone():
                raise BadInputError("that key is banned; unban it first")
            if _replacements(db).get(new_fingerprint, fingerprint) != fingerprint:
                raise BadInputError("that key was another player's, and has been replaced; unban it first")
            try:
                db.execute("UPDATE players SET fingerprint = :new WHERE fingerprint = :old", keys)
            except sqlite3.IntegrityError:
                raise BadInputError("that key belongs to another player; remove that one first") from None
            player = "(SELECT id FROM players WHERE fingerprint = :new)"
            db.execute(f"DELETE FROM invitations WHERE player_id = {player}", keys)
            db.execute("DELETE FROM replaced_keys WHERE old_fingerprint = :new", keys)
            db.execute("UPDATE replaced_keys SET new_fingerprint = :new WHERE new_fingerprint = :old", keys)
            db.execute("INSERT OR REPLACE INTO replaced_keys VALUES (:old, :new)", keys)
            db.execute(
                "INSERT INTO listed_keys SELECT :new, comment, is_listed, has_joined FROM listed_keys"
                " WHERE fingerprint = :old"
                " ON CONFLICT (fingerprint) DO UPDATE SET is_listed = max(is_listed, excluded.is_listed)",
                keys,
            )
            db.execute("UPDATE listed_keys SET is_listed = 0 WHERE fingerprint = :old", keys)

        self._database.write(update)

    def set_banned(self, fingerprint: str, banned: bool) -> None:
        """Keeps a key out, or lets it in again even if it was replaced. It need not have a player."""

        def update(db: Connection) -> None:
            db.execute("DELETE FROM bans WHERE fingerprint = ?", (fingerprint,))
            changed = db.execute("UPDATE players SET banned = ? WHERE fingerprint = ?", (banned, fingerprint)).rowcount
            if banned and not changed:
                db.execute("INSERT INTO bans VALUES (?)", (fingerprint,))
            if not banned:
                db.execute("DELETE FROM replaced_keys WHERE old_fingerprint = ?", (fingerprint,))

        self._database.write(update)

    def set_settings(self, fingerprint: str, text: str) -> None:
        """Replaces a player's settings."""
        self._change("UPDATE players SET settings = ? WHERE fingerprint = ?", text, fingerprint)

    def set_playing(self, fingerprint: str, game_id: int | None) -> None:
        """Notes which game a player is in."""
        self._change("UPDATE players SET playing = ? WHERE fingerprint = ?", game_id, fingerprint)

    def remove(self, fingerprint: str) -> None:
        """Deletes a player, with their games and scores, and drops them from open leagues. A ban stays."""

        def delete(db: Connection) -> None:
            keep_ban = "INSERT OR IGNORE INTO bans SELECT fingerprint FROM players WHERE fingerprint = ? AND banned"
            db.execute(keep_ban, (fingerprint,))
            drop_from_open_leagues(db, fingerprint)
            db.execute("DELETE FROM players WHERE fingerprint = ?", (fingerprint,))

        self._database.write(delete)

    def _change(self, statement: str, *values: object) -> None:
        self._database.write(lambda db: db.execute(statement, values))


def _replacements(db: Connection) -> dict[str, str]:
    return dict(db.execute("SELECT old_fingerprint, new_fingerprint FROM replaced_keys").fetchall())


def add_player(db: Connection, name: str, fingerprint: str) -> None:
    """Stores a new player, whose name has been checked."""
    change = "INSERT INTO players (name, folded_name, fingerprint) VALUES (?, ?, ?)"
    db.execute(change, (name, folded(name), fingerprint))


def refuse_if_taken(db: Connection, name: str, fingerprint: str) -> None:
    """Raises NameTakenError if another player has that name, or one that looks the same."""
    query = "SELECT name, folded_name FROM players WHERE fingerprint IS NOT ?"
    folded_name, looks = folded(name), appearances(name)
    for other, folded_other in db.execute(query, (fingerprint,)).fetchall():
        if folded_other == folded_name:
            raise NameTakenError(f"the name {quoted(name)} is taken")
        if appearances(other) & looks:
            raise NameTakenError(f"the name {quoted(name)} looks the same as one that is taken")


def _refuse_if_kept_for_another(db: Connection, name: str, fingerprint: str) -> None:
    """Raises NameTakenError for the name in another listed key's comment, which is for that key alone."""
    listed = db.execute("SELECT fingerprint, comment FROM listed_keys WHERE is_listed").fetchall()
    looks = appearances(name)
    owners = [key for key, comment in listed if appearances(name_in_comment(comment)) & looks]
    if owners and fingerprint not in owners:
        raise NameTakenError(f"the name {quoted(name)} is kept for another key on the host's list")


class PlayersGame(NamedTuple):
    """A line of somebody's history, with who they are and any match that it is part of."""

    entry: Entry
    identity: str | None  # None for whoever plays at the server's own terminal
    player: str
    comment: str | None  # their full name, or else their key's comment
    match_id: int | None
    match_verdict: str | None


def every_game(database: Database, identity: str | None, since: float) -> Iterator[PlayersGame]:
    """Yields everybody's games from that time on, or one player's, oldest first."""
    query = (
        f"SELECT {ENTRY_COLUMNS}, fingerprint, name, ifnull(full_name, nullif(comment, '')), match_id, verdict"
        " FROM games CROSS JOIN players ON players.id = player_id LEFT JOIN listed_keys USING (fingerprint)"
        " LEFT JOIN (SELECT id AS match_id, key, verdict FROM matches) ON key = match_key"
        f" WHERE games.id > ?1 AND played_at >= ?2 AND (?3 IS NULL OR fingerprint = ?3)"
        f" ORDER BY games.id LIMIT {_GAMES_AT_ONCE}"
    )

    def batch_after(last_id: int, db: Connection) -> list[PlayersGame]:
        split = len(Entry._fields)
        return [PlayersGame(Entry(*row[:split]), *row[split:]) for row in db.execute(query, (last_id, since, identity))]

    last_id = 0
    while batch := database.read(partial(batch_after, last_id)):
        yield from batch
        last_id = batch[-1].entry.id
