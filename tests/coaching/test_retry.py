"""Trying a choice again, and the review that leads there."""

import json

import pytest

from arcade.play.stages import find
from tests.support.games import ARCADE, answers_for, chase, play_out, reviewed
from tests.support.terminal import run


def test_the_review_jumps_between_mistakes_and_tries_one_again(rig):
    rig.start(chase("chaser"), seed=1).finish(lambda view: "north")
    decisions = rig.live.summary.review.decisions
    worst = rig.live.summary.review.costliest()[0]
    assert f"turn {worst.view.played + 1}" in rig.press("v").text
    assert f"win {worst.worth.chance:.1%}" in rig.text
    assert f"win {worst.best_worth.chance:.1%}" in rig.text
    later = next(each for each in decisions if each.is_mistake() and each.beat > worst.beat)
    assert f"turn {later.view.played + 1}" in rig.press("down").text
    assert rig.press("r").scene == "GameScene"
    assert rig.live.view == later.view
    assert not rig.live.is_ranked()
    assert rig.finish().live.summary.review.par == pytest.approx(later.best_worth.chance)
    assert [entry.ranked for entry in rig.account.library.history()] == [False, False]


@pytest.mark.parametrize("is_finished", [False, True])
def test_esc_leads_from_a_retry_back_to_the_review_and_then_to_the_tour(rig, is_finished):
    review = rig.press("t", "enter", "enter").finish().settle().press("v").text
    assert rig.press("r").live.setup.is_retry
    if is_finished:
        rig.finish()
    assert rig.press("escape").settle().text == review
    assert rig.press("escape").scene == "TourScene"


def test_a_retry_of_the_very_first_choice_earns_no_stars(rig):
    rig.start(find(ARCADE, "two-dice", None)).finish().settle().press("v", "home", "r")
    assert (len(rig.live.beats), rig.finish().live.summary.stars) == (0, [])


def test_the_commands():
    game = play_out(chase("runner"), 5)
    told = run("chase", "--play", "runner", "--seed", 5, answers=answers_for(game)).stdout
    worst = reviewed(game).costliest()[0]
    assert f"  Choice {worst.number}, " in told
    assert f"    Turn {worst.view.played + 1}" in run("review", 1).stdout
    assert f"Choice {worst.number}, " in run("replay", 1, "--choice", worst.number).stdout
    assert "Move the Runner" in run("retry", 1, "--choice", 2, "--words", answers="1\n" * 60).stdout
    assert json.loads(run("export", 2).stdout)["moves"][:6] == game.moves[:6]
    refused = run("retry", 1, "--choice", 999)
    assert refused.returncode == 2
    assert "there is no choice 999" in refused.stderr
    run("planets", answers="1\n")
    assert "keeps its secrets" in run("retry", 3, "--choice", 1).stderr
