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
from collections.abc import Callable, Coroutine
from contextlib import closing
from functools import partial
from pathlib import Path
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
SLOWEST_PACE = 0.9  # ticks a second; below this the server has given out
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


def _ticks_stored(home: Path) -> int:
    """Reads with sqlite3 itself, since `Database` would upgrade the store of 1.1.0."""
    query = "SELECT sum(length(moves) - length(replace(moves, 'hare', 'har'))) FROM games WHERE game = 'race'"
    with closing(sqlite3.connect(home / database_path().name)) as database:
        return database.execute(query).fetchone()[0] or 0


def cpu_seconds(pid: int) -> float:
    return sum(map(int, Path(f"/proc/{pid}/stat").read_text().split()[13:15])) / os.sysconf("SC_CLK_TCK")


class Load(NamedTuple):
    """How a server bore one crowd."""

    p50: float  # milliseconds from a key to its paint
    p99: float
    times_alone: float  # that p99, against the p99 of one session alone
    kibibytes_each: float
    core_share: float
    pace: float  # ticks a second in each race

    def meets_targets(self) -> bool:
        return self.times_alone <= 10 and self.kibibytes_each <= 300 and self.pace >= 0.98

    def __str__(self) -> str:
        keys = f"p50 {self.p50:.1f} ms, p99 {self.p99:.1f} ms = {self.times_alone:.1f} x alone"
        return f"{keys}, {self.kibibytes_each:.0f} KiB each, {self.core_share:.0%} CPU, {self.pace:.2f} ticks a second"


async def crowds(home: Path, server: ServerProcess, keys: list[asyncssh.SSHKey]) -> list[Load]:
    pid, pressers, racers = server.process.pid, [await join(server.port, keys[0], "planets")], []
    await asyncio.sleep(1)
    await press_keys(pressers[0], interval=0.1, seconds=SECONDS)
    alone, empty = percentile(pressers[0].latencies, 0.99), process_status(pid, "VmRSS")
    loads = []
    for crowd in CROWDS:
        for number in range(len(pressers) + len(racers), crowd):
            group, command = (racers, "race") if number % 2 else (pressers, "planets")
            group.append(await join(server.port, keys[number], command))
        await asyncio.sleep(3)
        gc.collect(), gc.freeze()  # the clients' own pauses are not the server's
        for client in pressers:
            client.latencies.clear()
        ticks, cpu, started = _ticks_stored(home), cpu_seconds(pid), time.monotonic()
        await asyncio.gather(*(press_keys(client, 1, SECONDS) for client in pressers))
        seconds, latencies = time.monotonic() - started, [ms for client in pressers for ms in client.latencies]
        p50, p99 = percentile(latencies, 0.5), percentile(latencies, 0.99)
        each = (process_status(pid, "VmRSS") - empty) / crowd
        core_share = (cpu_seconds(pid) - cpu) / seconds
        pace = (_ticks_stored(home) - ticks) / seconds / len(racers)
        loads.append(Load(p50, p99, p99 / alone, each, core_share, pace))
    for client in pressers + racers:
        client.channel.get_connection().abort()
    return loads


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


def crowds_in_release(keys: list[asyncssh.SSHKey]) -> list[Load]:
    """Runs the same crowds against 1.1.0."""
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        unpack_release(home)
        fingerprints = [key.get_fingerprint() for key in keys]
        subprocess.run([*_within(home), sys.executable, "-c", _ENROL, *fingerprints], check=True)
        return on_one_core(partial(crowds, home), keys, partial(ReleaseServer, home))


def beside_release(keys: list[asyncssh.SSHKey]) -> None:
    """A server whose core is full does fewer ticks, so processor times compare fairly only where both keep pace."""
    ours, peers = on_one_core(partial(crowds, database_path().parent), keys), crowds_in_release(keys)
    for crowd, load, peer in zip(CROWDS, ours, peers, strict=True):
        report(f"{crowd:,} sessions", str(load), load.meets_targets())
        report("the same in 1.1.0", str(peer))
        if min(load.pace, peer.pace) >= SLOWEST_PACE:
            compare("processor time, and in 1.1.0", 100 * load.core_share, 100 * peer.core_share, "% of a core", 0.6)
        else:
            report("processor time, and in 1.1.0", "not compared, since a server fell behind")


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


def on_one_core(
    measure: Callable[[ServerProcess, list], Coroutine], keys: list[asyncssh.SSHKey], start: Callable = ServerProcess
) -> Any:
    """Runs a server on the first core, and its clients on the last."""
    cores = sorted(os.sched_getaffinity(0))
    with tempfile.TemporaryDirectory() as folder:
        os.sched_setaffinity(0, cores[:1])
        with closing(start(Path(folder), "--max-sessions", 5000, "--max-per-address", 5000)) as server:
            os.sched_setaffinity(0, cores[-1:])
            result = asyncio.run(measure(server, keys))
    os.sched_setaffinity(0, cores)
    return result


def enrolled_keys(count: int) -> list[asyncssh.SSHKey]:
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    keys = [new_key() for _ in range(count)]
    with closing(Database(database_path())) as database:
        for number, key in enumerate(keys):
            Roster(database).enrol(f"player {number}", key.get_fingerprint())
    return keys


def main() -> None:
    keys = enrolled_keys(max(CROWDS))
    beside_release(keys)
    on_one_core(churn, keys)
