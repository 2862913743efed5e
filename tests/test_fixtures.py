"""What released versions stored. Every later version must open it whole, so these files are never changed."""

import json
import shutil
from pathlib import Path

import pytest

from arcade.store.config_file import load_config
from arcade.store.database import Database
from arcade.store.roster import Roster
from tests.support.terminal import run

RELEASES = pytest.mark.parametrize(
    "release", sorted(Path(__file__).with_name("fixtures").iterdir()), ids=lambda p: p.name
)


def choices_in(history):
    return sum(game["choices"] for game in history)


@RELEASES
def test_the_store_opens_whole_and_takes_new_moves(release, home):
    shutil.copytree(release / "home", home)
    history = json.loads((release / "history.json").read_text())
    for command in ("history", "scores"):
        then, now = json.loads((release / f"{command}.json").read_text()), json.loads(run(command, "--json").stdout)
        assert [{key: row[key] for key in then[0]} for row in now] == then
    for replay in release.glob("replay-*.json"):
        exported = json.loads(run("export", replay.stem.split("-")[1]).stdout)
        assert exported["moves"] == json.loads(replay.read_text())["moves"]
    assert "You tried 1: Go higher" in run("resume", answers="1\n").stdout
    assert choices_in(json.loads(run("history", "--json").stdout)) == choices_in(history) + 1
    assert load_config(home / "config.toml").keys["quit"] == "x"
    database = Database(home / "arcade.db")
    assert [(player.name, player.settings) for player in Roster(database).everyone()] == [("red", 'theme = "mono"\n')]
    database.close()


@RELEASES
def test_the_replays_play(release):
    for replay, ending in json.loads((release / "endings.json").read_text()).items():
        assert ending in run("replay", release / replay).stdout
