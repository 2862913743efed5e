"""The menu, history and scores with 100,000 games stored, against the same with 100."""

import os
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from arcade.engine.match import Match
from arcade.session.ranking import Conduct
from arcade.session.save import Save
from arcade.store.database import Database
from benchmarks.common import Stopwatch, compare
from tests.support.games import ARCADE, best_play, reviewed
from tests.support.rig import account_of


def _fill(home: Path, games: int) -> None:
    """Ranked games of every mode, through the store's own functions. One in eleven is unfinished."""
    modes = [setup for cabinet in ARCADE for setup in cabinet.modes if len(setup.people) < 2]
    matches = [best_play(setup, seed) for seed in range(11) for setup in modes]
    with closing(Database(home / "arcade.db")) as database:
        account = account_of(database)
        for number in range(games):
            match = matches[number % len(matches)]
            save = Save(account, match if number % 11 else Match(match.setup), Conduct())
            save.write()
            save.close()
        database.write(lambda db: db.execute("UPDATE games SET loss = id % 7 / 100.0, gamble = 0"))
        for entry in account.library.history(2 * len(modes)):
            if entry.outcome and entry.choices:
                match = account.finished_match(entry.id)
                account.grade(entry.id, match.setup, reviewed(match))


def _open_screens(home: Path) -> tuple[float, float, float]:
    started = time.perf_counter()
    arcade = Stopwatch(env={"ARCADE_HOME": str(home)}).until(b"quit")
    times = [time.perf_counter() - started]
    for key, marker in (("5", b"ranked"), ("6", b"Ranked")):
        started = time.perf_counter()
        arcade.send(key).until(marker)
        times.append(time.perf_counter() - started)
        arcade.send("\x1b").until(b"Continue")
    arcade.send("q").process.wait()
    arcade.close()
    return times[0] * 1000, times[1] * 1000, times[2] * 1000


def main() -> None:
    homes = {games: Path(os.environ["ARCADE_HOME"]) / str(games) for games in (100_000, 100)}
    for games, home in homes.items():
        _fill(home, games)
    rounds = [[_open_screens(home) for home in homes.values()] for _ in range(31)]
    for index, screen in enumerate(("menu", "history", "scores")):
        times = (median(pair[side][index] for pair in rounds) for side in (0, 1))
        compare(f"{screen} with 100,000 games and with 100", *times, "ms", 1.2)
