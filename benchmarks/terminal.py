"""The renderer and the local host, against curses."""

import os
import pickle
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import product
from pathlib import Path
from statistics import median

from arcade.play.stages import find
from arcade.store.database import Database
from arcade.ui.canvas import Frame
from benchmarks.common import Stopwatch, compare, process_status, report
from tests.support.games import ARCADE, chase, race, seed_with_life_on, voyage
from tests.support.rig import Rig
from tests.support.terminal import KEYS

GAMES = {"race": (race(), 1), "voyage": (voyage(), seed_with_life_on(3)), "chase": (chase(), 1)}
CHASE_STAGE, SKY = (find(ARCADE, name, None) for name in ("marsh-patrol", "deep-field"))
GAMES["chase stage"] = CHASE_STAGE, 1
RACE_STAGE = find(ARCADE, "the-summit", None)
GAMES["race stage"] = RACE_STAGE, 1
SIZES, ROUNDS = ((80, 24), (120, 36)), 120
Size = tuple[int, int]
COMMAND = (str(Path(sys.executable).with_name("arcade")),)


class Recorder(Rig):
    """Keeps each frame that differs from the last."""

    def __init__(self, size: Size) -> None:
        self.frames: list[Frame] = []
        super().__init__(Database(Path(tempfile.mkdtemp(dir=os.environ["ARCADE_HOME"])) / "arcade.db"))
        self.manager.size, self.manager.has_pixels = size, True
        self.frames.clear()
        self.draw()

    def draw(self) -> "Recorder":
        super().draw()
        if not self.frames or self.frames[-1].rows != self.frame.rows:
            self.frames.append(self.frame)
        return self


def _painter(which: str, frames: list[Frame]) -> Stopwatch:
    path = Path(os.environ["ARCADE_HOME"]) / f"frames-{which}"
    path.write_bytes(pickle.dumps(frames))
    size = frames[0].width, frames[0].height
    return Stopwatch(which, path, program=(sys.executable, "-m", "benchmarks.painter"), size=size)


def _bytes_sent(which: str, frames: list[Frame]) -> int:
    painter = _painter(which, frames)
    while not (total := painter.drain(quiet=1)[0]):
        pass  # curses takes a while to prepare
    total += painter.send("x" * (len(frames) - 1)).drain(quiet=2)[0]
    painter.close()
    return total


def bytes_for_whole_games() -> None:
    for size, (name, (game, seed)) in product(SIZES, GAMES.items()):
        recorder = Recorder(size).start(game, seed).finish(smooth=True)
        ours, theirs = (_bytes_sent(which, recorder.frames) / 1000 for which in ("ours", "curses"))
        compare("bytes, a {} at {}x{}".format(name, *size), ours, theirs, "kB", 0.8)
        if name == "race" and size == SIZES[-1]:
            report(
                "the same race, each second", f"{ours / recorder.now:.1f} kB (at most 30)", ours <= 30 * recorder.now
            )


def _key_to_paint(
    name: str, size: Size, command: str, opening: list[str], keys: list[str], start: Callable[[Rig], Rig]
) -> None:
    """Presses the keys over and over, and times the last of them."""
    recorder = start(Recorder(size))
    del recorder.frames[:-1]
    for key in keys * ROUNDS:
        recorder.press(key).now += 1
    arcade = Stopwatch(*command.split(), program=COMMAND, size=size).until(b"quit")
    peer = _painter("curses", recorder.frames).until(b"quit")
    for key in opening:
        arcade.press(key).drain(quiet=1.5)
    peer.drain(quiet=0.5)
    rounds = [[(arcade.time_key(KEYS.get(key, key)), peer.time_key("x")) for key in keys][-1] for _ in range(ROUNDS)]
    compare("key to paint, {}, {}x{}".format(name, *size), *map(median, zip(*rounds, strict=True)), "ms", 3)
    arcade.close(), peer.close()


