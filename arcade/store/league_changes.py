"""Correcting and ending leagues.

None of these deletes a game. A match that leaves its league becomes a friendly, so one that is in play simply goes on.
"""

from collections.abc import Sequence
from uuid import uuid4

from arcade.errors import BadInputError
from arcade.store.database import Database
from arcade.store.leagues import MEMBERS
from arcade.store.store_file import Connection

_DROPPED_OUT = "dropped out"  # the verdict of a match with no games, which its first player gives up
_HAS_PLAYER = "league = :league AND :player IN (first_id, second_id)"


def close_league(database: Database, league: str) -> None:
    """Makes the table final: nobody joins it, and no more matches count."""

    def close(db: Connection) -> None:
        values = {"league": league}
        db.execute(f"INSERT OR IGNORE INTO league_players SELECT :league, id, 0 FROM ({MEMBERS})", values)
        db.execute("UPDATE leagues SET is_closed = 1, is_for_everyone = 0 WHERE name = :league", values)
        db.execute("UPDATE matches SET league = NULL WHERE league = :league AND verdict IS NULL", values)

    database.write(close)


def delete_league(database: Database, league: str) -> None:
    """Deletes a league, and frees its name."""

    def delete(db: Connection) -> None:
        db.execute("DELETE FROM matches WHERE league = ? AND verdict = ?", (league, _DROPPED_OUT))
        db.execute("UPDATE matches SET league = NULL WHERE league = ?", (league,))
        db.execute("DELETE FROM league_players WHERE league = ?", (league,))
        db.execute("DELETE FROM leagues WHERE name = ?", (league,))

    database.write(delete)


def void_matches(database: Database, keys: Sequence[str]) -> None:
    """Takes matches out of their league, and strikes out the verdict of any that has one."""
    change = "UPDATE matches SET league = NULL, verdict = iif(verdict IS NULL, NULL, 'void') WHERE key = ?"
    database.write(lambda db: db.executemany(change, [(key,) for key in keys]))


def add_player(database: Database, league: str, identity: str) -> None:
    """Enters a player. One who had dropped out has the matches that they gave up still to play."""

    def add(db: Connection) -> None:
        values = {"league": league, "player": _id_of(db, identity), "verdict": _DROPPED_OUT}
        db.execute("INSERT OR REPLACE INTO league_players VALUES (:league, :player, 0)", values)
        db.execute("DELETE FROM matches WHERE league = :league AND first_id = :player AND verdict = :verdict", values)
        dropped = db.execute("SELECT player_id FROM league_players WHERE league = ? AND is_dropped", (league,))
        for (player,) in dropped.fetchall():
            _give_walkovers(db, league, player)

    database.write(add)


def drop_player(database: Database, league: str, identity: str) -> int:
    """Takes a player off the table, and returns how many others win by walkover."""
    return database.write(lambda db: _drop(db, league, _id_of(db, identity)))


def drop_from_open_leagues(db: Connection, identity: str) -> None:
    """Settles the fixtures of a player who is about to be removed."""
    for (league,) in db.execute("SELECT name FROM leagues WHERE NOT is_closed").fetchall():
        _drop(db, league, _id_of(db, identity))


def _id_of(db: Connection, identity: str) -> int:
    row = db.execute("SELECT id FROM players WHERE fingerprint = ?", (identity,)).fetchone()
    if row is None:
        raise BadInputError("that player has just been removed")
    return int(row[0])


def _drop(db: Connection, league: str, player: int) -> int:
    values = {"league": league, "player": player}
    db.execute("INSERT OR REPLACE INTO league_players VALUES (:league, :player, 1)", values)
    walkovers = _give_walkovers(db, league, player)
    db.execute(f"UPDATE matches SET league = NULL WHERE {_HAS_PLAYER} AND verdict IS NULL", values)
    return walkovers


def _give_walkovers(db: Connection, league: str, player: int) -> int:
    """Some have had the chance of points from a player who has begun, so the rest get theirs. Returns how many do."""
    values = {"league": league, "player": player, "verdict": _DROPPED_OUT}
    begun = f"SELECT 1 FROM matches WHERE {_HAS_PLAYER} AND (verdict IS NOT :verdict OR first_id = :player)"
    if not db.execute(begun, values).fetchone():
        return 0
    met = f"SELECT 1 FROM matches WHERE {_HAS_PLAYER} AND member.id IN (first_id, second_id) AND verdict IS NOT NULL"
    waiting = db.execute(f"SELECT id, name FROM ({MEMBERS}) AS member WHERE NOT EXISTS ({met})", values).fetchall()
    db.executemany(
        "INSERT INTO matches (key, first_id, second_id, first_name, second_name, mode, league,"
        " first_points, second_points, verdict, forfeiter)"
        " SELECT :key, id, :winner, name, :winner_name, '', :league, 0, 0, :verdict, 0 FROM players WHERE id = :player",
        [{**values, "key": uuid4().hex, "winner": winner, "winner_name": name} for winner, name in waiting],
    )
    return len(waiting)
