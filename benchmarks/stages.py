"""How long stages take to solve and to generate."""

import random
import tempfile
import time
from pathlib import Path
from statistics import median

from arcade.analysis.coach import no_progress
from arcade.games.catalog import standard_catalog
from arcade.session.stages import generate, tour_setup, whole_tour
from benchmarks.common import report
from benchmarks.solvers import measured_run
from tests.stages.samples import chase_text, race_text, sky_text

SEEDS = range(21)


def _seconds(work, *arguments) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def _largest() -> dict[str, str]:
    """Every size at its limit. The race's dice drift forwards only a little, which is slow to solve."""
    dice = random.Random(1)
    faces = [sorted(dice.sample(range(-17, 21), 20)) for _ in range(5)]
    slides = {start: start - 35 for start in range(40, 200, 16)}
    top = f"length = 200; carrots = 5; bite = 20; hare = {faces.pop()}"
    rows = " ".join(["G" + "." * 15, *["." * 16] * 6, "..1..~~....1....", *["." * 16] * 7, "C" + "." * 14 + "R"])
    planets = [(dice.randint(-900, 900), dice.randint(-900, 900), n, 4000, "codebreaker") for n in range(1, 10)]
    return {
        "race": race_text(top, dict(zip("abcd", faces, strict=True)), slides),
        "chase": chase_text(rows, "max_move = 9; turns = 200"),
        "planets": sky_text("fuel = 4500", planets),
    }


def main() -> None:
    catalog = standard_catalog()
    for cabinet in catalog:
        cabinet.solve(cabinet.setup().rules, no_progress)  # which loads numpy, and solves the quests
    setups = {stop.key: tour_setup(catalog, stop) for stop in whole_tour(catalog)}
    times = {key: _seconds(catalog[s.rules.name].solve, s.rules, no_progress) for key, s in setups.items()}
    slowest = max(times, key=times.get)
    report(f"the slowest Tour stage, {slowest}", f"{times[slowest]:.2f} s (at most 0.3)", times[slowest] <= 0.3)
    for cabinet in catalog:
        seconds = [_seconds(generate, cabinet, seed) for seed in SEEDS]
        figures = f"median {median(seconds):.2f} s (at most 2), worst {max(seconds):.2f} s"
        report(f"generating a stage of {cabinet.name}", figures, median(seconds) <= 2)
    with tempfile.TemporaryDirectory() as folder:
        for game, text in _largest().items():
            (Path(folder) / "stage.toml").write_text(text)
            seconds, megabytes = measured_run(f"stages check {folder}/stage.toml --json")
            figures = f"{seconds:.1f} s (at most 30), {megabytes:.0f} MB (at most 500)"
            report(f"checking the largest stage of {game}", figures, seconds <= 30 and megabytes <= 500)