def key_to_paint() -> None:
    def on_map(rig: Rig) -> Rig:
        return rig.start(voyage(), 1)

    def in_quest(rig: Rig) -> Rig:
        return on_map(rig).press("2").settle()

    planets, duel = "planets --seed 1 --speed max", "chase --play runner --seed 1"
    stage, sky = "chase --stage marsh-patrol --seed 1", "planets --stage deep-field --seed 1"
    trail = "race --stage the-summit --seed 1"
    for size in SIZES:
        _key_to_paint("menu", size, "", [], ["down"], lambda rig: rig)
        _key_to_paint("map", size, planets, ["enter"], ["down"], on_map)
        _key_to_paint("duel", size, duel, ["enter"], ["left", "down"], lambda rig: rig.start(chase("runner"), 1))
        _key_to_paint(
            "a chase stage", size, stage, ["enter"], ["left", "down"], lambda rig: rig.start(CHASE_STAGE, 1).settle()
        )
        _key_to_paint("a sky", size, sky, ["enter", " "], ["down"], lambda rig: rig.start(SKY, 1).press(" "))
        _key_to_paint("a trail", size, trail, ["enter"], ["right"], lambda rig: rig.start(RACE_STAGE, 1).settle())
        _key_to_paint("a stored guess", size, planets, ["enter", "2"], ["9", "enter"], in_quest)


def start_to_first_answer() -> None:
    """In the platform's own folders, as a player has it: first without a settings file, and then with one."""
    home = Path(os.environ["ARCADE_HOME"])
    env = {"ARCADE_HOME": None, "XDG_CONFIG_HOME": str(home), "XDG_DATA_HOME": str(home)}
    peer = (sys.executable, "-c", "import blessed, os; os.write(1, b'quit'); input()")

    def milliseconds(program: tuple[str, ...]) -> float:
        started = time.perf_counter()
        process = Stopwatch(program=program, env=env).until(b"quit")
        if program is COMMAND:
            process.send("?").until(b"RULES")
        seconds = time.perf_counter() - started
        process.close()
        return seconds * 1000

    for measure, most in (("start to the first answered key", 1.8), ("the same with a settings file", 2.2)):
        rounds = [[milliseconds(program) for program in (COMMAND, peer)] for _ in range(21)]
        compare(measure, *map(median, zip(*rounds, strict=True)), "ms", most)
        (home / "ouch-arcade/config.toml").write_text("speed = 2\n")


def still_screens() -> None:
    for name, words, keys in (("menu", [], ""), ("map", ["planets"], "\r"), ("paused race", ["race"], "\rp")):
        arcade = Stopwatch(*words, program=COMMAND).until(b"quit")
        for key in keys:
            arcade.send(key).drain(quiet=0.1)
        arcade.drain(quiet=2)
        threads = [int(thread) for thread in os.listdir(f"/proc/{arcade.process.pid}/task")]
        before = sum(process_status(thread, "voluntary_ctxt_switches") for thread in threads)
        sent = arcade.drain(quiet=5)[0]
        wakes = sum(process_status(thread, "voluntary_ctxt_switches") for thread in threads) - before
        report(f"5 s on the {name}", f"{sent} bytes, {wakes} wake-ups", not sent and not wakes)
        arcade.close()


def memory_over_many_games() -> None:
    arcade, sizes = Stopwatch("--speed", "max", program=COMMAND).until(b"quit"), []
    for _ in range(100):
        for game in "13":
            arcade.send(game).until(b"Press Enter")
            for key in "\rrrrr":
                arcade.send(key).until(b"seed")
            arcade.send("\x1b").until(b"Continue")
        sizes.append(process_status(arcade.process.pid, "VmRSS") / 1024)
    compare("memory levels off: 1,000 games and 500", sizes[-1], sizes[len(sizes) // 2 - 1], "MiB", 1.05)
    arcade.close()


def main() -> None:
    bytes_for_whole_games()
    key_to_paint()
    start_to_first_answer()
    still_screens()
    memory_over_many_games()
