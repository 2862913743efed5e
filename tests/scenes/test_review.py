"""The coach's working, the result, and the keys that play on for the player."""

from operator import itemgetter

import pytest

from arcade.play.stages import find
from arcade.play.workers import AtOnce, Workers
from arcade.store.settings import Settings
from tests.support.games import ARCADE, answers_for, chase, coach_of, play_out, race
from tests.support.rig import HeldWorker, Rig
from tests.support.terminal import run


def stage(name):
    return find(ARCADE, name, None)


def badly(rig):
    def choose(view):
        worths = rig.live.coach.worths(view)
        return min(worths, key=worths.get)

    return choose


def test_a_review_sets_your_move_beside_the_best_and_plays_both_forward(rig):
    rig.start(stage("two-dice"), seed=1).finish(badly(rig))
    worst = rig.live.summary.review.costliest()[0]
    working = rig.press("v").text
    for wanted in ("Yours: ", "Best: ", f"win {worst.worth.chance:.1%}", f"win {worst.best_worth.chance:.1%}"):
        assert wanted in working
    assert f"Your move cost {worst.cost * 100:.1f} points" in working
    first_beat = rig.press("w").text
    assert len({working, first_beat, rig.settle().text}) == 3
    assert rig.press("escape").text == working


def test_tab_goes_round_the_other_moves(rig):
    first = rig.start(chase("chaser"), seed=1).finish(lambda view: "north").press("v").text
    assert "Or: " in rig.press("tab").text
    assert rig.press("tab", "tab").text == first


def test_no_key_waits_for_the_working(database):
    game = Rig(database).start(chase("chaser"), seed=1).finish(lambda view: "north").live.finished_game()
    solver = HeldWorker()
    rig = Rig(database, Workers(AtOnce(), solver)).go_to("replay", game=game, choice=1)
    solver.release()
    assert "Working it out" in rig.text
    assert rig.press("right").manager.viewer.position == 3


@pytest.mark.parametrize("theme", ["default", "mono"])
def test_a_result_names_missed_stars_and_the_rule_of_thumb_but_not_the_seed(database, theme):
    rig = Rig(database, settings=Settings(theme=theme))
    rig.start(stage("two-dice")).finish(badly(rig))
    for star in rig.live.summary.stars:
        assert (f"missed {star.name}" in rig.text) != star.is_earned
    assert "rule of thumb" in rig.text
    assert str(rig.live.summary.seed) not in rig.text
    assert str(rig.live.summary.seed) in rig.press("s").text


def test_one_key_finishes_a_decided_game_and_no_other(rig, monkeypatch):
    monkeypatch.setattr("arcade.engine.game.fresh_seed", lambda: 3)
    undecided = rig.start(stage("two-dice")).settle().live.view
    assert rig.press("f").live.view == undecided
    while "f finish" not in rig.settle().text:
        assert rig.scene == "GameScene", "the game was never decided"
        rig.make(badly(rig)(rig.live.view))
    assert rig.press("f").settle().scene == "ResultScene"
    assert rig.live.is_ranked()


def test_a_forced_move_is_announced_before_it_is_made(rig):
    rig.start(race(ride=True), seed=4).settle()
    while not rig.manager.scene.playback.forced_move():
        rig.press("enter").wait(0.4)
    assert "Nothing to choose: keep" in rig.text


def test_the_crew_takes_over_only_a_kind_of_quest_that_the_player_has_finished(rig, database):
    sky = stage("near-or-far")
    first = rig.start(sky).settle().live.coach.best_move(rig.live.view)
    assert rig.make(first).settle().press("c").live.view.quest.hours == 0
    rig.finish()
    later = Rig(database).start(sky).settle().make(first).settle()
    assert "crew" in later.text
    assert later.press("c").settle().live.view.stays
    assert not later.live.advantages().took_hint
    assert later.live.is_ranked()


def test_the_crew_in_plain_mode():
    game = play_out(stage("near-or-far"), 1)
    flight = answers_for(game).splitlines()[0]
    assert (
        "finished yourself" in run("planets", "--stage", "near-or-far", "--seed", 1, answers=f"{flight}\ncrew\n").stdout
    )
    run("planets", "--stage", "near-or-far", "--seed", 1, answers=answers_for(game))
    told = run("planets", "--stage", "near-or-far", "--seed", 1, answers=f"{flight}\ncrew\n").stdout
    assert "\n> " in told
    assert "finished yourself" not in told


def test_finish_in_plain_mode_is_refused_until_the_game_is_decided():
    coach = coach_of(stage("two-dice"))
    lost = play_out(stage("two-dice"), 3, lambda view: min(coach.worths(view).items(), key=itemgetter(1))[0])
    answers = answers_for(lost).splitlines()
    told = run("race", "--stage", "two-dice", "--seed", 3, answers="".join(f"finish\n{each}\n" for each in answers))
    assert 0 < told.stdout.count("not decided yet") < len(answers)
    assert "Seed: 3" in told.stdout


@pytest.mark.parametrize("name", ["two-dice", "deep-field"])
def test_a_small_result_has_room_to_say_what_its_figures_mean(rig, name):
    rig.manager.has_pixels = True  # whose stars are the taller
    text = rig.start(stage(name)).finish().settle().text
    assert "Par is the chance" in text
    assert "1% of chance." in text
    assert "Par + luck + mistakes" in rig.press("?").text


def test_the_help_of_a_review_names_its_keys_and_marks(rig):
    text = rig.start(stage("two-dice"), seed=1).finish(badly(rig)).press("v", "?").text
    for wanted in ("▲▼ mistakes", "w watch", "r try again", "x marks a mistake"):
        assert wanted in text


def test_a_result_says_why_a_game_was_not_ranked(rig):
    assert "not ranked: you chose the seed" in rig.start(race(), seed=1).finish().text
    rig.start(stage("two-dice")).settle().press("i", "enter")
    assert "no stars: you took a hint" in rig.finish().text


def test_a_table_against_the_computer_is_named_by_its_sides(rig):
    assert "Chaser v normal: skill" in rig.start(chase("chaser")).finish().go_to("scores").text
