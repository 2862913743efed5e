"""One player's games."""

import json
import time
from typing import Any, NamedTuple

from arcade.engine.match import AnyMatch
from arcade.engine.record import Record
from arcade.errors import ArcadeError, BadInputError
from arcade.store import standings
from arcade.store.database import Connection, Database, StoreError
from arcade.store.files import Claim
from arcade.store.schema import LOCAL_PLAYER
from arcade.store.standings import Placing

_LAST_ID = 2**63 - 1
_SEED_ONCE_OVER = "CASE WHEN outcome IS NOT NULL THEN seed END"
_ENTRY = f"id, game, mode, {_SEED_ONCE_OVER}, choices, outcome, score, daily, ranked, played_at"


class Entry(NamedTuple):
    """A line of the history. The seed of an unfinished game is left out."""

    id: int
    game: str
    mode: str
    seed: str | None
    choices: int
    outcome: str | None
    score: float | None
    daily: str | None
    ranked: bool
    played_at: float


def _entry(row: Any) -> Entry:
    entry = Entry(*row)
    return entry._replace(ranked=bool(entry.ranked))


class GameInUseError(ArcadeError):
    """The game is open somewhere else, and two copies would go different ways."""


class Library:
    def __init__(self, database: Database, player: int = LOCAL_PLAYER, most_games: int | None = None) -> None:
        self.database = database
        self.player = player
        self._most_games = most_games

    def _entries(self, clause: str, *values: object) -> list[Entry]:
        query = f"SELECT {_ENTRY} FROM games WHERE player_id = ? AND {clause}"
        return self.database.read(lambda db: [_entry(row) for row in db.execute(query, (self.player, *values))])

    def history(self, limit: int = -1, before: int = _LAST_ID) -> list[Entry]:
        """Newest first. To get the next page, pass the last id of this one."""
        return self._entries("id < ? ORDER BY id DESC LIMIT ?", before, limit)

    def latest_unfinished(self) -> Entry | None:
        return next(iter(self._entries("outcome IS NULL ORDER BY played_at DESC LIMIT 1")), None)

    def first_daily_try(self, date: str) -> Entry | None:
        return next(iter(self._entries("daily = ? ORDER BY id LIMIT 1", date)), None)

    def ungraded(self) -> list[Entry]:
        return self._entries("ranked AND outcome IS NOT NULL AND choices AND loss IS NULL")

    def entry(self, game_id: int) -> Entry:
        found = self._entries("id = ?", min(game_id, _LAST_ID))
        if not found:
            raise BadInputError(f"there is no game {game_id} in your history")
        return found[0]

    def record(self, game_id: int) -> Record:
        query = "SELECT game, rules_version, options, seed, moves FROM games WHERE id = ? AND player_id = ?"
        row = self.database.read(lambda db: db.execute(query, (game_id, self.player)).fetchone())
        try:
            game, rules_version, options, seed, moves = row
            return Record(game, rules_version, dict(json.loads(options)), int(seed), tuple(moves.splitlines()))
        except (TypeError, ValueError, AttributeError):
            raise BadInputError(f"game {game_id} is damaged in {self.database.label}") from None

    def finished_record(self, game_id: int) -> Record:
        if self.entry(game_id).outcome is None:
            raise BadInputError(f"game {game_id} is not over, so it keeps its secrets; finish it first")
        return self.record(game_id)

    def claim(self, game_id: int) -> Claim | None:
        """Keeps other arcades out of the game. None where no lock file can be made."""
        if self.database.trouble:
            return None
        try:
            return Claim(self.database.path.with_name("open-games") / f"{game_id}.lock")
        except BlockingIOError:
            raise GameInUseError(f"game {game_id} is open in another arcade; leave it there first") from None
        except OSError:
            return None

    def add(self, db: Connection, match: AnyMatch, daily: str | None, ranked: bool) -> tuple[int, bool]:
        """Makes the game's row. Returns its id, and whether it is ranked: only a first daily try is."""
        if self._most_games is not None and self._count(db, "") >= self._most_games:
            raise StoreError(f"you have {self._most_games:,} games stored, which is the limit here")
        ranked = ranked and not (daily and self._count(db, "AND daily = ?", daily))
        game = match.game
        options = json.dumps(game.option_values())
        cursor = db.execute(
            "INSERT INTO games (player_id, game, rules_version, options, seed, mode, daily, ranked, played_at)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                self.player,
                game.name,
                game.version,
                options,
                str(match.seed),
                game.mode(),
                daily,
                ranked,
                time.time(),
            ),
        )
        return cursor.lastrowid or 0, ranked

    def _count(self, db: Connection, clause: str, *values: object) -> int:
        query = f"SELECT count(*) FROM games WHERE player_id = ? {clause}"
        return int(db.execute(query, (self.player, *values)).fetchone()[0])

    def update(self, db: Connection, game_id: int, match: AnyMatch, ranked: bool) -> bool:
        """Writes every move, so one success makes up for earlier failures. False if the row is gone."""
        moves = "\n".join(match.moves)
        cursor = db.execute(
            "UPDATE games SET moves = ?, choices = ?, ranked = ?, hinted = hinted OR ranked > ?, played_at = ?"
            " WHERE id = ? AND player_id = ? AND seed = ?",
            (moves, match.human_choices, ranked, ranked, time.time(), game_id, self.player, str(match.seed)),
        )
        return cursor.rowcount == 1

    def finish(self, db: Connection, game_id: int, match: AnyMatch, ranked: bool) -> Placing | None:
        game = match.game
        outcome, score = game.outcome(match.view), game.score(match.view)
        change = "UPDATE games SET outcome = ?, score = ?, ranked = ? WHERE id = ? AND outcome IS NULL"
        db.execute("UPDATE players SET playing = NULL WHERE id = ? AND playing = ?", (self.player, game_id))
        if not db.execute(change, (outcome, score, ranked, game_id)).rowcount:
            return None
        (hinted,) = db.execute("SELECT hinted FROM games WHERE id = ?", (game_id,)).fetchone()
        if (ranked or hinted) and outcome not in game.humans():
            standings.end_streak(db, self.player, game.mode())
        return standings.count_result(db, self.player, game_id, match) if ranked else None

    def grade(self, game_id: int, mode: str, loss: float, gamble: bool) -> None:
        self.database.write(lambda db: standings.count_loss(db, self.player, game_id, mode, loss, gamble))
