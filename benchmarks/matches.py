"""500 matches at once on one core, and then the same while the host exports 100,000 games."""

import asyncio
import gc
import random
import subprocess
import time
from functools import partial

from arcade.hosts.ssh import asyncssh
from arcade.store.home import database_path
from benchmarks.common import compare, measured_run, percentile, process_status, report
from benchmarks.load import Client, cpu_seconds, enrolled_keys, join, on_one_core, press_keys
from benchmarks.store import fill
from tests.support.server import ServerProcess, connect
from tests.support.terminal import ARCADE, environment

MATCHES, SECONDS = 500, 30
THINKING = (2.0, 6.0)  # seconds for a move
_ASKING = "▼◄►".encode()  # in the footer; a word would lack any letter that was already in its place


class Duellist(Client):
    """Takes its first choice when it is asked, and times that key. It is always ready for another game."""

    def __init__(self) -> None:
        super().__init__()
        self._wanted, self._arrived = b"", asyncio.Event()
        self._thought: asyncio.TimerHandle | None = None

    def data_received(self, data: bytes, datatype: object) -> None:
        super().data_received(data, datatype)
        if self._wanted and self._wanted in data:
            self._arrived.set()
        if _ASKING in data or b"seed" in data:
            self._forget()
            answer = partial(self.press, b"1") if _ASKING in data else partial(self.channel.write, b"r")
            self._thought = asyncio.get_running_loop().call_later(random.uniform(*THINKING), answer)

    def _forget(self) -> None:
        if self._thought:
            self._thought.cancel()

    def connection_lost(self, error: Exception | None) -> None:
        self._forget()

    async def send_until(self, keys: bytes, wanted: bytes) -> None:
        self._wanted = wanted
        self._arrived.clear()
        self.channel.write(keys)
        await asyncio.wait_for(self._arrived.wait(), 60)


async def _pair(port: int, keys: list[asyncssh.SSHKey]) -> list[Duellist]:
    """Those who are free are at the top of the lobby, and here that is only the partner."""
    pair = []
    for key in keys:
        connection = await connect(port, key, encryption_algs=["aes128-gcm@openssh.com"])
        options = {"term_type": "xterm-256color", "term_size": (120, 36), "encoding": None}
        pair.append((await connection.create_session(Duellist, **options))[1])
        await pair[-1].ready.wait()
    for client, sign in zip(pair, (b"waiting", b"game 1"), strict=True):
        await client.send_until(b"8", b"LOBBY")
        await client.send_until(b"\r", sign)
    return pair


async def _measure(name: str, pid: int, clients: list[Duellist], alone: float, empty: int, wait) -> None:
    for client in clients:
        client.latencies.clear()
    cpu, started = cpu_seconds(pid), time.monotonic()
    await wait
    seconds, latencies = time.monotonic() - started, [ms for client in clients for ms in client.latencies]
    p99, each = percentile(latencies, 0.99), (process_status(pid, "VmRSS") - empty) / len(clients)
    figures = (
        f"{len(latencies) / seconds:.0f} moves a second, p50 {percentile(latencies, 0.5):.1f} ms, p99 {p99:.1f} ms"
    )
    figures += f" = {p99 / alone:.1f} x alone, {each:.0f} KiB each, {(cpu_seconds(pid) - cpu) / seconds:.0%} CPU"
    report(name, figures, p99 <= 10 * alone and each <= 300)


async def _crowd(server: ServerProcess, keys: list[asyncssh.SSHKey]) -> None:
    pid, single = server.process.pid, await join(server.port, None, "planets")
    await asyncio.sleep(1)
    await press_keys(single, interval=0.1, seconds=SECONDS / 2)
    alone, empty = percentile(single.latencies, 0.99), process_status(pid, "VmRSS")
    clients = [
        client for first in range(0, len(keys), 2) for client in await _pair(server.port, keys[first : first + 2])
    ]
    gc.collect(), gc.freeze()  # the clients' own pauses are not the server's
    await _measure(f"{MATCHES} matches", pid, clients, alone, empty, asyncio.sleep(SECONDS))
    export = asyncio.ensure_future(asyncio.to_thread(_export))
    await _measure("the same, during results --csv", pid, clients, alone, empty, export)
    for client in (single, *clients):
        client.channel.get_connection().abort()


def _export() -> None:
    """Its output is dropped, since reading it here would hold up the clients."""
    subprocess.run([*ARCADE, "results", "--csv"], stdout=subprocess.DEVNULL, env=environment(), check=True)


def main() -> None:
    fill(database_path().parent, 100_000)
    compare(
        "memory to export 100,000 games, and none",
        measured_run("results", "--csv").mebibytes,
        measured_run("results", "--csv", "--since", "2999-01-01").mebibytes,
        "MiB",
        1.2,
    )
    on_one_core(_crowd, enrolled_keys(2 * MATCHES))
