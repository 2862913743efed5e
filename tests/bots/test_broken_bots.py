"""Students' code is broken code. Each fault costs only its own bot, and leaves no process behind."""

import json
import os
import signal
import subprocess

import pytest

from tests.support.terminal import ARCADE, environment, run, until

HEAD = "import os, sys, time\n\ndef choose(view, choices):\n"
BROKEN = {
    "syntax.py": (HEAD + "    return choices[0\n", "syntax.py, line 4: SyntaxError"),
    "raises.py": (HEAD + "    pass\n    return view['nope']\n", "raises.py, line 5: KeyError: 'nope'"),
    "illegal.py": (HEAD + "    return 'North 3'\n", "illegal.py, line 3: choose returned 'North 3'"),
    "loops.py": (
        HEAD + "    while view['turns']: print('x' * 999)\n    return choices[0]",
        "loops.py, line 4: it ran out of time",
    ),
    "exits.py": (HEAD + "    sys.exit()\n", "exits.py, line 4: it exited"),
    "dies.py": (HEAD + "    os._exit(1)\n", "dies.py: it exited without answering"),
    "asks.py": (HEAD + "    return input()\n", "asks.py, line 4: EOFError"),
    "empty.py": ("", "defines no function choose"),
    "escape.py": (HEAD + "    raise ValueError('\\x1b[2J')\n", "ValueError: ?[2J"),
    "flood": ("#!/bin/sh\nyes\n", "flood: it sent a flood"),
    "noisy": ("#!/bin/sh\nyes >&2\n", "noisy: it sent a flood"),
    "early": ("#!/bin/sh\necho oh dear >&2\n", "after saying 'oh dear'"),
    "wrong": ("#!/bin/sh\nwhile read line; do echo up; done\n", "it answered 'up'"),
    "headless": ("not a program", "it cannot be run"),
}
# It starts a child of its own, writes down both process ids, and never answers.
STUBBORN = "#!/bin/sh\ntrap '' INT TERM HUP\nsleep 600 &\necho $$ $! >> pids\nwait\n"


def write(folder, name, text):
    (folder / name).write_text(text)
    (folder / name).chmod(0o755)


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True).stdout.strip()
    return bool(state) and not state.startswith("Z")


def test_each_fault_forfeits_with_its_cause_and_the_others_finish(tmp_path):
    for name, (text, _) in BROKEN.items():
        write(tmp_path, name, text)
    done = run("bots", "chase", tmp_path, "careful", "--games", 200, "--seed", 1, "--move-time", 0.3, "--json")
    careful, *others = json.loads(done.stdout)
    assert (done.returncode, done.stderr, careful["bot"], careful["faults"], len(others)) == (
        0,
        "",
        "careful",
        0,
        len(BROKEN),
    )
    for row in others:
        assert BROKEN[row["bot"]][1] in row["first_fault"]
        assert (row["faults"], row["won"], row["chance"]) == (200, 0, pytest.approx(0, abs=0.01))


def test_a_rare_fault_costs_that_game_and_all_the_chance_that_it_had(tmp_path):
    text = "def choose(view, choices):\n    assert view['turns'] != 20\n"
    text += "    return choices[view['lands'][1][1] < view['lands'][0][1]]"
    write(tmp_path, "rare.py", text)
    write(tmp_path, "sound.py", text.replace("!= 20", ">= 0"))
    sound, rare = json.loads(run("bots", "chase", tmp_path, "--games", 60, "--seed", 1, "--json").stdout)
    assert (sound["bot"], sound["faults"], 0 < rare["faults"] < 30) == ("sound.py", 0, True)
    assert rare["chance"] < sound["chance"]
    write(tmp_path, "rare.py", text.replace("!= 20", "!= 2"))
    assert "forfeits at its choice 2: rare.py, line 2" in run("chase", "--bot", tmp_path / "rare.py").stderr


@pytest.mark.slow
def test_a_quest_that_never_ends_and_a_bot_that_never_starts_are_given_up_on(tmp_path):
    write(
        tmp_path,
        "stuck.py",
        "def choose(view, choices): return 'guess 1' if view['quest'] else 'fly 1' if view['planet'] != 1 else 'fly 2'",
    )
    write(tmp_path, "stubborn", STUBBORN)
    rows = json.loads(run("bots", "planets", tmp_path, "--seed", 1, "--json", cwd=tmp_path).stdout)
    assert {row["first_fault"] for row in rows} == {
        "stubborn: it ran out of time",
        "stuck.py: it had not finished after 2,000 choices",
    }
    pids = (tmp_path / "pids").read_text().split()
    assert (len(pids), any(map(is_running, pids))) == (4, False)


@pytest.mark.parametrize("words", ["bots chase ./a ./b", pytest.param("chase --bot ./a", marks=pytest.mark.slow)])
@pytest.mark.parametrize("number", [signal.SIGINT, pytest.param(signal.SIGTERM, marks=pytest.mark.slow)])
def test_no_process_is_left_after_a_signal(tmp_path, words, number):
    write(tmp_path, "a", STUBBORN), write(tmp_path, "b", STUBBORN)
    details = {"cwd": tmp_path, "env": environment(), "stderr": subprocess.PIPE, "start_new_session": True}
    process = subprocess.Popen(
        [*ARCADE, *words.split()], preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL), **details
    )
    until(lambda: (tmp_path / "pids").exists() and (tmp_path / "pids").read_text())
    os.killpg(process.pid, number)
    assert (process.communicate(timeout=30)[1], process.returncode) == (b"", 128 + number)
    until(lambda: not any(map(is_running, (tmp_path / "pids").read_text().split())))
