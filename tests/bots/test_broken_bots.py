"""Students' code is broken code. Each fault costs only its own bot."""

import json

import pytest

from tests.support.terminal import run

HEAD = "import os, sys, time\n\ndef choose(view, choices):\n"
BROKEN = {
    "syntax.py": (HEAD + "    return choices[0\n", "syntax.py, line 4: SyntaxError"),
    "raises.py": (HEAD + "    pass\n    return view['nope']\n", "raises.py, line 5: KeyError: 'nope'"),
    "illegal.py": (HEAD + "    return 'North 3'\n", "illegal.py, line 3: choose returned 'North 3'"),
    "loops.py": (
        HEAD + "    while view['turns']: pass\n    return choices[0]",
        "loops.py, line 4: it ran out of time",
    ),
    "exits.py": (HEAD + "    sys.exit()\n", "exits.py, line 4: it exited"),
    "dies.py": (HEAD + "    os._exit(1)\n", "dies.py: it exited with status 1"),
    "asks.py": (HEAD + "    return input()\n", "asks.py, line 4: EOFError"),
    "empty.py": ("", "defines no function choose"),
    "escape.py": (HEAD + "    raise ValueError('\\x1b[2J')\n", "ValueError: ?[2J"),
    "flood": ("#!/bin/sh\nyes\n", "flood: it sent a flood"),
    "noisy": ("#!/bin/sh\nyes >&2\n", "noisy: it sent a flood"),
    "early": ("#!/bin/sh\necho oh dear >&2\n", "after saying 'oh dear'"),
    "wrong": ("#!/bin/sh\nwhile read line; do echo up; done\n", "it answered 'up'"),
}
# It starts a child of its own, and never answers.
STUBBORN = "#!/bin/sh\ntrap '' INT TERM HUP\nsleep 600 &\nwait\n"


def write(folder, name, text):
    (folder / name).write_text(text)
    (folder / name).chmod(0o755)


@pytest.mark.slow
@pytest.mark.parametrize("games", [1, 200])
def test_each_fault_forfeits_with_its_cause_and_the_others_finish(tmp_path, games):
    for name, (text, _) in BROKEN.items():
        write(tmp_path, name, text)
    done = run("bots", "chase", tmp_path, "careful", "--games", games, "--seed", 1, "--move-time", 0.3, "--json")
    careful, *others = json.loads(done.stdout)
    assert (done.returncode, done.stderr) == (0, "")
    assert (careful["bot"], careful["faults"]) == ("careful", 0)
    assert {row["bot"] for row in others} == set(BROKEN)
    for row in others:
        assert BROKEN[row["bot"]][1] in row["first_fault"]
        assert (row["faults"], row["won"], row["chance"]) == (row["games"], 0, pytest.approx(0, abs=0.01))


@pytest.mark.slow
def test_a_rare_fault_costs_that_game_and_all_the_chance_that_it_had(tmp_path):
    text = "def choose(view, choices):\n    assert view['turns'] != 20\n"
    text += "    return choices[view['lands'][1][1] < view['lands'][0][1]]"
    write(tmp_path, "rare.py", text)
    write(tmp_path, "sound.py", text.replace("!= 20", ">= 0"))
    sound, rare = json.loads(run("bots", "chase", tmp_path, "--games", 60, "--seed", 1, "--json").stdout)
    assert (sound["bot"], sound["faults"]) == ("sound.py", 0)
    assert 0 < rare["faults"] < 30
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
