"""The solvers from cold, and the simulator against a plain Python loop."""

import random
import subprocess
import sys
import time
from statistics import median

from benchmarks.common import Stopwatch, compare, measured_run, percentile, report
from tests.support.terminal import ARCADE, KEYS, environment

DEFAULTS = {
    "race": ("race", {}),
    "ride": ("race", {"ride": True}),
    "voyage": ("planets", {}),
    "chase": ("chase", {}),
    "duel": ("chase", {"play": "both"}),
}
LARGEST = (
    "race --length 200",
    "race --length 200 --ride",
    "planets --fuel 1000000",
    "chase --size 16 --max-move 9 --turns 200",
    "chase --size 16 --max-move 9 --turns 200 --play both",
)
_COLD = "from arcade.games.catalog import *; c = standard_catalog()[{!r}]; c.coach(c.setup({!r}).rules)"


def from_cold() -> None:
    for name, game in DEFAULTS.items():
        times = []
        for _ in range(5):
            started = time.perf_counter()
            command = [sys.executable, "-c", _COLD.format(*game)]
            subprocess.run(command, env=environment(OPENBLAS_NUM_THREADS="1"), check=True)
            times.append(time.perf_counter() - started)
        report(f"{name}, from starting Python to solved", f"{median(times):.2f} s (at most 1)", median(times) <= 1)


def keys_while_solving() -> None:
    for words, keys in ((["planets"], ["down"]), (["chase", "--play", "runner", "--seed", "1"], ["left", "down"])):
        times = []
        for _ in range(5):
            arcade = Stopwatch(*words, program=ARCADE).until(b"quit").send("\r").until(b"aim")
            end = time.monotonic() + 0.6
            while time.monotonic() < end:
                times += [arcade.time_key(KEYS[key]) for key in keys]
            arcade.close()
        figures = f"median {median(times):.1f} ms, p99 {percentile(times, 0.99):.1f} ms, worst {max(times):.1f} ms"
        report(f"key to paint while {words[0]} is solved", figures)


def largest_options() -> None:
    for options in LARGEST:
        run = measured_run("odds", *options.split(), "--json")
        seconds, megabytes = run.seconds, run.megabytes
        report(f"odds {options}", f"{seconds:.1f} s, {megabytes:.0f} MB", seconds <= 60 and megabytes <= 500)


def plain_race() -> None:
    tortoise = hare = 1
    while tortoise < 70 and hare < 70:
        die = random.randint(1, 10)
        tortoise = max(1, tortoise + (3 if die <= 5 else -6 if die <= 7 else 1))
        die = random.randint(1, 10)
        hare = max(1, hare + (0 if die <= 2 else 9 if die <= 4 else -12 if die == 5 else 1 if die <= 8 else -2))


def plain_chase() -> None:
    pieces = [(9, 9), (0, 9)]
    for turn in range(100):
        (x, y), distance = pieces[turn % 2], random.randint(1, 3)
        dx, dy = random.choice(((0, -1), (1, 0), (0, 1), (-1, 0)))
        pieces[turn % 2] = min(9, max(0, x + dx * distance)), min(9, max(0, y + dy * distance))
        if pieces[0][1] == 0 or (turn % 2 and pieces[0] == pieces[1]):
            return


def simulation() -> None:
    for name, play in (("race", plain_race), ("chase", plain_chase)):
        started = time.perf_counter()
        for _ in range(30_000):
            play()
        loop = 30_000 / (time.perf_counter() - started)
        small, large = (measured_run("simulate", name, "--games", games, "--json") for games in (10**6, 10**7))
        rate = 10**7 / large.seconds
        figures = f"{rate:,.0f} / {loop:,.0f} games a second = {rate / loop:.0f} (at least 20)"
        report(f"simulate {name}, against a plain loop", figures, rate >= 20 * loop)
        compare(f"simulate {name}, 10 million games and 1", large.megabytes, small.megabytes, "MB", 1.02)


def main() -> None:
    from_cold()
    keys_while_solving()
    largest_options()
    simulation()
