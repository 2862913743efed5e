"""The score tables, and the running totals for each player and mode that they are made from."""

from enum import Enum, auto
from typing import NamedTuple

from arcade.rules.protocol import Scoring
from arcade.store.library import Library
from arcade.store.mode_states import DAILY_STAGES
from arcade.store.schema import LOCAL_PLAYER
from arcade.store.store_file import Connection

TABLE_SIZE = 10
SKILL_GAMES = 10

_MINE = "WHERE player_id = :player AND mode = :mode"
# A game ends a streak unless it is won, or was left before its first choice. Only those that began ranked count.
_BREAKS = "(ranked OR hinted) AND (outcome != :seat OR outcome IS NULL AND choices)"
FEWEST_FOR_SKILL = 5  # a mean over fewer games than this ranks below all the others


class Placing(NamedTuple):
    """Where a finished game puts its player."""

    new_best: bool  # the player's best score, or longest streak, so far
    rank: int | None = None  # in the score table
    streak: int = 0


def is_shared(db: Connection) -> bool:
    """Returns whether this is a server's store, whose score tables have one row for each player."""
    return db.execute("SELECT 1 FROM players WHERE fingerprint IS NOT NULL LIMIT 1").fetchone() is not None


class Standing:
    """One player's totals in one mode, within a transaction."""

    def __init__(self, db: Connection, player: int, mode: str) -> None:
        self._db = db
        self._mine = {"player": player, "mode": mode}

    def _change(self, statement: str, **values: object) -> bool:
        self._db.execute("INSERT OR IGNORE INTO standings (player_id, mode) VALUES (:player, :mode)", self._mine)
        return self._db.execute(statement, self._mine | values).rowcount == 1

    def _count(self, query: str, **values: object) -> int:
        return int(self._db.execute(query, self._mine | values).fetchone()[0] or 0)

    def count_watched(self, outcome: str) -> None:
        """Adds a game without choices to the tally."""
        self._db.execute(
            "INSERT INTO tallies VALUES (:player, :mode, :outcome, 1)"
            " ON CONFLICT (player_id, mode, outcome) DO UPDATE SET games = games + 1",
            self._mine | {"outcome": outcome},
        )

    def count_win(self, game_id: int, seat: str) -> Placing:
        """Adds a win. Its streak is the run of wins around it, in the order in which the games began."""
        breaks = f"SELECT (SELECT id FROM games {_MINE} AND {_BREAKS} AND {{}} LIMIT 1)"
        before = self._count(breaks.format("id < :id ORDER BY id DESC"), id=game_id, seat=seat)
        after = self._count(breaks.format("id > :id ORDER BY id"), id=game_id, seat=seat) or float("inf")
        run = f"SELECT count(*) FROM games {_MINE} AND ranked AND outcome = :seat AND id > :before AND id < :after"
        streak = self._count(run, seat=seat, before=before, after=after)
        self._change(f"UPDATE standings SET wins = wins + 1, last_win = :id {_MINE}", id=game_id)
        longer = f"UPDATE standings SET best_streak = :streak, best_streak_end = :id {_MINE} AND :streak > best_streak"
        return Placing(self._change(longer, streak=streak, id=game_id), streak=streak)

    def count_score(self, score: float, lower_is_better: bool) -> Placing:
        """Adds a score."""
        beats = "<" if lower_is_better else ">"
        better = (
            f"UPDATE standings SET best_score = :score {_MINE} AND (best_score IS NULL OR :score {beats} best_score)"
        )
        new_best = self._change(better, score=score)
        if not is_shared(self._db):
            rivals = f"games WHERE ranked AND mode = :mode AND score {beats}= :score"
        elif new_best:
            rivals = f"standings WHERE mode = :mode AND best_score {beats}= :score"
        else:
            return Placing(new_best)
        rank = self._count(f"SELECT count(*) FROM (SELECT 1 FROM {rivals} LIMIT {TABLE_SIZE + 1})", score=score)
        return Placing(new_best, rank if rank <= TABLE_SIZE else None)

    def count_best(self, count: int) -> None:
        """Notes a count, such as a level that has been beaten, if it is the player's highest."""
        self._change(f"UPDATE standings SET best_score = max(ifnull(best_score, 0), :count) {_MINE}", count=count)

    def set_climbed(self, mountains: int, loss: float) -> None:
        """Notes how far the player's try at a weekly climb has got, and what it has lost to mistakes."""
        change = f"UPDATE standings SET skill_games = :mountains, skill = :loss {_MINE}"
        self._change(change, mountains=mountains, loss=loss)

    def withdraw(self) -> None:
        """Takes the player out of this mode's tables."""
        self._db.execute(f"DELETE FROM standings {_MINE}", self._mine)

    def count_loss(self, game_id: int, loss: float, gamble: bool) -> None:
        """Notes what a game lost to mistakes, and renews the mean over the latest games."""
        self._change(
            f"UPDATE games SET loss = :loss, gamble = :gamble {_MINE} AND id = :id",
            loss=loss,
            gamble=gamble,
            id=game_id,
        )
        recent = (
            f"SELECT id, loss FROM games {_MINE} AND ranked AND NOT gamble ORDER BY played_at DESC LIMIT {SKILL_GAMES}"
        )
        summary = f"SELECT avg(loss), count(*), max(id) FROM ({recent})"
        self._change(f"UPDATE standings SET (skill, skill_games, last_graded) = ({summary}) {_MINE}")


