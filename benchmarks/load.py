"""`arcade serve` on one core, with its clients on another. Every client has an identity, so every move is stored."""

import asyncio
import gc
import os
import random
import resource
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Coroutine, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from arcade.hosts.ssh import asyncssh
from arcade.store.database import Database
from arcade.store.home import database_path
from arcade.store.roster import Roster
from benchmarks.common import DOWN, compare, percentile, process_status, report, unpack_release
from tests.support.server import ServerProcess, connect, new_key
from tests.support.terminal import ARCADE, environment

CROWDS = (100, 1000, 1500)
SECONDS = 30
FULL_PACE = 0.98  # ticks a second
SIDE_BY_SIDE = 500  # sessions on each of two servers that share a core
CORES = sorted(os.sched_getaffinity(0))
_ENROL = """
import sys
from arcade.store.database import Database
from arcade.store.home import database_path
from arcade.store.roster import Roster
roster = Roster(Database(database_path()))
for number, fingerprint in enumerate(sys.argv[1:]):
    roster.enrol(f"player {number}", fingerprint)
"""


class Client(asyncssh.SSHClientSession):
    def __init__(self) -> None:
        self.ready = asyncio.Event()
        self.latencies: list[float] = []
        self._pressed_at: float | None = None

    def connection_made(self, channel: asyncssh.SSHClientChannel) -> None:
        self.channel = channel

    def data_received(self, data: bytes, datatype: object) -> None:
        if self._pressed_at:
            self.latencies.append((time.perf_counter() - self._pressed_at) * 1000)
            self._pressed_at = None
        if b"quit" in data:
            self.ready.set()
        if b"seed" in data.lower():  # the result of a race
            self.channel.write(DOWN + b"r")  # r alone would be taken for a key that was meant to skip the finish

    def press(self, key: bytes = DOWN) -> None:
        """A key that is still waiting for its paint goes on counting."""
        self._pressed_at = self._pressed_at or time.perf_counter()
        self.channel.write(key)


async def join(port: int, key: asyncssh.SSHKey | None, command: str) -> Client:
    connection = await connect(port, key, encryption_algs=["aes128-gcm@openssh.com"])
    _, client = await connection.create_session(
        Client, command, term_type="xterm-256color", term_size=(120, 36), encoding=None
    )
    await client.ready.wait()
    client.channel.write(b"\r")
    return client


async def press_keys(client: Client, interval: float, seconds: float) -> None:
    await asyncio.sleep(random.uniform(0, interval))
    for _ in range(round(seconds / interval)):
        client.press()
        await asyncio.sleep(interval)


def _ticks_by_race(home: Path) -> dict[int, int]:
    """Returns the ticks stored in each race that is under way. `Database` would upgrade the store of 1.1.0."""
    ticks = "length(moves) - length(replace(moves, 'hare', 'har'))"
    query = f"SELECT id, {ticks} FROM games WHERE game = 'race' AND outcome IS NULL AND moves != ''"
    with closing(sqlite3.connect(home / database_path().name)) as database:
        return dict(database.execute(query))


def cpu_seconds(pid: int) -> float:
    return sum(map(int, Path(f"/proc/{pid}/stat").read_text().split()[13:15])) / os.sysconf("SC_CLK_TCK")


class Load(NamedTuple):
    """How a server bore one crowd."""

    p50: float  # milliseconds from a key to its paint
    p99: float
    kibibytes: int
    core_share: float
    pace: float  # ticks a second in each race


class Crowd:
    """The clients of one server. Half watch a race, and half press an arrow on the voyage's map."""

    def __init__(self, home: Path, server: ServerProcess, keys: list[asyncssh.SSHKey]) -> None:
        self._home, self._server, self._keys = home, server, keys
        self._clients: list[Client] = []
        self._left_by_others = set(_ticks_by_race(home))

    async def grow_to(self, size: int) -> None:
        for number in range(len(self._clients), size):
            self._clients.append(await join(self._server.port, self._keys[number], "race" if number % 2 else "planets"))
        await asyncio.sleep(3)
        gc.collect(), gc.freeze()  # the clients' own pauses are not the server's

    async def measure(self, interval: float = 1) -> Load:
        """The pace is that of the races which ran all through, since a finish and a start have pauses of their own."""
        pid, pressers = self._server.process.pid, self._clients[::2]
        for client in pressers:
            client.latencies.clear()
        before, cpu, started = _ticks_by_race(self._home), cpu_seconds(pid), time.monotonic()
        await asyncio.gather(*(press_keys(client, interval, SECONDS) for client in pressers))
        after, cpu, seconds = _ticks_by_race(self._home), cpu_seconds(pid) - cpu, time.monotonic() - started
        latencies = [ms for client in pressers for ms in client.latencies]
        ticks = [after[race] - before[race] for race in (before.keys() & after.keys()) - self._left_by_others]
        p50, p99, pace = percentile(latencies, 0.5), percentile(latencies, 0.99), fmean(ticks or [0]) / seconds
        return Load(p50, p99, process_status(pid, "VmRSS"), cpu / seconds, pace)

    def leave(self) -> None:
        for client in self._clients:
            client.channel.get_connection().abort()


