"""What each mode remembers of a player between games: its own state, stars, the daily streak, and mistakes."""

import json
import time
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import groupby
from typing import Any, NamedTuple

from arcade.store.days import is_in_time, local_date
from arcade.store.library import Library
from arcade.store.store_file import Connection

DAILY_STAGES = "mode LIKE 'daily %'"
_GAMES_IF_NOT_NOTED = 3  # what every day had, before days were noted
CHORES = "chores"  # the mode under which each finished kind of chore is a key
_MISTAKES_AT_ONCE = 20


def read_state(db: Connection, owner: int, mode: str, key: str) -> Any:
    """Returns what was stored for a player under that mode and key, or None."""
    query = "SELECT state FROM mode_states WHERE player_id = ? AND mode = ? AND key = ?"
    row = db.execute(query, (owner, mode, key)).fetchone()
    return json.loads(row[0]) if row else None


def write_state(db: Connection, owner: int, mode: str, key: str, state: object) -> None:
    """Stores anything that JSON can hold, in place of what was there."""
    db.execute("INSERT OR REPLACE INTO mode_states VALUES (?, ?, ?, ?)", (owner, mode, key, json.dumps(state)))


def keys_of(library: Library, mode: str) -> list[str]:
    """Returns the keys under which something is stored for the player, in that mode."""
    query = "SELECT key FROM mode_states WHERE player_id = ? AND mode = ?"
    return library.read(lambda db: [key for (key,) in db.execute(query, (library.owner(db), mode))], guests_get=[])


def stars_of(library: Library) -> dict[str, int]:
    """Returns the stars that have been earned, as bits, by the stage's key."""
    query = "SELECT stage, earned FROM stars WHERE player_id = ?"
    return library.read(lambda db: dict(db.execute(query, (library.owner(db),))), guests_get={})


def add_stars(db: Connection, player: int, game_id: int, stage: str, earned: int) -> None:
    """Adds what one of the player's games has earned. A star is never lost."""
    db.execute(
        "INSERT INTO stars SELECT player_id, ?, ? FROM games WHERE id = ? AND player_id = ?"
        " ON CONFLICT (player_id, stage) DO UPDATE SET earned = earned | excluded.earned",
        (stage, earned, game_id, player),
    )


def note_days_games(db: Connection, player: int, day: str, games: list[str]) -> None:
    """Notes which games a day's daily has, so that a game that joins the arcade later takes no streak away."""
    if read_state(db, player, "daily", day) is None:
        write_state(db, player, "daily", day, games)


def _finished_days(db: Connection, player: int, last_day: str) -> Iterator[tuple[str, float]]:
    """Yields, latest first, each day on which every stage was finished in time, and the moment when that was done."""
    stages = (
        "SELECT daily, state, min(played_at) FROM games"
        " LEFT JOIN (SELECT key, state FROM mode_states WHERE player_id = ?1 AND mode = 'daily') ON key = daily"
        f" WHERE player_id = ?1 AND daily <= ?2 AND {DAILY_STAGES} AND outcome IS NOT NULL"
        " GROUP BY daily, mode ORDER BY daily DESC"
    )
    for (day, games), rows in groupby(db.execute(stages, (player, last_day)), key=lambda row: row[:2]):
        endings = [ended for _, _, ended in rows if is_in_time(day, ended)]
        if len(endings) >= (len(json.loads(games)) if games else _GAMES_IF_NOT_NOTED):
            yield day, max(endings)


def daily_streak(library: Library, last_day: str) -> int:
    """Returns the number of days in a row, up to that one or the one before, on which the daily was finished.

    UTC's midnight falls in some people's afternoon, so one missed day is forgiven if their own calendar has no gap.
    """

    def count(db: Connection) -> int:
        streak, later_day, later_moment = 0, last_day, time.time()
        for day, moment in _finished_days(db, library.owner(db), last_day):
            gap = (date.fromisoformat(later_day) - date.fromisoformat(day)).days
            local_gap = (local_date(later_day, later_moment) - local_date(day, moment)).days
            if gap > 2 or (gap == 2 and local_gap > 1):
                break
            streak, later_day, later_moment = streak + 1, day, moment
        return streak

    return library.read(count, guests_get=0)


class Mistake(NamedTuple):
    """One choice in a stored game."""

    id: int
    game_id: int
    choice: int


def add_mistakes(db: Connection, player: int, game_id: int, weights: Iterable[tuple[int, float]]) -> None:
    """Keeps some of a game's choices, each with how much it cost. A game's are only ever added once."""
    mark = "UPDATE games SET studied = 1 WHERE id = ? AND player_id = ? AND NOT studied"
    if db.execute(mark, (game_id, player)).rowcount:
        insert = "INSERT INTO mistakes (player_id, game_id, choice, weight) VALUES (?, ?, ?, ?)"
        db.executemany(insert, [(player, game_id, choice, weight) for choice, weight in weights])


def mistakes_due(library: Library, today: str) -> list[Mistake]:
    """Returns the costliest mistakes that have not been put right today, nor on two days."""
    query = (
        "SELECT id, game_id, choice FROM mistakes WHERE player_id = ? AND days_right < 2 AND last_right != ?"
        f" ORDER BY weight DESC LIMIT {_MISTAKES_AT_ONCE}"
    )
    return library.read(lambda db: [Mistake(*row) for row in db.execute(query, (library.owner(db), today))], [])


def count_right(db: Connection, player: int, mistake_id: int, today: str) -> None:
    """Notes that a mistake was put right. Twice in a day counts once."""
    change = "UPDATE mistakes SET days_right = days_right + 1, last_right = ?1 WHERE last_right != ?1"
    db.execute(f"{change} AND id = ?2 AND player_id = ?3", (today, mistake_id, player))
