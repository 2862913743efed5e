"""Trying a choice again, and the review that leads there."""

import json
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade.engine.secrets import stories_that_fit, with_fresh_secrets
from arcade.session.retry import moves_before
from arcade.session.stages import find
from tests.support.games import ARCADE, SEEDS, after, answers_for, chase, match_of, play_out, reviewed, voyage
from tests.support.terminal import run

SKY = find(ARCADE, "deep-field", None)


def weights(rules, moves, secret):
    found = Counter()
    for state, story in stories_that_fit(rules, moves).items():
        found[secret(state)] += story.weight
    return found


@given(st.sampled_from([voyage(), SKY]), SEEDS, SEEDS, st.data())
def test_fresh_secrets_fit_everything_that_was_seen(setup, seed, fresh, data):
    match = play_out(setup, seed)
    moves = moves_before(match, data.draw(st.integers(1, min(8, match.choices_made))))
    redrawn = with_fresh_secrets(setup.rules, moves, fresh)
    assert match_of(setup, 0, redrawn).beats == match_of(setup, 0, moves).beats


def test_the_other_door_hides_the_beacon_two_times_in_three():
    moves = ["secret life 2", "fly 8", "secret beacon 1", "door 1", "open 2"]
    assert weights(voyage().rules, moves, lambda state: state.quest.secret) == {1: Fraction(1, 3), 3: Fraction(2, 3)}


def test_a_true_hint_rules_numbers_out_and_an_evil_one_only_the_guess():
    honest = ["secret life 2", "fly 1", "secret number 9", "guess 7"]
    assert weights(voyage().rules, honest, lambda state: state.quest.secret) == dict.fromkeys(
        (8, 9, 10), Fraction(1, 3)
    )
    evil = ["secret life 1", "fly 2", "secret number 9", "secret lie", "guess 7", "secret truth"]
    assert weights(voyage().rules, evil, lambda state: state.quest.secret) == dict.fromkeys(
        set(range(1, 21)) - {7}, Fraction(1, 19)
    )


def test_life_is_drawn_by_its_weights_among_what_the_scanner_leaves():
    match = next(
        match
        for seed in range(50)
        if len((match := play_out(SKY, seed, ARCADE["planets"].coach(SKY.rules).best_move)).view.stays) > 2
    )
    second_flight = [each for each in reviewed(match).decisions if each.move.startswith("fly")][1]
    moves, expected = moves_before(match, second_flight.number), SKY.rules.life_chances(second_flight.view.candidates)
    assert weights(SKY.rules, moves, lambda state: state.life) == expected
    drawn = {after(SKY.rules, *with_fresh_secrets(SKY.rules, moves, seed)).life for seed in range(12)}
    assert len(drawn) > 1
    assert drawn <= set(expected)


def test_the_review_jumps_between_mistakes_and_tries_one_again(rig):
    rig.start(chase("chaser"), seed=1).finish(lambda view: "north")
    decisions = rig.live.summary.review.decisions
    worst = rig.live.summary.review.costliest()[0]
    assert f"turn {worst.view.played + 1}" in rig.press("v").text
    assert f"({worst.worth.chance:.1%})" in rig.text
    assert f"({worst.best_worth.chance:.1%})" in rig.text
    later = next(each for each in decisions if each.is_mistake() and each.beat > worst.beat)
    assert f"turn {later.view.played + 1}" in rig.press("down").text
    assert (rig.press("r").scene, rig.live.view, rig.live.is_ranked()) == ("GameScene", later.view, False)
    assert rig.finish().live.summary.review.par == pytest.approx(later.best_worth.chance)
    assert [entry.ranked for entry in rig.account.library.history()] == [False, False]


def test_a_retry_of_the_very_first_choice_earns_no_stars(rig):
    rig.start(find(ARCADE, "two-dice", None)).finish().settle().press("v", "home", "r")
    assert (len(rig.live.beats), rig.finish().live.summary.stars) == (0, None)


def test_the_commands():
    match = play_out(chase("runner"), 5)
    told = run("chase", "--play", "runner", "--seed", 5, answers=answers_for(match)).stdout
    worst = reviewed(match).costliest()[0]
    assert f"    Turn {worst.view.played + 1}: " in told
    assert f"Choice {worst.number}, " in run("replay", 1, "--choice", worst.number).stdout
    assert "Move the Runner" in run("retry", 1, "--choice", 2, "--words", answers="1\n" * 60).stdout
    assert json.loads(run("export", 2).stdout)["moves"][:6] == match.moves[:6]
    refused = run("retry", 1, "--choice", 999)
    assert (refused.returncode, "there is no choice 999" in refused.stderr) == (2, True)
    run("planets", answers="1\n")
    assert "keeps its secrets" in run("retry", 3, "--choice", 1).stderr