class ReleaseServer(ServerProcess):
    """The server of 1.1.0, run from the folder that it was unpacked in. Its greeting is shorter."""

    def __init__(self, home: Path, folder: Path, *words: object) -> None:
        command = [*_within(home), *ARCADE, "serve", "--port", "0", *map(str, words)]
        with open(folder / "server.log", "a") as log:
            self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, env=environment(), text=True)
        self.port = int(self.process.stdout.readline().rpartition(":")[2])


def _within(home: Path) -> tuple[str, ...]:
    """Goes before a command, which then finds both its source and its store in that folder."""
    return "env", "-C", str(home), f"ARCADE_HOME={home}", f"PYTHONPATH={home}"


@contextmanager
def release_home(keys: list[asyncssh.SSHKey]) -> Iterator[Path]:
    """Yields a folder that holds 1.1.0, and a store of its own making with a player for each key."""
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        unpack_release(home)
        fingerprints = [key.get_fingerprint() for key in keys]
        subprocess.run([*_within(home), sys.executable, "-c", _ENROL, *fingerprints], check=True)
        yield home


async def growing(name: str, home: Path, server: ServerProcess, keys: list[asyncssh.SSHKey]) -> None:
    crowd = Crowd(home, server, keys)
    await crowd.grow_to(1)
    alone = await crowd.measure(interval=0.1)
    for size in CROWDS:
        await crowd.grow_to(size)
        load = await crowd.measure()
        times_alone, each = load.p99 / alone.p99, (load.kibibytes - alone.kibibytes) / size
        figures = f"p50 {load.p50:.1f} ms, p99 {load.p99:.1f} ms = {times_alone:.1f} x alone, {each:.0f} KiB each"
        figures += f", {load.core_share:.0%} CPU, {load.pace:.2f} ticks a second"
        report(f"{size:,} sessions, {name}", figures, times_alone <= 10 and each <= 300 and load.pace >= FULL_PACE)
    crowd.leave()


async def side_by_side(crowds: list[Crowd]) -> None:
    """Loads both servers at the same moment on the same core, so that the machine's changes of speed cancel out."""
    await asyncio.gather(*(crowd.grow_to(SIDE_BY_SIDE) for crowd in crowds))
    ours, peer = await asyncio.gather(*(crowd.measure() for crowd in crowds))
    if min(ours.pace, peer.pace) >= FULL_PACE:
        compare("processor time, and in 1.1.0", 100 * ours.core_share, 100 * peer.core_share, "% of a core", 0.6)
    else:  # a server that falls behind does less work, and so would look cheaper
        paces = f"{ours.pace:.2f} / {peer.pace:.2f} ticks a second"
        report("processor time, and in 1.1.0", f"not comparable, since the core is full: {paces}", met=False)
    for crowd in crowds:
        crowd.leave()


def beside_release(keys: list[asyncssh.SSHKey]) -> None:
    ours = database_path().parent
    with release_home(keys) as theirs:
        with first_core(ServerProcess) as own, first_core(partial(ReleaseServer, theirs)) as peer:
            asyncio.run(
                side_by_side([Crowd(ours, own, keys[-SIDE_BY_SIDE:]), Crowd(theirs, peer, keys[-SIDE_BY_SIDE:])])
            )
        on_one_core(partial(growing, "now", ours), keys)
        on_one_core(partial(growing, "in 1.1.0", theirs), keys, partial(ReleaseServer, theirs))


async def churn(server: ServerProcess, keys: list[asyncssh.SSHKey]) -> None:
    async def join_and_drop(key: asyncssh.SSHKey, times: int) -> None:
        for _ in range(times):
            client = await join(server.port, key, "race")
            await asyncio.sleep(0.02)
            client.channel.get_connection().abort()

    readings, pid = [], server.process.pid
    for joins in (1000, 10_000):
        await asyncio.gather(*(join_and_drop(key, joins // 20) for key in keys[:20]))
        await asyncio.sleep(2)
        readings.append((process_status(pid, "VmRSS") / 1024, len(os.listdir(f"/proc/{pid}/fd"))))
    compare("memory after and before 10,000 joins and drops", readings[1][0], readings[0][0], "MiB", 1.05)
    compare("descriptors after and before", readings[1][1], readings[0][1], "open", 1)


@contextmanager
def first_core(start: Callable) -> Iterator[ServerProcess]:
    """Runs a server on the first core. Meanwhile this process, which has the clients, keeps to the last."""
    with tempfile.TemporaryDirectory() as folder:
        os.sched_setaffinity(0, CORES[:1])
        with closing(start(Path(folder), "--max-sessions", 5000, "--max-per-address", 5000)) as server:
            os.sched_setaffinity(0, CORES[-1:])
            yield server
    os.sched_setaffinity(0, CORES)


def on_one_core(
    measure: Callable[[ServerProcess, list], Coroutine], keys: list[asyncssh.SSHKey], start: Callable = ServerProcess
) -> Any:
    with first_core(start) as server:
        return asyncio.run(measure(server, keys))


def enrolled_keys(count: int) -> list[asyncssh.SSHKey]:
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    keys = [new_key() for _ in range(count)]
    with closing(Database(database_path())) as database:
        for number, key in enumerate(keys):
            Roster(database).enrol(f"player {number}", key.get_fingerprint())
    return keys


def main() -> None:
    keys = enrolled_keys(max(CROWDS) + SIDE_BY_SIDE)  # a player who came back would find a paused game
    beside_release(keys)
    on_one_core(churn, keys)
