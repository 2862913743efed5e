"""A noisy neighbour: what the others' keys take while one session sends all that the limits allow."""

import asyncio
import gc
import os
from multiprocessing import get_context

from arcade.hosts.ssh import asyncssh
from arcade.hosts.ssh.limits import Limits
from benchmarks.common import percentile, report
from benchmarks.load import enrolled_keys, join, on_one_core, press_keys
from tests.support.server import ServerProcess, connect

OTHERS, INTERVAL, SECONDS = 20, 0.1, 6
BURST = 15_000
# What the neighbour opens, the keys that lead to its screen, and what it then repeats.
NOISES = {
    "the chase's options": ("chase", b"", b"l"),
    "the menu and the scores": ("", b"", b"6\x1b\x1b"),
    "the history": ("", b"5", b"jk"),
    "the settings": ("", b"7", b"l"),
    "hints and the heat map": ("chase --play runner --speed max", b"\r", b"im1"),
    "new races, flat out": ("race --speed max", b"\r", b"r"),
    "redraws": ("planets", b"\r", b"\x0c"),
    "plain mode's scores": ("--plain", b"", b"scores\r"),
    "plain mode's races": ("--plain --speed max", b"", b"1\r"),
    "puzzles": ("puzzles", b"", b"1\rr"),
    "resizes": ("planets", b"\r", None),
    "new sizes, each left to be drawn": ("planets", b"\r", b""),
}


async def _make_noise(port: int, key: asyncssh.SSHKey, command: str, opening: bytes, keys: bytes | None) -> None:
    """A burst in one packet, then one in single bytes on another session, and then the steady limit on both."""
    async with connect(port, key) as connection:
        details = {"term_type": "xterm-256color", "term_size": (80, 24), "encoding": None}
        channels = [(await connection.create_session(asyncssh.SSHClientSession, command, **details))[0] for _ in "ab"]
        await asyncio.sleep(0.3)
        for channel in channels:
            channel.write(opening)
        await asyncio.sleep(0.3)
        if keys:
            channels[0].write(keys * (BURST // len(keys)))
            for number in range(BURST // 10):
                channels[1].write(keys[number % len(keys) :][:1])
                await asyncio.sleep(0)
        for turn in range(10**9):
            for channel in channels:
                if keys:
                    channel.write(keys)
                else:
                    channel.change_terminal_size(80 + turn * 37 % 160, 24 + turn % 45)
            pause = 1.1 * len(keys or b"a resize counts as 20") / Limits().input_per_second
            await asyncio.sleep(0.3 if keys == b"" else pause)


def _be_noisy(port: int, private_key: bytes, command: str, opening: bytes, keys: bytes | None) -> None:
    os.nice(19)
    asyncio.run(_make_noise(port, asyncssh.import_private_key(private_key), command, opening, keys))


async def _measure(server: ServerProcess, keys: list[asyncssh.SSHKey]) -> None:
    port = server.port
    others = [await join(port, key, "planets") for key in keys[:OTHERS]]
    gc.collect(), gc.freeze()  # the clients' own pauses are not the server's

    async def latencies() -> list[float]:
        await asyncio.sleep(0.5)
        for client in others:
            client.latencies.clear()
        await asyncio.gather(*(press_keys(client, INTERVAL, SECONDS) for client in others))
        return [milliseconds for client in others for milliseconds in client.latencies]

    await asyncio.sleep(1)
    quiet = percentile(await latencies(), 0.99)
    report("a quiet server", f"p99 {quiet:.1f} ms")
    for key, (name, noise) in zip(keys[OTHERS:], NOISES.items(), strict=True):
        # In a process of its own, or its sending would be counted against the others' keys.
        neighbour = get_context("spawn").Process(target=_be_noisy, args=(port, key.export_private_key(), *noise))
        neighbour.start()
        samples = await latencies()
        if not neighbour.is_alive():
            raise RuntimeError("the neighbour was cut off, so nothing has been measured")
        neighbour.kill(), neighbour.join()
        p99, worst = percentile(samples, 0.99), max(samples)
        figures = f"p99 {p99:.1f} ms = {p99 / quiet:.1f} x quiet (at most 5), worst {worst:.0f} ms (at most 100)"
        report(name, figures, p99 <= 5 * quiet and worst <= 100)


def main() -> None:
    on_one_core(_measure, enrolled_keys(OTHERS + len(NOISES)))
