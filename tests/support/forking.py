"""Runs Python's command lines in forks of a process that has imported the arcade, since importing is most of a command.

Each command is still a process of its own, on real pipes or a real pseudo-terminal, with only the classic games solved
and the Tour's files read.
It ends as Python always ends, but does not take its modules apart.
Run as a script, this file is the process that forks.
"""

import atexit
import fcntl
import gc
import json
import os
import runpy
import select
import selectors
import signal
import socket
import struct
import subprocess
import sys
import termios
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache
from importlib import import_module
from pathlib import Path

PACKAGE = Path(__file__).parents[2] / "arcade"
FOLDERS = ["analysis", "cli", "games", "modes", "narration", "play", "screens", "store", "terminal", "ui"]
OTHER_MODULES = [
    "arcade.hosts.local",
    "arcade.hosts.ssh.server",
    "charset_normalizer",
    "confusable_homoglyphs.confusables",
    "fasteners",
    "numpy.random",
    "psutil",
    "tabulate",
    "tomlkit",
    "tqdm",
    "xlsxwriter",
]
NUMBER = struct.Struct("i")  # a process's id, or its exit status
STATUSES = []  # in a fork, the one with which its program has ended


class Forker:
    """Starts the process that forks, which ends when this one does."""

    def __init__(self, environment, before=()):
        self._orders, theirs = socket.socketpair()
        with theirs:
            self._process = subprocess.Popen(
                [*before, sys.executable, "-m", __name__, str(theirs.fileno())],
                **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE),
                pass_fds=[theirs.fileno()],
                cwd=PACKAGE.parent,
                env={**environment, "OPENBLAS_NUM_THREADS": "1"},
            )
        atexit.register(self._orders.close)
        assert self._orders.recv(1), f"the arcade cannot be imported:\n{self._process.stderr.read().decode()}"

    def start(self, words, streams, environment):
        """Starts `python WORDS`, whose input, output and errors are these three descriptors."""
        line, theirs = socket.socketpair()
        with theirs:
            socket.send_fds(self._orders, [b"."], [*streams, theirs.fileno()])
        line.sendall(json.dumps([[*map(str, words)], os.getcwd(), environment]).encode() + b"\n")
        return Fork(line)

    def run(self, words, answers, environment, timeout):
        """Returns what `subprocess.run` would."""
        (their_input, stdin), (stdout, their_output), (stderr, their_errors) = os.pipe(), os.pipe(), os.pipe()
        theirs = [their_input, their_output, their_errors]
        fork = self.start(words, theirs, environment)
        for descriptor in theirs:
            os.close(descriptor)
        with ThreadPoolExecutor(3) as threads:
            threads.submit(write_all, stdin, answers.encode())
            output, errors = threads.submit(read_all, stdout), threads.submit(read_all, stderr)
            try:
                fork.wait(timeout)
            finally:
                fork.kill()
        return subprocess.CompletedProcess(["python", *words], fork.returncode, output.result(), errors.result())


class Fork:
    """As much of `subprocess.Popen` as the tests use."""

    def __init__(self, line):
        self._line = line
        self.pid, self.returncode = self._number(), None

    def _number(self):
        return NUMBER.unpack(self._line.recv(NUMBER.size, socket.MSG_WAITALL))[0]

    def wait(self, timeout=None):
        if self.returncode is None:
            with selectors.DefaultSelector() as selector:
                selector.register(self._line, selectors.EVENT_READ)
                if not selector.select(timeout):
                    raise subprocess.TimeoutExpired("arcade", timeout)
            with self._line:
                self.returncode = self._number()
        return self.returncode

    def poll(self):
        with suppress(subprocess.TimeoutExpired):
            self.wait(0)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def write_all(descriptor, data):
    with suppress(BrokenPipeError), open(descriptor, "wb") as pipe:
        pipe.write(data)


def read_all(descriptor):
    with open(descriptor, encoding="utf-8") as pipe:
        return pipe.read()


def take_terminal(ignore=()):
    """Makes the terminal on standard input this process's own, so that its keys send signals."""
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    for number in (signal.SIGINT, signal.SIGQUIT, signal.SIGHUP, signal.SIGTSTP):
        signal.signal(number, signal.SIG_IGN if number in ignore else signal.SIG_DFL)


