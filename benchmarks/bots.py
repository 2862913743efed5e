"""`arcade bots`, against the same work done through `arcade.api` in one process, and against 1.1.0."""

import json
import os
import sys
from pathlib import Path

from benchmarks.common import Run, compare, measured_run, report, unpack_release

FROM_A_FOLDER = "import sys; sys.path.insert(0, sys.argv.pop(1)); from arcade.cli.main import main; sys.exit(main())"
TRIVIAL = "def choose(view, choices):\n    return choices[0]\n"
THROUGH_THE_API = """
from arcade import api
for seed in range(1000):
    game = api.new_game("chase", play="runner", level="perfect", seed=seed)
    while game.choices:
        game.view, game.worths()
        game.play(game.choices[0])
"""


def _bots(*words: object) -> Run:
    return measured_run("bots", "chase", "--seed", 1, "--json", *words)


def _through_the_api() -> Run:
    return measured_run("-c", THROUGH_THE_API, program=(sys.executable,))


def a_class() -> None:
    """Grades 30 trivial bots with this checkout and with 1.1.0, which did not confine its bots."""
    checkout = Path(__file__).parent.parent
    release, handed_in = (Path(os.environ["ARCADE_HOME"]) / name for name in ("release", "handed-in"))
    release.mkdir(), handed_in.mkdir()
    unpack_release(release)
    for number in range(30):
        (handed_in / f"student{number}.py").write_text(TRIVIAL)
    words = ("bots", "chase", handed_in, "--seed", 1, "--games", 1000, "--json")
    ours, peer = (
        measured_run("-c", FROM_A_FOLDER, source, *words, program=(sys.executable,)) for source in (checkout, release)
    )
    for run in (ours, peer):
        assert [row["faults"] for row in json.loads(run.output)] == [0] * 30, "a bot that fails is quick to grade"
    compare("30 bots over 1,000 duels, and in 1.1.0", ours.seconds, peer.seconds, "s", 1.2)


def main() -> None:
    a_class()
    first, second = (Path(os.environ["ARCADE_HOME"]) / name for name in ("first.py", "second.py"))
    first.write_text(TRIVIAL), second.write_text(TRIVIAL)
    for row in json.loads(_bots("careful", "nearest").output):
        low, high = row["chance_interval"]
        by_wins = 2 * 1.96 * (row["won"] * (1 - row["won"]) / row["games"]) ** 0.5
        compare(f"{row['bot']}: interval, and the win rate's", 100 * (high - low), 100 * by_wins, "points", 0.5)
    rounds = [(_bots(first), _through_the_api(), _bots(first, second)) for _ in range(3)]
    one, peer, two = (min(runs) for runs in zip(*rounds, strict=True))
    compare("1,000 duels, and the same through the api", one.seconds, peer.seconds, "s", 1.5)
    report("two bots, and one", f"{two.seconds:.2f} / {one.seconds:.2f} s on {os.cpu_count()} cores")
    many = _bots(first, "--games", 10_000)
    compare("memory for 10,000 games and for 1,000", many.mebibytes, one.mebibytes, "MiB", 1.05)
