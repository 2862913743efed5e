"""What released versions stored. Every later version must open it whole, so these files are never changed."""

import asyncio
import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from arcade.hosts.ssh import asyncssh
from arcade.store.database import Database
from arcade.store.roster import Roster
from arcade.store.settings import load_config
from tests.support.server import Client, connect, serving
from tests.support.terminal import run

FIXTURES = Path(__file__).with_name("fixtures")
RELEASES = pytest.mark.parametrize("release", sorted(FIXTURES.iterdir()), ids=lambda p: p.name)


def assert_says_the_same(release, command):
    """A later version may add keys."""
    then, now = json.loads((release / f"{command}.json").read_text()), json.loads(run(command, "--json").stdout)
    assert [{key: row[key] for key in then[0]} for row in now] == then, f"{command} has changed"


def choices_in(history):
    return sum(game["choices"] for game in history)


@RELEASES
def test_the_store_opens_whole_and_takes_new_moves(release, home):
    shutil.copytree(release / "home", home)
    history = json.loads((release / "history.json").read_text())
    for command in ("history", "scores"):
        assert_says_the_same(release, command)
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


def with_(name):
    return [pytest.param(path.parent, id=path.parent.name) for path in sorted(FIXTURES.glob(f"*/{name}"))]


@pytest.mark.parametrize("release", with_("stages.json"))
def test_its_stage_files_mean_the_same_and_its_stars_are_kept(release, home):
    shutil.copytree(release / "home", home)
    then = json.loads((release / "stages.json").read_text())
    now = {row["name"]: row for row in json.loads(run("stages", "--json").stdout)}
    assert [{key: now[row["name"]][key] for key in row} for row in then] == [pytest.approx(row) for row in then]


@pytest.mark.parametrize("release", with_("server"))
def test_a_servers_league_stays_on_a_terminal_until_it_is_quit(release, home, terminal):
    shutil.copytree(release / "server", home)
    terminal("league").expect("speedy").expect("q quit")


@pytest.mark.parametrize("release", with_("server"))
def test_a_servers_store_opens_whole_and_its_unfinished_match_is_taken_up(release, home):
    shutil.copytree(release / "server", home)
    for command in ("results", "league"):
        assert_says_the_same(release, command)

    async def waiting():
        async with serving(home) as server:
            return [match.seating() for match in server.hub.lobby._matches if match.is_adjourned]

    assert asyncio.run(waiting()) == ["blue is the Runner, and green is the Chaser."]


WITH_MODES = FIXTURES / "1.2"  # the first release to store climbs, closed leagues, codes and unsaved games


def test_a_climb_goes_on_from_the_middle_of_its_race_with_the_same_kit_and_throws(home):
    shutil.copytree(WITH_MODES / "home", home)
    said = run("climb", answers="plod\nplod\n").stdout
    for line in (
        "Mountain 4 of 7, 3 lives.",
        "After 3 ticks, the tortoise is on 25 and the hare on 9.",
        "Tick 4. Tortoise +4 to 29. Hare +7 to 16.",
        "Mountain 5 of 7, 3 lives.\nRazor Ridge",
        "Your kit: plod +2 +3 +4 +10, scurry -2 +1 +3 +5, 0 carrots, a bite of 2.",
        "3. Rotten bridge.",
    ):
        assert line in said


def test_a_match_at_one_keyboard_keeps_its_sides_and_its_score(home):
    shutil.copytree(WITH_MODES / "home", home)
    said = run("resume", 8, answers="n\n1\n" * 50).stdout
    assert "Player 1 is the Chaser, and Player 2 is the Runner." in said
    assert "Player 2 wins the match, 2-0." in said


def test_an_unsaved_game_is_taken_in(home):
    shutil.copytree(WITH_MODES / "home", home)
    (waiting,) = (home / "unsaved").iterdir()
    moves = json.loads(waiting.read_text())["record"]["moves"]
    newest = json.loads(run("history", "--json").stdout)[0]
    assert json.loads(run("export", newest["id"]).stdout)["moves"] == moves
    assert not waiting.exists()


def test_a_closed_league_is_still_final(home):
    shutil.copytree(WITH_MODES / "server", home)
    for change in (["add", "Monday", "green"], ["void", "Monday", "speedy", "blue"]):
        assert "Monday is closed" in run("league", *change).stderr
    assert_says_the_same(WITH_MODES, "league")


def test_invitations_bans_and_a_replaced_key_are_kept(home):
    shutil.copytree(WITH_MODES / "server", home)
    assert_says_the_same(WITH_MODES, "players")
    with closing(Database(home / "arcade.db")) as database:
        assert list(Roster(database).replaced_keys()) == ["SHA256:7EzDETcuU0A099Djotv0Wy4UGxXPvJ44++5r5C6evKQ"]


def test_only_the_right_code_admits_its_player_who_finds_their_weekly_climb_at_camp(home, serve):
    shutil.copytree(WITH_MODES / "server", home)
    codes = {row["player"]: row["code"] for row in json.loads((WITH_MODES / "codes.json").read_text())}
    code = codes["Chartreuse A"]
    server = serve("--invited")

    async def visit():
        with pytest.raises(asyncssh.PermissionDenied):
            await connect(server.port, username="player", password=code[::-1])
        async with connect(server.port, username="player", password=code) as connection:
            await (await Client.open(connection)).expect("Sodden Moor")  # where the connection was lost
            return (await connection.run("climb", input="quit\n")).stdout

    said = asyncio.run(visit())
    assert "Mountain 2 of 7, 2 lives.\nSodden Moor" in said
    assert "Your kit: plod +1 +2 +3 +4, scurry -2 +1 +3 +5, 0 carrots, a bite of 2." in said


def test_plain_mode_names_the_stored_speed_as_it_was_written(home):
    shutil.copytree(WITH_MODES / "home", home)
    assert "Speed: max." in run(answers="settings\n").stdout
