"""The history and the score tables in words."""

import time
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import NamedTuple

from arcade.analysis.review import CHANCE_UNIT, Review
from arcade.narration.stages import points
from arcade.rules.protocol import Scoring, State
from arcade.store.library import Entry
from arcade.store.schema import LOCAL_PLAYER
from arcade.store.scores import Measure, Placing, Row, ScoreTable
from arcade.text import capitalised, counted, printable
from arcade.width import clipped, padded

HISTORY_HEADING = f"{'id':>6} {'played (UTC)':<16} {'game':<20} {'result':<18}mistakes ranked"
NO_HISTORY = "No games yet. Every game that you start is kept here."
RETRY_REMARK = "This is a retry from one choice of an earlier game, so it is not ranked."
NO_SCORES = (
    "No scores yet. They come from the three classic games, the daily, puzzles",
    "and finished climbs, played with default options and no seed or hint.",
    "The Tour gives stars instead, which Progress counts.",
)

_NAME_WIDTH, _MODE_WIDTH = 17, 20
_CAPTIONS = {
    Measure.DAILY_STAGES: "First tries, by points lost to mistakes",
    Measure.WINS: "Games won",
    Measure.STREAK: "Most wins in a row",
    Measure.SKILL: "Mean lost to mistakes, last ten games",
    Measure.RUN: "Most puzzles solved in a run",
    Measure.LEVEL: "Highest level beaten",
    Measure.MOUNTAINS: "First tries, by mountains climbed, then by points lost to mistakes",
    Measure.TALLY: "How the watched games ended",
}


class GameResult(NamedTuple):
    """A stored game, and what it was to its player."""

    entry: Entry
    result: str  # won, lost, drawn, forfeited, watched or unfinished
    seat: str | None = None
    opponent: str | None = None
    stage: str | None = None  # its name
    scoring: Scoring | None = None
    loss_scale: Scoring | None = None  # what its mistakes are in, if not in chance
    winner: str | None = None  # where the player had no one seat of their own


def mode_name(entry: Entry) -> str:
    """Returns what a game in the history is called."""
    if entry.daily and entry.mode == entry.game:
        return f"daily {entry.daily}"
    return clipped(entry.mode, _MODE_WIDTH)


def _how_it_went(game: GameResult) -> str:
    entry = game.entry
    if game.result == "watched":
        return f"{game.winner} won" if game.winner else str(entry.outcome)
    if game.scoring and entry.score is not None:
        return f"{game.result}, {game.scoring.text(entry.score)}"
    return f"{game.result} v {game.opponent}" if game.opponent else game.result


def standing_of(entry: Entry) -> str:
    """Returns whether a game counts, in a word."""
    if entry.took_hint:
        return "hinted"
    return "ranked" if entry.ranked else "unranked"


def loss_text(game: GameResult) -> str:
    """Returns what a game lost to mistakes: in points of chance, or else with the first letter of its unit."""
    loss = game.entry.loss
    if game.entry.gamble:
        return "gamble"
    if loss is None:
        return ""
    return f"{loss:.1f} {game.loss_scale.unit[0]}" if game.loss_scale else f"{loss * 100:.1f}"


def minute_of(entry: Entry) -> str:
    """Returns when a game was last played, in UTC."""
    return time.strftime("%Y-%m-%d %H:%M", time.gmtime(entry.played_at))


def history_line(game: GameResult) -> str:
    """Returns one game, under the HISTORY_HEADING."""
    entry = game.entry
    went = f"retry: {_how_it_went(game)}" if entry.is_retry else _how_it_went(game)
    what, how = padded(mode_name(entry), _MODE_WIDTH), padded(clipped(went, 19), 19)
    ranked = "yes" if entry.ranked and entry.outcome else ""
    if entry.took_hint:
        ranked = "hinted"
    return printable(f"{entry.id:>6} {minute_of(entry)} {what} {how}{loss_text(game):>7} {ranked}".rstrip())


def history_lines(games: Iterable[GameResult]) -> Iterator[str]:
    """Returns the history, with its heading."""
    lines = map(history_line, games)
    first = next(lines, None)
    yield from [HISTORY_HEADING, first] if first else [NO_HISTORY]
    yield from lines


