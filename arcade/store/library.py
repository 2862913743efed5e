"""One player's games, as rows."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from arcade.engine.record import Record
from arcade.errors import ArcadeError, BadInputError
from arcade.store.database import Database, T
from arcade.store.files import Claim
from arcade.store.schema import LOCAL_PLAYER
from arcade.store.store_file import Connection

LOCAL, GUEST = "local", "guest"  # the identities that are not a key's fingerprint
GAMES_PER_PLAYER = 5000  # the most that a server stores for one player
_NOBODY = 0  # a player id that owns no rows
_LAST_ID = 2**63 - 1
_PAGE = 500  # rows in one transaction
_SEED_ONCE_OVER = "CASE WHEN outcome IS NOT NULL THEN seed END"
ENTRY_COLUMNS = (
    f"games.id, game, mode, {_SEED_ONCE_OVER}, choices, outcome, score, daily, ranked, hinted, played_at,"
    " options, stage, loss, gamble, seat, opponent, took_hint, is_retry, mode_state"
)
FORFEITED, WALKOVER = "forfeited", "walkover"  # the outcome of a game that a forfeit cut short, for each of the two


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
    was_ranked_until_hint: bool
    played_at: float
    options: str  # as JSON
    stage: str | None
    loss: float | None  # to mistakes, once it has been reviewed
    gamble: bool | None  # it gave up chance, in a game whose loss is in something else
    seat: str | None  # these two are for a match against another person
    opponent: str | None
    took_hint: bool
    is_retry: bool
    mode_state: str | None  # as JSON


class Pairing(NamedTuple):
    """A player's part in one game of a match."""

    match_key: str
    seat: str
    opponent: str


class GameRow(NamedTuple):
    """All that is stored of a game, as it stood at one moment."""

    record: Record
    mode: str
    daily: str | None
    choices: int
    outcome: str | None
    score: float | None
    played_at: float
    pairing: Pairing | None = None
    took_hint: bool = False
    is_retry: bool = False
    mode_state: str | None = None


class GameInUseError(ArcadeError):
    """The game is open somewhere else, and two copies would go different ways."""

    def __init__(self, game_id: int) -> None:
        super().__init__(f"game {game_id} is open in another arcade; leave it there first")
        self.game_id = game_id


class NoRoomError(ArcadeError):
    """The game cannot be stored, and waiting would not help."""


