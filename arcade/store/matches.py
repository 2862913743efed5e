"""Matches between two people, as rows. Each one's games are in both histories, marked with the match's key."""

from collections.abc import Sequence
from typing import NamedTuple

from arcade.store.database import Database
from arcade.store.library import FORFEITED, GUEST, WALKOVER, Library
from arcade.store.store_file import Connection

_FORFEITER = "(SELECT CASE forfeiter WHEN 0 THEN first_id ELSE second_id END FROM matches WHERE key = :key)"

# The host may have closed or deleted a league, or dropped one of the two, since the challenge was made.
_LEAGUE_IF_OPEN = (
    "(SELECT name FROM leagues WHERE name = ? AND NOT is_closed AND NOT EXISTS"
    " (SELECT 1 FROM league_players WHERE league = name AND is_dropped AND player_id IN (?, ?)))"
)


class MatchRow(NamedTuple):
    """A match as it stands. Each pair has first the player who took the first seat in the first game."""

    key: str
    identities: Sequence[str | None]  # None for a guest, or for a player who has been removed
    names: Sequence[str]
    mode: str
    stage: str | None  # the text of its file
    league: str | None
    points: Sequence[float] = (0, 0)
    verdict: str | None = None  # how it ended, once it has
    forfeiter: int | None = None  # which of the two


class Contestant(NamedTuple):
    """One of a match's players, as the store has them now."""

    identity: str
    name: str
    is_banned: bool


def contestants(database: Database, libraries: Sequence[Library]) -> list[Contestant | None]:
    """Returns the owner of each library, or None for one who has been removed."""

    def find(db: Connection, library: Library) -> Contestant | None:
        row = db.execute("SELECT fingerprint, name, banned FROM players WHERE id = ?", (library.owner(db),)).fetchone()
        return Contestant(*row) if row else None

    return database.read(lambda db: [find(db, library) for library in libraries])


def keep_match(database: Database, row: MatchRow) -> None:
    """Stores a match, now or as soon as that works. A verdict is final. A forfeit closes any game that it cut short."""

    def put(db: Connection) -> None:
        ids = [Library(database, identity or GUEST).owner(db) or None for identity in row.identities]
        db.execute(
            "INSERT INTO matches (key, first_id, second_id, first_name, second_name, mode, stage, first_points,"
            f" second_points, verdict, forfeiter, league) VALUES ({', '.join('?' * 11)}, {_LEAGUE_IF_OPEN})"
            " ON CONFLICT (key) DO UPDATE SET first_points = excluded.first_points,"
            " second_points = excluded.second_points, verdict = excluded.verdict, forfeiter = excluded.forfeiter,"
            " league = iif(excluded.league IS NULL, NULL, league) WHERE verdict IS NULL",  # it can only leave a league
            (row.key, *ids, *row.names, row.mode, row.stage, *row.points, row.verdict, row.forfeiter, row.league, *ids),
        )
        if row.forfeiter is not None:
            db.execute(
                f"UPDATE games SET outcome = CASE WHEN player_id = {_FORFEITER} THEN :lost ELSE :won END, studied = 1"
                " WHERE match_key = :key AND outcome IS NULL",
                {"key": row.key, "lost": FORFEITED, "won": WALKOVER},
            )

    database.keep((row.key, row.verdict), lambda: database.write(put))


def select_matches(db: Connection, clause: str, *values: object) -> list[MatchRow]:
    """Returns the matches that meet a condition, oldest first, with the players' names as they are now."""
    query = (
        "SELECT key, one.fingerprint, two.fingerprint, ifnull(one.name, first_name), ifnull(two.name, second_name),"
        " mode, stage, league, first_points, second_points, verdict, forfeiter FROM matches"
        " LEFT JOIN players AS one ON one.id = first_id LEFT JOIN players AS two ON two.id = second_id"
        f" WHERE {clause} ORDER BY matches.id"
    )
    return [
        MatchRow(row[0], row[1:3], row[3:5], row[5], row[6], row[7], row[8:10], row[10], row[11])
        for row in db.execute(query, values)
    ]


def unfinished_matches(database: Database) -> list[MatchRow]:
    """Returns the matches that a server left unfinished when it stopped."""
    return database.read(lambda db: select_matches(db, "verdict IS NULL"))


def league_matches_between(database: Database, league: str, one: str, other: str) -> list[MatchRow]:
    """Returns two players' matches in a league, finished or not."""
    clause = "league = ?1 AND one.fingerprint IN (?2, ?3) AND two.fingerprint IN (?2, ?3)"
    return database.read(lambda db: select_matches(db, clause, league, one, other))


def ungraded_games(database: Database, match_key: str | None) -> list[tuple[str, int]]:
    """Returns the player and the id of each finished game that has no review, in one league match or in all."""
    which = "AND key = :key" if match_key else ""
    query = (
        "SELECT fingerprint, games.id FROM matches JOIN games ON match_key = key JOIN players ON players.id = player_id"
        f" WHERE league IS NOT NULL {which} AND outcome NOT IN (:lost, :won) AND choices AND loss IS NULL"
    )
    values = {"key": match_key, "lost": FORFEITED, "won": WALKOVER}
    return database.read(lambda db: db.execute(query, values).fetchall())
