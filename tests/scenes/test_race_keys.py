"""A rider's keys: no slip of a finger spends a carrot."""

import pytest

from arcade.play.stages import tour_setup, whole_tour
from tests.support.games import ARCADE, race

STAGES = [tour_setup(ARCADE, stop) for stop in whole_tour(ARCADE)]
WITH_DICE_AND_CARROTS = next(s for s in STAGES if s.rules.name == "race" and s.rules.carrots and len(s.rules.dice) > 1)


def at_a_throw_that_may_be_kept(rig, setup):
    rig.start(setup, 1).press("enter")
    while not rig.settle().live.view.deciding:
        rig.press("enter")
    return rig


@pytest.mark.parametrize("setup", [race(ride=True), WITH_DICE_AND_CARROTS], ids=["ride", "stage"])
@pytest.mark.parametrize(
    ("keys", "spent"), [(["enter"], 0), ([" "], 1), (["right", "enter"], 1), (["right", "left", "enter"], 0)]
)
def test_a_carrot_is_spent_by_its_key_or_by_aiming_at_it(rig, setup, keys, spent):
    carrots = at_a_throw_that_may_be_kept(rig, setup).live.view.carrots
    assert rig.press(*keys).live.view.carrots == carrots - spent


def test_the_aim_goes_back_to_keeping_after_a_carrot(rig):
    assert "Enter throw again" in at_a_throw_that_may_be_kept(rig, race(ride=True)).press("right").text
    assert "Enter keep" in rig.press("enter").settle().text


def test_at_a_choice_the_footer_has_the_arrows_and_the_way_out_and_no_step(rig):
    footer = at_a_throw_that_may_be_kept(rig, race(ride=True)).text.splitlines()[-1]
    assert "◄► aim" in footer
    assert "Esc menu" in footer
    assert "step" not in footer
    assert ". step" in rig.press("enter").text


def test_no_carrot_is_offered_or_spent_while_the_best_throw_is_being_kept(rig):
    rig.start(race(ride=True), 3).press("enter")
    for _ in range(100):
        if "Nothing to choose" in rig.wait(0.1).text:
            break
    assert "Space carrot" not in rig.text
    assert "Nothing to choose" in rig.press(" ").text
    assert rig.live.view.carrots == 2


def test_the_carrots_key_throws_no_die_where_a_second_press_would_spend_one(rig):
    rig.start(WITH_DICE_AND_CARROTS, 1).press("enter").settle()
    assert "press Enter to throw" in rig.press(" ").text
    assert not rig.live.beats


def test_the_sign_on_a_stages_card_is_its_key(rig):
    assert "+ Throw again" in at_a_throw_that_may_be_kept(rig, WITH_DICE_AND_CARROTS).text
    assert rig.press("+").live.view.carrots == WITH_DICE_AND_CARROTS.rules.carrots - 1
