"""Running totals for each player and mode, brought up to date as each ranked game ends."""

from typing import NamedTuple

from arcade.engine.match import AnyMatch
from arcade.store.database import Connection

TABLE_SIZE = 10
SKILL_GAMES = 10
_MINE = "WHERE player_id = ? AND mode = ?"


class Placing(NamedTuple):
    new_best: bool  # the player's best score, or longest streak, so far
    rank: int | None = None  # among the ten best scores
    streak: int = 0


def count_result(db: Connection, player: int, game_id: int, match: AnyMatch) -> Placing | None:
    game = match.game
    mine, outcome, score = (player, game.mode()), game.outcome(match.view), game.score(match.view)
    if not game.humans():
        db.execute(
            "INSERT INTO tallies VALUES (?, ?, ?, 1)"
            " ON CONFLICT (player_id, mode, outcome) DO UPDATE SET games = games + 1",
            (*mine, outcome),
        )
        return None
    db.execute("INSERT OR IGNORE INTO standings (player_id, mode) VALUES (?, ?)", mine)
    if score is not None:
        return _count_score(db, mine, score)
    return _count_win(db, mine, game_id) if outcome in game.humans() else None


def end_streak(db: Connection, player: int, mode: str) -> None:
    db.execute(f"UPDATE standings SET streak = 0 {_MINE}", (player, mode))


def _count_win(db: Connection, mine: tuple[int, str], game_id: int) -> Placing:
    """A game left unfinished since the last win ends the streak, or Esc would save one from any loss."""
    last_win = f"SELECT played_at FROM games WHERE id = (SELECT last_win FROM standings {_MINE})"
    begun = "outcome IS NULL AND choices AND (ranked OR hinted)"
    if db.execute(f"SELECT 1 FROM games {_MINE} AND {begun} AND played_at > ({last_win})", mine * 2).fetchone():
        end_streak(db, *mine)
    db.execute(f"UPDATE standings SET wins = wins + 1, streak = streak + 1, last_win = ? {_MINE}", (game_id, *mine))
    longer = f"UPDATE standings SET best_streak = streak, best_streak_end = ? {_MINE} AND streak > best_streak"
    new_best = db.execute(longer, (game_id, *mine)).rowcount == 1
    return Placing(new_best, streak=db.execute(f"SELECT streak FROM standings {_MINE}", mine).fetchone()[0])


def _count_score(db: Connection, mine: tuple[int, str], score: float) -> Placing:
    better = f"UPDATE standings SET best_score = ? {_MINE} AND (best_score IS NULL OR best_score > ?)"
    new_best = db.execute(better, (score, *mine, score)).rowcount == 1
    (rank,) = db.execute(
        "SELECT count(*) FROM (SELECT 1 FROM games WHERE ranked AND mode = ? AND score <= ? LIMIT ?)",
        (mine[1], score, TABLE_SIZE + 1),
    ).fetchone()
    return Placing(new_best, rank if rank <= TABLE_SIZE else None)


def count_loss(db: Connection, player: int, game_id: int, mode: str, loss: float, gamble: bool) -> None:
    db.execute("UPDATE games SET loss = ?, gamble = ? WHERE id = ?", (loss, gamble, game_id))
    recent = f"SELECT id, loss FROM games {_MINE} AND ranked AND NOT gamble ORDER BY played_at DESC LIMIT ?"
    skill = db.execute(f"SELECT avg(loss), count(*), max(id) FROM ({recent})", (player, mode, SKILL_GAMES)).fetchone()
    db.execute(f"UPDATE standings SET skill = ?, skill_games = ?, last_graded = ? {_MINE}", (*skill, player, mode))
