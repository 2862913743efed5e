"""The history and the score tables in words."""

import time

from arcade.store.library import Entry
from arcade.store.schema import LOCAL_PLAYER
from arcade.store.scores import Measure, Row, ScoreTable
from arcade.store.standings import Placing
from arcade.text import counted, printable
from arcade.width import padded

HISTORY_HEADING = f"{'id':>6}  {'played (UTC)':<16}  {'game':<20}  {'result':<22}  ranked"
NO_HISTORY = "No games yet. Every game that you start is kept here."
NO_SCORES = "No scores yet. Finish a game with default options and no seed or hint."

_CAPTIONS = {
    Measure.SCORE: "fewest years to find life",
    Measure.DAILY: "first tries, by fewest years",
    Measure.WINS: "games won",
    Measure.STREAK: "most wins in a row",
    Measure.SKILL: "mean lost to mistakes, last ten games",
    Measure.TALLY: "how the watched games ended",
}


def mode_name(entry: Entry) -> str:
    return f"daily {entry.daily}" if entry.daily else entry.mode


def history_line(entry: Entry) -> str:
    played = time.strftime("%Y-%m-%d %H:%M", time.gmtime(entry.played_at))
    result = entry.outcome or "unfinished"
    if entry.score is not None:
        result += f", {entry.score:.2f} years"
    ranked = "yes" if entry.ranked and entry.outcome else ""
    return printable(f"{entry.id:>6}  {played}  {mode_name(entry):<20}  {result:<22}  {ranked}".rstrip())


def history_lines(entries: list[Entry]) -> list[str]:
    return [HISTORY_HEADING, *map(history_line, entries)] if entries else [NO_HISTORY]


def table_caption(table: ScoreTable) -> str:
    return _CAPTIONS[table.measure].capitalize()


def _figure(table: ScoreTable, row: Row) -> str:
    if table.measure is Measure.SKILL:
        loss = f"{row.score:.2f} years" if table.game.ranked_by_score else f"{row.score:.2%}"
        return f"{loss} over {counted(row.games or 0, 'game')}"
    if table.measure in (Measure.SCORE, Measure.DAILY):
        return f"{row.score:.2f} years"
    return counted(int(row.score), "game" if table.measure is Measure.TALLY else "win")


def score_line(table: ScoreTable, rank: int, viewer: int | None) -> str:
    row = table.rows[rank - 1]
    name = "you" if row.player_id == viewer == LOCAL_PLAYER else printable(row.player)
    return f"{rank:>3}. {padded(name, 17)} {_figure(table, row)}"


def score_lines(tables: list[ScoreTable], viewer: int | None) -> list[str]:
    lines = []
    for table in tables:
        lines += ["", f"{table.name.capitalize()}. {table_caption(table)}:"]
        lines += [score_line(table, rank, viewer) for rank in range(1, len(table.rows) + 1)]
    return lines[1:] or [NO_SCORES]


def score_rows(tables: list[ScoreTable]) -> list[dict[str, object]]:
    """For JSON."""
    return [
        {"table": table.name, "rank": rank, "player": row.player, "score": row.score, "id": row.id}
        for table in tables
        for rank, row in enumerate(table.rows, start=1)
    ]


def placing_line(placing: Placing | None) -> str:
    if placing is None:
        return ""
    if placing.streak:
        if placing.streak == 1:
            return "New best! Your first win here." if placing.new_best else ""
        return f"{'New best! ' if placing.new_best else ''}{placing.streak} wins in a row."
    place = f"Number {placing.rank} in the score table." if placing.rank else ""
    return f"New best! {place}".rstrip() if placing.new_best else place