def read_each_stage_once():
    """The tests open the same few stages thousands of times, and the TOML library is slow."""
    stage = import_module("arcade.engine.stage")
    stage.TomlText = lru_cache(maxsize=256)(stage.TomlText)


def import_the_arcade():
    gc.disable()
    for folder in FOLDERS:
        for file in sorted((PACKAGE / folder).rglob("[!_]*.py")):
            import_module(".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts))
    for name in OTHER_MODULES:
        import_module(name)
    read_each_stage_once()
    games, stages = import_module("arcade.games.catalog"), import_module("arcade.play.stages")
    catalog, new_catalog = games.standard_catalog(), games.standard_catalog
    games.standard_catalog = lambda *extras: new_catalog(*extras) if extras else catalog
    for game_type in catalog:
        for setup in game_type.modes:
            game_type.coach(setup.rules)
    for stop in stages.whole_tour(catalog):
        stages.tour_setup(catalog, stop)
    routes = import_module("arcade.routes").standard_routes(catalog)
    import_module("arcade.cli.parser").parse_arguments(["scores"], routes)  # which reads the assets
    import_module("arcade.bots.confinement").why_unconfined()  # which loads this system's libraries
    gc.freeze()
    gc.enable()


def fork_for_each_order(orders):
    """Returns only in a fork, with the streams and the line of its order. Reports each exit status down that line."""
    lines = {}
    bell, ringer = socket.socketpair()
    ringer.setblocking(False)
    signal.set_wakeup_fd(ringer.fileno())
    signal.signal(signal.SIGCHLD, lambda *_: None)  # so that the end of a fork rings the bell
    orders.send(b".")
    while True:
        if bell in select.select([bell, orders], [], [])[0]:
            bell.recv(4096)
            report_endings(lines)
            continue
        descriptors = socket.recv_fds(orders, 1, 4)[1]
        if not descriptors:
            os._exit(0)
        streams, line = descriptors[:3], socket.socket(fileno=descriptors[3])
        pid = os.fork()
        if pid == 0:
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            signal.set_wakeup_fd(-1)
            for each in (orders, bell, ringer, *lines.values()):
                each.close()
            return streams, line
        lines[pid] = line
        for descriptor in streams:
            os.close(descriptor)


def report_endings(lines):
    for pid in list(lines):
        has_ended, status = os.waitpid(pid, os.WNOHANG)
        if has_ended:
            with lines.pop(pid) as line, suppress(ConnectionError):
                line.sendall(NUMBER.pack(os.waitstatus_to_exitcode(status)))


def become_the_command(streams, line):
    """Reads its order, reports its id, and returns the words to run."""
    with line, line.makefile() as order:
        words, folder, environment = json.loads(order.readline())
        for number, descriptor in enumerate(streams):
            os.dup2(descriptor, number)
            os.close(descriptor)
        if os.isatty(0):
            os.setsid()
            take_terminal()
            signal.signal(signal.SIGINT, signal.default_int_handler)
            sys.stdout.reconfigure(line_buffering=True)
        line.sendall(NUMBER.pack(os.getpid()))
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.path[0] = folder
    return words


def run_as_python(flag, target, *words):
    """Does what `python -m MODULE` or `python -c CODE` does, and notes the exit status for `end_quickly`."""
    sys.argv[:] = [flag, *words]
    try:
        if flag == "-m":
            runpy.run_module(target, run_name="__main__", alter_sys=True)
        else:
            exec(target, {"__name__": "__main__"})
    except SystemExit as ending:
        STATUSES.append(ending.code or 0)
        raise
    STATUSES.append(0)


def end_quickly():
    """Comes after the threads and every other exit handler. To free each module would be half of a short command."""
    if STATUSES and isinstance(STATUSES[0], int):
        gc.collect()  # so that a job or a file that was left open still complains
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(STATUSES[0])


if __name__ == "__main__":
    atexit.register(end_quickly)
    import_the_arcade()
    run_as_python(*become_the_command(*fork_for_each_order(socket.socket(fileno=int(sys.argv[1])))))