class Library:
    """Knows its owner by identity and never by id, since ids mean nothing once the file is mended or replaced."""

    def __init__(
        self, database: Database, identity: str = LOCAL, most_games: int | None = None, whose: str = "your"
    ) -> None:
        self.database = database
        self.identity = identity
        self._most_games = most_games
        self._whose = whose  # the owner, as a message calls them
        self._has_told_host = False

    def owner(self, db: Connection) -> int:
        """Returns the owner's id in this transaction. It is 0 for a guest, or for a player who has been removed."""
        if self.identity == LOCAL:
            return LOCAL_PLAYER
        query = (  # a game that was open when its player got a new key still goes to that player
            "SELECT id FROM players WHERE fingerprint IN"
            " (?1, (SELECT new_fingerprint FROM replaced_keys WHERE old_fingerprint = ?1)) ORDER BY fingerprint != ?1"
        )
        row = db.execute(query, (self.identity,)).fetchone()
        return int(row[0]) if row else _NOBODY

    def read(self, query: Callable[[Connection], T], guests_get: T) -> T:
        """Runs a query about the owner. A guest owns nothing, so does not even depend on the store."""
        return guests_get if self.identity == GUEST else self.database.read(query)

    def _entries(self, clause: str, *values: object) -> list[Entry]:
        query = f"SELECT {ENTRY_COLUMNS} FROM games WHERE player_id = ? AND {clause}"
        return self.read(lambda db: [Entry(*row) for row in db.execute(query, (self.owner(db), *values))], [])

    def history(self, limit: int = -1, before: int = _LAST_ID) -> list[Entry]:
        """Returns games, newest first. To get the next page, pass the last id of this one."""
        return self._entries("id < ? ORDER BY id DESC LIMIT ?", before, limit)

    def whole_history(self) -> Iterator[Entry]:
        """Yields every game, newest first. It reads a page at a time, so memory is flat however many there are."""
        before = _LAST_ID
        while page := self.history(_PAGE, before):
            yield from page
            before = page[-1].id

    def unfinished(self, games: Sequence[str], limit: int) -> list[Entry]:
        """Returns the unfinished games of those kinds, other than a match's, with the one played last first."""
        is_wanted = f"game IN ({', '.join('?' * len(games))}) AND outcome IS NULL AND seat IS NULL"
        return self._entries(f"{is_wanted} ORDER BY played_at DESC LIMIT ?", *games, limit)

    def first_daily_try(self, date: str, mode: str) -> Entry | None:
        """Returns the try that counts."""
        return next(iter(self._entries("daily = ? AND +mode = ? ORDER BY id LIMIT 1", date, mode)), None)

    def first_with_state(self, mode_state: Mapping[str, object]) -> Entry | None:
        """Returns the first game that was begun with exactly that state."""
        return next(iter(self._entries("mode_state = ? ORDER BY +id LIMIT 1", json.dumps(mode_state))), None)

    def dailies_from(self, date: str) -> list[Entry]:
        """Returns every try at the dailies of that day and later."""
        return self._entries("daily >= ?", date)

    def is_anybody_finishing(self, date: str) -> bool:
        """Returns whether any player at all has a try at that day's dailies which is unfinished, and would count."""
        query = "SELECT 1 FROM games WHERE outcome IS NULL AND ranked AND daily = ?"
        return self.database.read(lambda db: db.execute(query, (date,)).fetchone() is not None)

    def ungraded(self) -> list[Entry]:
        """Returns the ranked games that were left before their review was done."""
        return self._entries("ranked AND outcome IS NOT NULL AND choices AND loss IS NULL")

    def latest_unstudied(self, limit: int) -> list[Entry]:
        """Returns the latest finished games whose mistakes have not been kept."""
        return self._entries("outcome IS NOT NULL AND choices AND NOT studied ORDER BY id DESC LIMIT ?", limit)

    def latest_graded(self, limit: int) -> list[Entry]:
        """Returns the latest games that have been reviewed, of those that were played whole and without a hint."""
        return self._entries("loss IS NOT NULL AND NOT is_retry AND NOT took_hint ORDER BY id DESC LIMIT ?", limit)

    def games_of_match(self, key: str) -> list[Entry]:
        """Returns the owner's copies of a match's games, in order."""
        return self._entries("match_key = ? ORDER BY +id", key)

    def entry(self, game_id: int) -> Entry:
        """Returns one game's line. Raises BadInputError unless it is the owner's."""
        found = self._entries("id = ?", min(game_id, _LAST_ID))
        if not found:
            raise BadInputError(f"there is no game {game_id} in {self._whose} history")
        return found[0]

    def record(self, game_id: int) -> Record:
        """Returns one game's record, secrets and all."""
        columns = "game, rules_version, options, seed, moves, opening, players, stage"
        query = f"SELECT {columns} FROM games WHERE id = ? AND player_id = ?"
        row = self.database.read(lambda db: db.execute(query, (game_id, self.owner(db))).fetchone())
        try:
            game, version, options, seed, moves, opening, players, stage = row
            options, players = dict(json.loads(options)), players and dict(json.loads(players))
            return Record(game, version, options, int(seed), tuple(moves.splitlines()), int(opening), players, stage)
        except (TypeError, ValueError, AttributeError):
            raise BadInputError(f"game {game_id} is damaged in {self.database.label}") from None

    def finished_record(self, game_id: int) -> Record:
        """Returns one game's record. Raises BadInputError if it is not over."""
        outcome = self.entry(game_id).outcome
        if outcome in (FORFEITED, WALKOVER):
            raise BadInputError(f"game {game_id} was cut short by a forfeit, so it has no ending to show")
        if outcome is None:
            raise BadInputError(f"game {game_id} is not over, so it keeps its secrets; finish it first")
        return self.record(game_id)

    def claim(self, game_id: int) -> Claim:
        """Keeps other arcades out of the game. Raises GameInUseError if one is in it."""
        try:
            return Claim(self.database.path.with_name("open-games") / f"{game_id}.lock")
        except BlockingIOError:
            raise GameInUseError(game_id) from None

    def has_tried(self, db: Connection, row: GameRow) -> bool:
        """Returns whether that daily game has been begun before."""
        query = "SELECT 1 FROM games WHERE player_id = ? AND daily = ? AND +mode = ?"
        return row.daily is not None and db.execute(query, (self.owner(db), row.daily, row.mode)).fetchone() is not None

    def add(self, db: Connection, row: GameRow) -> int:
        """Makes a game's row, with no moves yet, and returns its id. Raises NoRoomError if it may not."""
        owner, record = self.owner(db), row.record
        if owner == _NOBODY:
            raise NoRoomError("the store no longer has a player with your key")
        if self._most_games is not None:
            (stored,) = db.execute("SELECT count(*) FROM games WHERE player_id = ?", (owner,)).fetchone()
            if stored + 1 >= self._most_games and not self._has_told_host:
                self._has_told_host = True
                (name,) = db.execute("SELECT name FROM players WHERE id = ?", (owner,)).fetchone()
                notice = f"{name} has reached {self._most_games:,} stored games, so later ones are not saved"
                self.database.notices.append(notice)
            if stored >= self._most_games:
                raise NoRoomError(f"you have {self._most_games:,} games stored, which is the limit here")
        values = {
            "player_id": owner,
            "game": record.game,
            "rules_version": record.rules_version,
            "options": json.dumps(record.options),
            "seed": str(record.seed),
            "opening": record.opening,
            "players": record.players and json.dumps(record.players),
            "stage": record.stage,
            "mode": row.mode,
            "daily": row.daily,
            "ranked": False,
            "is_retry": row.is_retry,
            "mode_state": row.mode_state,
            "played_at": row.played_at,
            **(row.pairing._asdict() if row.pairing else {}),
        }
        insert = f"INSERT INTO games ({', '.join(values)}) VALUES ({', '.join('?' * len(values))})"
        return db.execute(insert, tuple(values.values())).lastrowid or 0

    def update(self, db: Connection, game_id: int, row: GameRow, ranked: bool, hinted: bool) -> bool:
        """Writes every move, so one success makes up for earlier failures. False if the game has no such row."""
        moves, which = "\n".join(row.record.moves), (game_id, self.owner(db), str(row.record.seed), row.mode)
        cursor = db.execute(
            "UPDATE games SET moves = ?, choices = ?, took_hint = ?, played_at = ?"
            " WHERE id = ? AND player_id = ? AND seed = ? AND mode = ?",
            (moves, row.choices, row.took_hint, row.played_at, *which),
        )
        if not cursor.rowcount:
            return False
        # Setting these rewrites every index that depends on them, so it is done only when they change.
        change = "UPDATE games SET ranked = ?1, hinted = ?2 WHERE id = ?3 AND (ranked != ?1 OR hinted != ?2)"
        db.execute(change, (ranked, hinted, game_id))
        return True

    def finish(self, db: Connection, game_id: int, row: GameRow) -> bool:
        """Marks a game as over. False if it was already."""
        db.execute("UPDATE players SET playing = NULL WHERE id = ? AND playing = ?", (self.owner(db), game_id))
        change = "UPDATE games SET outcome = ?, score = ? WHERE id = ? AND outcome IS NULL"
        return db.execute(change, (row.outcome, row.score, game_id)).rowcount == 1
