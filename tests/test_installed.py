"""An installed arcade, run from another folder. .ci/run points ARCADE_INSTALLED at one built as a wheel."""

import os
import sys
import tomllib
from pathlib import Path

import pytest

from tests.support.terminal import ROOT, run

PROGRAM = (os.environ.get("ARCADE_INSTALLED", str(Path(sys.executable).with_name("arcade"))),)
ALONE = {"program": PROGRAM, "env": {"PYTHONPATH": None}}


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_every_package_is_listed_for_the_wheel():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    code = {".".join(path.parent.relative_to(ROOT).parts) for path in (ROOT / "arcade").rglob("__init__.py")}
    data = {".".join(("arcade", *path.parent.relative_to(ROOT).parts)) for path in (ROOT / "assets").rglob("*.t*")}
    assert set(listed) == code | data | {"arcade.assets"}


def test_it_plays_full_screen_and_plain_and_solves_and_hosts(terminal):
    screen = terminal(**ALONE).expect("q quit").send("2").expect("Press Enter").press("enter").expect("187.94 years")
    assert screen.send("q").status() == 0
    assert "Hare wins" in run("race", "--seed", 3, **ALONE).stdout
    assert "No players yet" in run("players", **ALONE).stdout


def test_it_holds_every_asset():
    python = Path(PROGRAM[0]).with_name("python")
    folder = run(
        "-c", "import arcade.assets; print(arcade.assets.__path__[0])", program=(python,), env=ALONE["env"]
    ).stdout
    assets = [path.relative_to(ROOT / "assets") for path in (ROOT / "assets").rglob("*.t*")]
    assert (len(assets) > 50, [path for path in assets if not (Path(folder.strip()) / path).is_file()]) == (True, [])