def history_row(game: GameResult) -> dict[str, object]:
    """Returns one game, for JSON."""
    entry = game.entry
    return {
        "id": entry.id,
        "game": entry.game,
        "mode": entry.mode,
        "seed": entry.seed,
        "finished": entry.outcome is not None,
        "choices": entry.choices,
        "outcome": entry.outcome,
        "played_at": datetime.fromtimestamp(entry.played_at, UTC).isoformat(timespec="seconds"),
        "stage": game.stage,
        "seat": game.seat,
        "opponent": game.opponent,
        "result": game.result,
        "mistakes": entry.loss,
        "unit": game.loss_scale.unit if game.loss_scale else CHANCE_UNIT,
        "gamble": bool(entry.gamble),
        "hinted": bool(entry.took_hint),
        "retry": bool(entry.is_retry),
        "ranked": bool(entry.ranked),
    }


def table_caption(table: ScoreTable) -> str:
    """Returns what a table ranks by."""
    if table.scoring and table.measure is Measure.SCORE:
        return table.scoring.caption.capitalize()
    if table.scoring and table.measure is Measure.DAILY:
        return f"First tries, by {'fewest' if table.scoring.lower_is_better else 'most'} {table.scoring.unit}"
    return _CAPTIONS[table.measure]


def _figure(table: ScoreTable, row: Row) -> str:
    if table.measure is Measure.DAILY_STAGES:
        return f"{points(row.score)} over {counted(row.games or 0, 'stage')}"
    if table.measure is Measure.MOUNTAINS:
        return f"{row.games} climbed, {points(row.score)} lost"
    if table.measure is Measure.LEVEL:
        return f"level {row.score:.0f}"
    if table.measure is Measure.SKILL:
        loss = table.scoring.text(row.score) if table.scoring else f"{row.score:.2%}"
        return f"{loss} over {counted(row.games or 0, 'game')}"
    if table.scoring:
        return table.scoring.text(row.score)
    return counted(int(row.score), {Measure.TALLY: "game", Measure.RUN: "puzzle"}.get(table.measure, "win"))


def score_line(table: ScoreTable, rank: int) -> str:
    """Returns one row of a table, by its rank from 1."""
    row = table.rows[rank - 1]
    name = "you" if row.player_id == table.own_id == LOCAL_PLAYER else printable(row.player)
    return f"{rank:>3}. {padded(name, _NAME_WIDTH)} {_figure(table, row)}"


def score_lines(tables: list[ScoreTable]) -> list[str]:
    """Returns all the tables, one after another."""
    lines = []
    for table in tables:
        lines += ["", f"{capitalised(table.name)}. {table_caption(table)}:"]
        lines += [score_line(table, rank) for rank in range(1, len(table.rows) + 1)]
        if table.is_cut:
            lines.append(f"     Only the best {len(table.rows)} are shown; scores --all shows every row.")
    return lines[1:] or list(NO_SCORES)


def score_rows(tables: list[ScoreTable]) -> list[dict[str, object]]:
    """Returns the rows of all the tables, for JSON."""
    return [_score_row(table, rank, row) for table in tables for rank, row in enumerate(table.rows, start=1)]


def _score_row(table: ScoreTable, rank: int, row: Row) -> dict[str, object]:
    found: dict[str, object] = {
        "table": table.name,
        "rank": rank,
        "player": row.player,
        "score": row.score,
        "id": row.id,
        "cut": table.is_cut,
    }
    if table.measure is Measure.MOUNTAINS:
        found["mountains"] = row.games
    return found


def deserves_praise(placing: Placing | None, review: Review[State] | None) -> bool:
    """Returns whether a game is a new best, and also under par if the review measures the score."""
    if placing is None or not placing.new_best:
        return False
    if placing.streak:
        return True
    return review is not None and (review.scale is None or review.result <= review.par)


def placing_line(placing: Placing | None, review: Review[State] | None) -> str:
    """Returns where a game puts its player, if that is worth saying."""
    if placing is None:
        return ""
    praise = "New best! " if deserves_praise(placing, review) else ""
    if placing.streak == 1:
        return f"{praise}Your first win here." if praise else ""
    if placing.streak:
        return f"{praise}{placing.streak} wins in a row."
    return f"{praise}Number {placing.rank} in the score table." if placing.rank else praise.strip()
