"""The small process between the arcade and a bot. It starts the bot confined, watches it, and says how it ended.

The arcade holds one end of a pipe, the lifeline. However the arcade ends, the system closes that pipe, and the keeper
then ends the bot and all that it has started. It imports no numpy, so it is safe for it to fork, even on macOS.
"""

import json
import os
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import NamedTuple

import psutil

from arcade.bots.confinement import confiner
from arcade.system.processes import Group, inherited_lifeline

ENDED = "\2"  # starts the keeper's one line, which follows the bot's answers
EXITED = "it exited without answering"
ASK_WHERE, STOP = b"?", b"."  # what the arcade can send down the lifeline
MOST_MEMORY, LARGEST_FILE, MOST_PROCESSES = 1 << 30, 64 << 20, 64
_SECONDS_BETWEEN_LOOKS = 0.1


class Plan(NamedTuple):
    """What a keeper is to run."""

    command: list[str]
    folder: str
    environment: dict[str, str]
    readable: list[str] | None  # None for a bot that is trusted


def _start(plan: Plan) -> Group:
    confine = None if plan.readable is None else partial(confiner(), plan.folder, plan.readable)
    # The system's own limit on memory stops a bot that grows too fast to be caught between two looks.
    return Group(plan.command, plan.folder, plan.environment, 2 * MOST_MEMORY, LARGEST_FILE, confine)


def _cap_passed(bot: Group) -> str | None:
    """Returns the cap that a bot's processes have passed, if any."""
    sizes = []
    for pid in bot.members():
        with suppress(OSError, psutil.Error):
            sizes.append(psutil.Process(pid).memory_info().rss)
    if len(sizes) > MOST_PROCESSES:
        return f"it ran more than {MOST_PROCESSES} processes"
    if sum(sizes) > MOST_MEMORY:
        return f"it used more than {MOST_MEMORY >> 30} GiB of memory"
    return None


def _cause_of_exit(status: int) -> str:
    if status < 0 and -status == signal.SIGXFSZ:
        return f"it wrote a file of more than {LARGEST_FILE >> 20} MiB"
    if status < 0:
        return f"it was killed by signal {-status} ({signal.strsignal(-status)})"
    return f"it exited with status {status}, without answering" if status else EXITED


def _report(cause: str) -> None:
    with suppress(OSError):  # the arcade has stopped listening
        os.write(1, f"{ENDED}{cause}\n".encode())


def _listen(orders: SimpleQueue[bytes]) -> None:
    """Passes on each order from the lifeline, and an empty one when that closes."""
    lifeline = inherited_lifeline()
    while order := os.read(lifeline, 1):
        orders.put(order)
    orders.put(b"")


def _watch(bot: Group) -> bool:
    """Returns when the bot is no longer wanted: True if the arcade said so, and False if the arcade has gone."""
    orders: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=[orders], daemon=True).start()
    while True:
        try:
            order = orders.get(timeout=_SECONDS_BETWEEN_LOOKS)
        except Empty:
            if cause := _cap_passed(bot):
                _report(cause)
                bot.end()
            continue
        if order != ASK_WHERE:
            return order == STOP
        bot.interrupt()


def main(plan: Plan) -> None:
    """Runs the bot with the keeper's own input and output, so that no move passes through here."""
    try:
        bot = _start(plan)
    except OSError as error:
        return _report(f"it cannot be run: {error.strerror}")
    except (subprocess.SubprocessError, RuntimeError):
        return _report("it was not run, because the system refused to confine it")
    threading.Thread(target=lambda: _report(_cause_of_exit(bot.first.wait())), daemon=True).start()
    try:
        is_arcade_alive = _watch(bot)
    finally:
        bot.end()
    bot.first.wait()
    if not is_arcade_alive:
        shutil.rmtree(plan.folder, ignore_errors=True)
    return None


if __name__ == "__main__":
    main(Plan(*json.loads(sys.argv[1])))
