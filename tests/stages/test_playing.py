"""Stages on every host: the Tour, its stars, and the daily."""

import json
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arcade import api
from arcade.modes.tour.mode import TourProgress
from arcade.play.history import finished_game
from arcade.play.stages import find
from arcade.store.database import Database
from arcade.store.library import GUEST
from arcade.store.settings import Settings
from arcade.width import columns
from tests.stages.samples import CHASER, RACE, SKY, STAGES, race_text, setup_of
from tests.support.games import ARCADE, answers_for, play_out, reviewed
from tests.support.rig import Rig, account_of
from tests.support.terminal import run

FLAT_OUT = Settings(speed=math.inf)
MUDSLIDE = find(ARCADE, "mudslide", None)


def worst_move(rig):
    return lambda view: min((worths := rig.live.coach.worths(view)), key=worths.get)


@pytest.mark.parametrize("game", STAGES)
@settings(max_examples=settings().max_examples // 3)
@given(data=st.data())
def test_any_stage_plays_full_screen_with_no_word_cut_and_comes_back_from_the_store(tmp_path_factory, game, data):
    def choose(view):
        for x, text, _ in (stroke for row in rig.draw().frame.rows for stroke in row):
            assert 0 <= x <= 80 - columns(text.rstrip()) or not any(
                word.isalpha() and len(word) > 2 for word in text.split()
            )
        return rig.live.coach.best_move(view)

    setup, database = data.draw(STAGES[game]), Database(tmp_path_factory.mktemp("stage") / "arcade.db")
    rig = Rig(database, settings=FLAT_OUT)
    rig.start(setup, seed=1).finish(choose, smooth=True)
    assert (finished_game(rig.account, 1).beats, finished_game(rig.account, 1).rules) == (rig.live.beats, setup.rules)
    rig.manager.close(), database.close()


def test_a_stage_waits_for_the_player(rig):
    rig.start(setup_of(race_text("carrots = 1", {"a": [1, 2, 3]}, {9: 2})), seed=1).wait(600)
    assert (rig.live.view.ticks, rig.manager.due) == (0, None)


def test_the_board_says_when_the_last_carrot_was_spent(rig):
    rig.start(setup_of(race_text("carrots = 1", {"a": [1, 2, 3], "b": [0, 5]})), seed=1).settle()
    while not rig.live.view.deciding:  # the best throw is kept unasked
        rig.make("die a").settle()
    assert "Carrot used last tick: tortoise" in rig.make("again").settle().text


def test_in_plain_mode_a_die_called_finish_is_chosen_by_its_name(tmp_path):
    (tmp_path / "s.toml").write_text(race_text("length = 20", {"plod": [1, 2], "finish": [0, 5]}))
    by_name, by_number = (
        run("race", "--stage", tmp_path / "s.toml", "--seed", 1, answers=f"{answer}\n").stdout
        for answer in ("finish", "2")
    )
    assert "Tick 1." in by_name
    assert by_name == by_number


@pytest.mark.slow
@pytest.mark.parametrize("words", [[], ["--words"]])
@pytest.mark.parametrize(
    ("text", "prompt"), [(RACE, "Die"), (CHASER, "Move"), (SKY, "Planet")], ids=["race", "chase", "sky"]
)
def test_in_plain_mode_it_is_saved_resumed_hinted_and_exported_whole(tmp_path, text, prompt, words):
    (tmp_path / "s.toml").write_text(text)
    game = play_out(setup_of(text), 3)
    first, rest = answers_for(game).split("\n", 1)
    begun = run(
        game.rules.name, "--stage", tmp_path / "s.toml", "--seed", 3, *words, answers=f"hint\n99\n{first}\n"
    ).stdout
    assert f"\n{prompt} " in begun
    assert "Hint: " in begun
    assert "'99' is not a choice" in begun
    (tmp_path / "s.toml").unlink()
    assert "mistakes" in run("resume", *words, answers=rest).stdout
    exported = run("export", 1).stdout
    assert (json.loads(exported)["version"], json.loads(exported)["moves"]) == (2, game.moves)
    assert api.load_replay(exported).review()["mistakes"] == reviewed(game).mistakes


@pytest.mark.slow
def test_the_commands(home):
    (home / "stages").mkdir(parents=True)
    (home / "stages/mine.toml").write_text(run("stages", "show", "mudslide").stdout)
    (home / "stages/broken.toml").write_text("game = 1")
    result = run("stages", "race", "--json")
    rows = json.loads(result.stdout)
    assert [row["number"] for row in rows] == [*range(1, 13), None]
    assert "broken.toml: line 1" in result.stderr
    assert rows[1] | {"name": "mine", "number": None} == rows[-1]
    checked = json.loads(run("stages", "check", home / "stages/mine.toml", "--json").stdout)
    odds = json.loads(run("odds", "race", "--stage", "mine", "--json").stdout)
    assert checked["chance"] == rows[1]["chance"] == odds["value"] == api.odds("race", stage="mudslide")["value"]
    simulated = json.loads(run("simulate", "race", "--stage", "mine", "--games", 20_000, "--seed", 1, "--json").stdout)
    assert simulated["lengths"][:15] == pytest.approx(odds["lengths"][:15], abs=0.01)
    assert api.new_game("race", stage=home / "stages/mine.toml").choices == ("die plod", "die trot")
    for words, cause in (("race --stage mine --ride", "takes no --ride"), ("chase --stage mine", "a stage of race")):
        assert run(*words.split()).returncode == 2
        assert cause in run(*words.split()).stderr


@pytest.mark.parametrize("identity", ["local", GUEST])
def test_a_star_opens_the_next_stage_and_the_menu_says_so(database, identity):
    rig = Rig(database, settings=FLAT_OUT, identity=identity)
    assert "►Start the Tour: Two Dice" in rig.text
    assert "Earn a star on stage 1" in rig.press("t", "right", "enter").text
    assert "* fine play" in rig.press("left", "enter", "enter").finish().text
    assert "2. Mudslide" in rig.settle().press("enter").text
    assert rig.press("enter").scene == "StageIntroScene"
    assert "Go on with the Tour: Near Or Far" in rig.press("escape", "escape").text
    assert rig.press(*["up"] * 4, "enter", "enter").live.title.lower() == "near or far"


def test_a_hinted_or_seeded_game_earns_no_star_and_a_star_is_never_lost(database):
    def stars():
        return TourProgress(account_of(database)).total()[0]

    rig = Rig(database, settings=FLAT_OUT)
    assert "no stars" in rig.start(MUDSLIDE, seed=1).finish().text
    rig.start(MUDSLIDE).settle().press("i").finish()
    assert stars() == 0
    rig.start(MUDSLIDE).finish()
    before = stars()
    rig.start(MUDSLIDE).finish(worst_move(rig))
    assert stars() >= before >= 2


def test_a_classic_result_invites_to_the_tour(rig):
    assert "The Tour has" in rig.start(ARCADE["chase"].setup(), seed=1).finish().text
    assert "1. Garden Gate" in rig.press("t").text


def test_the_plain_menu_has_the_tour_and_the_daily():
    output = run(answers="tour\nmudslide\n1\n1\nquit\n").stdout
    assert "Stage> " in output
    assert "'mudslide' is not a choice" in output
    assert "Die (" in output
    assert "Die (" in run("daily").stdout
    assert [entry["mode"] for entry in json.loads(run("history", "--json").stdout)] == ["daily race", "tour two-dice"]


def test_a_classic_game_still_exports_as_format_1():
    assert list(json.loads(api.new_game("race", seed=1).replay())) == [
        "format",
        "version",
        "game",
        "rules_version",
        "options",
        "seed",
        "moves",
    ]
