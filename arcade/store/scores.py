"""The score tables."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from arcade.rules.protocol import AnyRules
from arcade.store.database import Connection
from arcade.store.schema import LOCAL_PLAYER
from arcade.store.standings import TABLE_SIZE


class Measure(Enum):
    SCORE = auto()
    DAILY = auto()
    WINS = auto()
    STREAK = auto()
    SKILL = auto()
    TALLY = auto()


class Row(NamedTuple):
    player: str  # in a tally, the outcome
    score: float
    id: int | None
    player_id: int | None
    games: int | None = None  # how many a skill figure rests on


class ScoreTable(NamedTuple):
    name: str
    game: AnyRules
    measure: Measure
    rows: list[Row]


_GAMES = "SELECT name, score, games.id, player_id FROM games JOIN players ON players.id = player_id"
_STANDINGS = "player_id, skill_games FROM standings JOIN players ON players.id = player_id WHERE mode = :mode"
_QUERIES = {
    Measure.SCORE: f"{_GAMES} WHERE ranked AND score IS NOT NULL AND mode = :mode ORDER BY score, games.id",
    # The local player's daily voyage has another seed than the server's, so accounts do not see it.
    Measure.DAILY: f"{_GAMES} WHERE ranked AND score IS NOT NULL AND daily = :date AND +mode = :mode"
    " AND (:local OR player_id != :local_player) ORDER BY score, games.id",
    Measure.WINS: f"SELECT name, wins, last_win, {_STANDINGS} AND wins ORDER BY wins DESC, last_win",
    Measure.STREAK: f"SELECT name, best_streak, best_streak_end, {_STANDINGS} AND wins ORDER BY 2 DESC, 3",
    Measure.SKILL: f"SELECT name, skill, last_graded, {_STANDINGS} AND skill_games ORDER BY 2, skill_games DESC, 3",
    Measure.TALLY: "SELECT outcome, sum(games), NULL, NULL FROM tallies WHERE mode = :mode"
    " GROUP BY outcome ORDER BY 2 DESC, 1",
}


def _measures(game: AnyRules) -> tuple[Measure, ...]:
    if not game.humans():
        return (Measure.TALLY,)
    if game.ranked_by_score:
        return Measure.SCORE, Measure.DAILY, Measure.SKILL
    return Measure.WINS, Measure.STREAK, Measure.SKILL


def _name(mode: str, measure: Measure, date: str) -> str:
    if measure is Measure.DAILY:
        return f"daily {date}"
    return mode if measure is Measure.SCORE else f"{mode} {measure.name.lower()}"


def score_tables(db: Connection, modes: list[AnyRules], date: str, viewer: int | None) -> list[ScoreTable]:
    """The tables of these ways to play that have anything in them."""
    return [table for game in modes for table in _tables(db, game, date, viewer) if table.rows]


def _tables(db: Connection, game: AnyRules, date: str, viewer: int | None) -> Iterator[ScoreTable]:
    values = {
        "mode": game.mode(),
        "date": date,
        "local": viewer == LOCAL_PLAYER,
        "local_player": LOCAL_PLAYER,
    }
    for measure in _measures(game):
        rows = [Row(*row) for row in db.execute(f"{_QUERIES[measure]} LIMIT {TABLE_SIZE}", values)]
        yield ScoreTable(_name(game.mode(), measure, date), game, measure, rows)
