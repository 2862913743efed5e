"""Each screen that reads the store, with 100,000 games stored, against the same with 100, and their export."""

import os
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median

from arcade.engine.game import Game
from arcade.play.mode import Advantages, Mode
from arcade.play.reviews import review_games
from arcade.play.save import Save
from arcade.store.database import Database
from arcade.store.store_file import Connection
from benchmarks.common import Stopwatch, compare, measured_run, report
from tests.support.games import ARCADE, play_out
from tests.support.rig import account_of
from tests.support.terminal import ARCADE as COMMAND

_PLAYED = 100


def fill(home: Path, games: int) -> None:
    """Ranked games of every mode, through the store's own functions. One in eleven is unfinished."""
    modes = [setup for game_type in ARCADE for setup in game_type.modes if len(setup.people) < 2]
    matches = [play_out(setup, seed) for seed in range(11) for setup in modes]
    with closing(Database(home / "arcade.db")) as database:
        account = account_of(database)
        for number in range(min(games, _PLAYED)):
            game = matches[number % len(matches)]
            save = Save(account, Mode(), game if number % 11 else Game(game.setup), Advantages())
            save.write()
            save.close()
        review_games(account, (), account.library.latest_unstudied(games))
        database.write(partial(_multiply, times=games // min(games, _PLAYED)))


def _multiply(db: Connection, times: int) -> None:
    """Copies the games, with their mistakes, since playing so many would take an hour."""
    columns = ", ".join(name for (name,) in db.execute("SELECT name FROM pragma_table_info('games') WHERE NOT pk"))
    mistakes = db.execute("SELECT count(*) FROM mistakes").fetchone()[0]
    for copy in range(1, times):
        db.execute(f"INSERT INTO games ({columns}) SELECT {columns} FROM games WHERE id <= {_PLAYED}")
        db.execute(
            "INSERT INTO mistakes (player_id, game_id, choice, weight)"
            f" SELECT player_id, game_id + {copy * _PLAYED}, choice, weight FROM mistakes WHERE id <= {mistakes}"
        )


def _open_screens(home: Path) -> list[float]:
    started = time.perf_counter()
    arcade = Stopwatch(env={"ARCADE_HOME": str(home)}).until(b"quit")
    times = [time.perf_counter() - started]
    for key, marker, closes in (("5", b"ranked", 1), ("6", b"Ranked", 1), ("8", b"Best", 0), ("\r", b"best move", 0)):
        arcade.drain(quiet=0.05)
        started = time.perf_counter()
        arcade.send(key).until(marker)
        times.append(time.perf_counter() - started)
        if closes:
            arcade.send("\x1b").until(b"Continue")
    arcade.send("q").process.wait()
    arcade.close()
    return [seconds * 1000 for seconds in times]


def export_workbook(home: Path) -> None:
    """Compares the memory for a workbook of every game with that for a workbook of none."""
    program = ("env", f"ARCADE_HOME={home}", *COMMAND)
    words = ("results", "--xlsx", home / "results.xlsx")
    whole = measured_run(*words, program=program)
    (home / "results.xlsx").unlink()
    empty = measured_run(*words, "--since", "2999-01-01", program=program)
    is_whole = "100,000 rows" in whole.output
    report("results --xlsx writes 100,000 games", f"{whole.seconds:.1f} s", is_whole)
    compare("memory for that workbook, and for an empty one", whole.mebibytes, empty.mebibytes, "MiB", 1.2)


def main() -> None:
    homes = {games: Path(os.environ["ARCADE_HOME"]) / str(games) for games in (100_000, 100)}
    for games, home in homes.items():
        fill(home, games)
    rounds = [[_open_screens(home) for home in homes.values()] for _ in range(21)]
    for index, screen in enumerate(("menu", "history", "scores", "progress", "your mistakes")):
        times = (median(pair[side][index] for pair in rounds) for side in (0, 1))
        compare(f"{screen} with 100,000 games and with 100", *times, "ms", 1.2)
    export_workbook(homes[100_000])
