"""`arcade bots`, against the same work done through `arcade.api` in one process."""

import json
import os
import subprocess
import sys
from pathlib import Path

from benchmarks.common import compare, report
from tests.support.terminal import ARCADE, environment

TRIVIAL = "def choose(view, choices):\n    return choices[0]\n"
THROUGH_THE_API = """
from arcade import api
for seed in range(1000):
    game = api.new_game("chase", play="runner", level="perfect", seed=seed)
    while game.choices:
        game.view
        game.play(game.choices[0])
    game.review()
"""
# A process's peak includes its parent's size at the fork, so a small parent stands in for this one.
PARENT = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


def _timed(*command: object) -> tuple[float, float, str]:
    """Seconds, the peak memory of its largest process in MiB, and its output."""
    output = subprocess.check_output([sys.executable, "-c", PARENT, *map(str, command)], env=environment(), text=True)
    *lines, figures = output.splitlines()
    seconds, mebibytes = map(float, figures.split())
    return seconds, mebibytes, "\n".join(lines)


def _bots(*words: object) -> tuple[float, float, str]:
    return _timed(*ARCADE, "bots", "chase", "--seed", 1, "--json", *words)


def main() -> None:
    first, second = (Path(os.environ["ARCADE_HOME"]) / name for name in ("first.py", "second.py"))
    first.write_text(TRIVIAL), second.write_text(TRIVIAL)
    for row in json.loads(_bots("careful", "nearest", "random")[2]):
        low, high = row["chance_interval"]
        by_wins = 2 * 1.96 * (row["won"] * (1 - row["won"]) / row["games"]) ** 0.5
        compare(f"{row['bot']}: interval, and the win rate's", 100 * (high - low), 100 * by_wins, "points", 0.5)
    rounds = [(_bots(first), _timed(sys.executable, "-c", THROUGH_THE_API), _bots(first, second)) for _ in range(3)]
    one, peer, two = (min(runs) for runs in zip(*rounds, strict=True))
    compare("1,000 duels, and the same through the api", one[0], peer[0], "s", 1.5)
    report("two bots, and one", f"{two[0]:.2f} / {one[0]:.2f} s on {os.cpu_count()} cores")
    compare("memory for 10,000 games and for 1,000", _bots(first, "--games", 10_000)[1], one[1], "MiB", 1.05)
