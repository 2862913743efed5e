"""The gradebook: every student by every stage, and only honest games in it."""

import csv
import io
import json
import math
import shutil
from pathlib import Path

import openpyxl
import pytest

from arcade.engine.players import Person
from arcade.play.history import finished_game, setup_to_retry
from arcade.play.stages import find
from arcade.store.roster import Roster
from arcade.store.settings import Settings
from tests.stages.samples import RACE, setup_of
from tests.support.games import ARCADE
from tests.support.rig import Rig
from tests.support.terminal import run

FIXTURE = Path(__file__).parents[1] / "fixtures" / "1.1"
MUDSLIDE = find(ARCADE, "mudslide", None)


@pytest.fixture
def rig(database):
    return Rig(database, settings=Settings(speed=math.inf))


def printed(*words):
    result = run("results", "--by-stage", *words)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def marks(*words):
    return [tuple(row.values()) for row in json.loads(printed("--json", *words))]


def play_badly(rig, setup):
    def worse_move(view):
        best = rig.live.coach.best_move(view)
        return next((move for move in setup.rules.choices(view) if move != best), best)

    rig.start(setup).finish(worse_move).settle()


@pytest.mark.parametrize(("stage", "setup"), [("mudslide", MUDSLIDE), ("Test", setup_of(RACE))])
def test_a_retry_or_a_hint_never_improves_a_grade(rig, stage, setup):
    play_badly(rig, setup)
    [(_, _, _, stars, mistakes)] = marks("--stage", stage)
    assert mistakes > 0
    rig.go_to("play", setup=setup_to_retry(finished_game(rig.account, 1), 1))
    rig.finish().settle().press("r").finish()
    rig.start(setup).settle().press("i").finish()
    assert marks("--stage", stage) == [("local", setup.stage.name, 4, stars, mistakes)]
    rig.start(setup).finish()
    assert marks("--stage", stage)[0][-1] == pytest.approx(0)


def test_a_chosen_seed_gives_no_grade_on_the_tour(rig):
    rig.start(MUDSLIDE, seed=1).finish()
    assert marks("--stage", "mudslide") == [("local", "Mudslide", 1, 0, None)]


def test_an_unreviewed_game_is_graded_and_since_leaves_out_older_stars(rig, database):
    rig.start(MUDSLIDE).finish().settle()
    reviewed = marks("--stage", "mudslide")
    assert reviewed[0][3] >= 2
    assert marks("--stage", "mudslide", "--since", "2001-01-01") == reviewed
    database.write(lambda db: [db.execute(each) for each in ("DELETE FROM stars", "UPDATE games SET loss = NULL")])
    assert marks("--stage", "mudslide") == reviewed
    rig.start(MUDSLIDE).finish().settle()
    database.write(lambda db: db.execute("UPDATE games SET played_at = 1"))
    rig.start(MUDSLIDE)
    assert marks("--stage", "mudslide", "--since", "2001-01-01") == [("local", "Mudslide", 1, 0, None)]


def test_stages_with_one_name_are_told_apart_by_their_rules(rig, home):
    longer, longest = (RACE.replace("length = 30", f"length = {length}") for length in (31, 32))
    (home / "stages").mkdir()
    (home / "stages" / "a.toml").write_text(f"# a new comment\n{RACE}")
    (home / "stages" / "b.toml").write_text(longer)
    for text in (RACE, RACE, longest):
        rig.start(setup_of(text))
    tries = {stage: count for _, stage, count, *_ in marks("--stage", "test")}
    assert tries == {"Test (a.toml)": 2, "Test (b.toml)": 0, "Test (old, as in game 3)": 1}
    assert [row[1] for row in marks("--stage", "a")] == ["Test (a.toml)", "Test (old, as in game 3)"]


def test_editing_a_stage_leaves_it_done(rig, home):
    (home / "stages").mkdir()
    (home / "stages" / "homework1.toml").write_text(RACE.replace("length = 30", "length = 31"))
    rig.start(setup_of(RACE)).finish().settle()
    grid = printed("--stage", "homework1")
    assert " 1/1 " in grid
    assert "(homework1.toml)" in grid


def test_an_old_class_has_its_absent_student_and_a_match_is_no_try(home):
    shutil.copytree(FIXTURE / "server", home)
    everyone = ["absent@school", "blue", "green", "speedy"]
    assert marks("--stage", "garden-gate") == [(name, "Garden Gate", 0, 0, None) for name in everyone]
    assert {row[0] for row in marks("--player", "BLUE")} == {"blue"}
    assert "no stage called" in run("results", "--by-stage", "--stage", "nowhere").stderr
    assert "--by-stage" in run("results", "--stage", "mudslide").stderr


def test_an_old_home_is_a_grid_in_a_spreadsheet(home):
    shutil.copytree(FIXTURE / "home", home)
    local, red = sorted(csv.DictReader(io.StringIO(printed("--csv").lstrip("\ufeff"))), key=lambda row: row["player"])
    assert (local["done"], local["Two Dice: stars"], red["done"], red["Two Dice: mistakes"]) == ("3", "3", "0", "")
    printed("--xlsx", home / "book.xlsx")
    sheet = openpyxl.load_workbook(home / "book.xlsx").active
    assert (sheet.freeze_panes, sheet["C1"].value) == ("B2", "Two Dice: tries")
    assert sheet.max_column < len(local) / 2, "the workbook has the stages that nobody tried"


def test_the_grid_fits_80_columns_and_tells_keys_with_one_comment_apart(database):
    Roster(database).enrol("山" * 16, "SHA256:wide")
    Roster(database).list_keys({"SHA256:a": "me@laptop", "SHA256:b": "me@laptop"})
    stages = ("two-dice", "mudslide", "first-bite", "rope-ladders", "the-great-escape", "hall-of-mirrors")
    lines = printed(*(f"--stage={stage}" for stage in stages)).replace("山", "xx").splitlines()
    assert max(map(len, lines)) <= 80
    assert sum(line.startswith("me@laptop SHA256:b") for line in lines) == 2


def test_a_bots_game_is_nobodys_try(rig):
    setup = setup_of(RACE)
    rig.start(setup.with_player(setup.side, Person("careful (bot)", setup.rules))).finish()
    assert marks() == []


def test_a_stages_name_is_no_formula_in_a_heading(home, database):
    Roster(database).enrol("red", "SHA256:red")
    (home / "stages").mkdir()
    (home / "stages" / "sum.toml").write_text(RACE.replace("Test", "=1+1"))
    assert printed("--csv", "--stage", "sum").startswith("\ufeffplayer,done,'=1+1: tries,")
