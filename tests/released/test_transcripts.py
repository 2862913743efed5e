"""A seed gives a program the same game, figures and prompts as in 1.1.0. Keys may be added, and wording may change."""

import json
import tomllib
from pathlib import Path

import pytest

from tests.released.transcripts import GAMES, label, transcript
from tests.support.terminal import run

RECORDED = json.loads(Path(__file__).with_name("1.1.json").read_text())


@pytest.fixture
def output(monkeypatch):
    """Does what `transcripts.output` does, without starting a new Python each time."""

    def output(home, command, answers=""):
        with monkeypatch.context() as patch:
            patch.setenv("ARCADE_HOME", home)
            patch.chdir(home)
            done = run(*command.split(), answers=answers)
        assert done.returncode == 0, f"arcade {command}: {done.stderr}"
        return done.stdout

    return output


def assert_holds(now, then, place):
    if isinstance(then, dict):
        for key, value in then.items():
            assert key in now, f"{place} has lost its key '{key}'"
            assert_holds(now[key], value, f"{place}/{key}")
    elif isinstance(then, list):
        assert len(now) == len(then), f"{place} has another length"
        for index, value in enumerate(then):
            assert_holds(now[index], value, f"{place}/{index}")
    elif isinstance(then, float):
        assert now == pytest.approx(then, abs=1e-8), place
    else:
        assert now == then, place


@pytest.mark.slow
@pytest.mark.parametrize(("name", "options"), GAMES, ids=[label(*game) for game in GAMES])
def test_a_seeded_game(name, options, output):
    then = RECORDED[label(name, options)]
    then["history"]["hinted"] = bool(then["steps"])  # 1.1.0 left a hint unmarked in these games
    assert_holds(transcript(name, options, output), then, name)


@pytest.mark.parametrize("name", ["race", "chase", "planets"])
def test_a_seed_generates_the_same_stage(name, home, output):
    home.mkdir()
    recorded = Path(__file__).with_name(f"1.1-{name}-7.toml").read_text()
    assert tomllib.loads(output(str(home), f"stages new {name} --seed 7")) == tomllib.loads(recorded)