def best_count(library: Library, mode: str) -> int:
    """Returns the highest that `Standing.count_best` has noted for a player, or 0."""
    query = "SELECT ifnull(max(best_score), 0) FROM standings WHERE player_id = ? AND mode = ?"
    return int(library.read(lambda db: db.execute(query, (library.owner(db), mode)).fetchone()[0], guests_get=0))


class Measure(Enum):
    """What a table ranks by."""

    SCORE = auto()
    DAILY = auto()
    DAILY_STAGES = auto()
    WINS = auto()
    STREAK = auto()
    SKILL = auto()
    TALLY = auto()
    RUN = auto()
    LEVEL = auto()
    MOUNTAINS = auto()


class Row(NamedTuple):
    """One line of a score table."""

    player: str  # in a tally, the outcome
    score: float
    id: int | None
    player_id: int | None
    games: int | None = None  # how many a skill figure, or a daily total, rests on


class ScoreTable(NamedTuple):
    """What to rank, and once it is `filled`, the best rows."""

    name: str
    mode: str
    measure: Measure
    scoring: Scoring | None = None  # the unit of its figures, unless they are counts or chances
    date: str | None = None
    rows: tuple[Row, ...] = ()
    own_id: int | None = None  # of the player who is looking
    is_cut: bool = False  # it has more rows than these


_GAMES = "games.id, player_id FROM games JOIN players ON players.id = player_id WHERE ranked"
_STANDINGS = "player_id, skill_games FROM standings JOIN players ON players.id = player_id WHERE mode = :mode"
_BEST_GAME = (
    "SELECT min(id) FROM games INDEXED BY best_scores"
    " WHERE ranked AND mode = :mode AND score = best_score AND player_id = standings.player_id"
)
_BEST_OF_EACH = f"SELECT name, best_score, ({_BEST_GAME}), {_STANDINGS} AND best_score IS NOT NULL ORDER BY 2 {{}}, 3"
# At home the daily game comes from another seed than on the server, so visitors do not see that try.
_SAME_PLACE = "(:local OR player_id != :local_player)"
_SAME_DAY = f"daily = :date AND {_SAME_PLACE}"
_SAME_DAILY = f"{_SAME_DAY} AND +mode = :mode"
_QUERIES = {
    Measure.SCORE: f"SELECT name, score, {_GAMES} AND score IS NOT NULL AND mode = :mode ORDER BY 2 {{}}, 3",
    Measure.DAILY: f"SELECT name, score, {_GAMES} AND score IS NOT NULL AND {_SAME_DAILY} ORDER BY 2 {{}}, 3",
    Measure.DAILY_STAGES: "SELECT name, sum(loss), max(games.id), player_id, count(*) FROM games"
    f" JOIN players ON players.id = player_id WHERE ranked AND loss IS NOT NULL AND {_SAME_DAY} AND +{DAILY_STAGES}"
    " GROUP BY +player_id ORDER BY 5 DESC, 2, 3",
    Measure.WINS: f"SELECT name, wins, last_win, {_STANDINGS} AND wins ORDER BY wins DESC, last_win",
    Measure.STREAK: f"SELECT name, best_streak, best_streak_end, {_STANDINGS} AND wins ORDER BY 2 DESC, 3",
    Measure.SKILL: f"SELECT name, skill, last_graded, {_STANDINGS} AND skill_games"
    f" ORDER BY skill_games < {FEWEST_FOR_SKILL}, 2, skill_games DESC, 3",
    Measure.RUN: f"SELECT name, best_score, NULL, {_STANDINGS} ORDER BY 2 DESC, 1",
    Measure.LEVEL: f"SELECT name, best_score, NULL, {_STANDINGS} ORDER BY 2 DESC, 1",
    Measure.MOUNTAINS: f"SELECT name, skill, NULL, {_STANDINGS} AND {_SAME_PLACE} ORDER BY 5 DESC, 2, 1",
    Measure.TALLY: "SELECT outcome, sum(games), NULL, NULL FROM tallies WHERE mode = :mode"
    " GROUP BY outcome ORDER BY 2 DESC, 1",
}


def filled(db: Connection, table: ScoreTable, own_id: int, is_whole: bool = False) -> ScoreTable:
    """Returns the table with its best rows, or with all of them, as that player sees it."""
    query = _BEST_OF_EACH if table.measure is Measure.SCORE and is_shared(db) else _QUERIES[table.measure]
    order = "DESC" if table.scoring and not table.scoring.lower_is_better else "ASC"
    values = {"mode": table.mode, "date": table.date, "local": own_id == LOCAL_PLAYER, "local_player": LOCAL_PLAYER}
    limit = -1 if is_whole else TABLE_SIZE + 1
    rows = [Row(*row) for row in db.execute(f"{query.format(order)} LIMIT {limit}", values)]
    shown = rows if is_whole else rows[:TABLE_SIZE]
    return table._replace(rows=tuple(shown), own_id=own_id, is_cut=len(shown) < len(rows))
