"""Workers that are spawned, as on macOS and Windows, give the grades that forks do."""

import json
import sys

import pytest

from tests.support.terminal import run

WITHOUT_FORK = """
import os, sys
from arcade.bots import side_by_side
from arcade.cli.main import main
side_by_side.CAN_FORK = False
del os.fork
sys.exit(main())
"""
FIRST = "def choose(view, choices):\n    return choices[0]\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    "words",
    [
        "chase --size 5 careful",
        "chase --size 5 --versus perfect",
        "chase --stage three-gates easy",
        "race one-die",
        "planets thrifty",
    ],
)
def test_the_grades_are_the_same_and_nothing_is_imported_from_the_current_folder(tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "amy.py").write_text(FIRST)
    (tmp_path / "ben.py").write_text("def choose(view, choices):\n    1 / 0\n")
    (tmp_path / "pickle.py").write_text("raise SystemExit('a hand-in ran outside its confinement')")
    command = ["bots", *words.split(), "amy.py", "ben.py", "--games", "2", "--seed", "1", "--json"]
    spawned = run("-P", "-c", WITHOUT_FORK, *command, program=[sys.executable])
    assert (spawned.returncode, spawned.stderr) == (0, "")
    assert len(json.loads(spawned.stdout)) == 3
    assert spawned.stdout == run("-P", "-m", "arcade", *command, program=[sys.executable]).stdout


def test_the_keeper_which_forks_has_no_numpy():
    done = run("-c", "import sys, arcade.bots.keeper; print('numpy' in sys.modules)", program=[sys.executable])
    assert done.stdout == "False\n"
