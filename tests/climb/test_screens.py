"""The Climb in full screen, by keys and by the mouse."""

import pytest

from arcade.modes.climb.mountains import chance, picks_of
from arcade.modes.climb.run import current_run
from arcade.modes.climb.state import Phase, Verdict
from arcade.play.workers import AT_ONCE
from arcade.ui.chances import percent
from tests.scenes.test_look import spoilt_words
from tests.scenes.test_mouse import click
from tests.support.climbing import race_to_the_end, seed_with_a_gift_that_asks, take, worst_move
from tests.support.rig import HeldWorker


def run_of(rig):
    return current_run(rig.account)


def assert_fits(rig):
    for *rig.manager.size, rig.manager.has_pixels in [(120, 36, True), (80, 24, True), (80, 24, False)]:
        assert spoilt_words(rig.draw().frame) == [], rig.text


def test_a_first_visit_has_the_rules_and_only_the_first_level_is_open(rig):
    assert "forgiven" in rig.press("c").text
    rig.settle().press("2")
    assert run_of(rig) is None
    rig.settle().press("1")
    assert (run_of(rig).level, run_of(rig).phase) == (1, Phase.CAMP)


def test_every_mountain_can_be_looked_at_from_the_first_camp(rig):
    rig.go_to("climb", seed=1).settle()
    for mountain in run_of(rig).climb.mountains:
        assert mountain.name in rig.text
        assert str(mountain.length) in rig.text, "the top of the course is out of sight"
        assert_fits(rig)
        rig.press("down")


def test_a_gift_that_asks_which_die_can_be_put_back_or_given_with_the_mouse(rig):
    rig.go_to("climb", seed=seed_with_a_gift_that_asks()).settle()
    run = run_of(rig)
    number, gift = next((n, gift) for n, gift in enumerate(run.mountain.offer, start=1) if gift.targets(run.kit))
    assert "which die?" in click(rig, f"{number} {gift.name}").text
    assert "which die?" not in rig.settle().press("escape").text
    assert run_of(rig) == run
    click(rig.settle(), f"{number} {gift.name}")
    click(rig.settle(), f"2 {run.kit.dice[1].name.capitalize()}")
    assert run_of(rig).kit == gift.given_to(run.kit, 1)


def test_the_worths_are_worked_out_on_a_worker_after_the_gift_is_stored(rig):
    rig.go_to("climb", seed=1).settle()
    before, held = run_of(rig), HeldWorker()
    take(rig, before.climb.guide[0]).press("escape")
    rig.account.workers = AT_ONCE._replace(solve=held)
    assert "%" not in rig.press("c").text
    held.release()
    for gift in before.mountain.offer:
        best = max(chance(before.mountain, pick.given_to(before.kit)) for pick in picks_of(gift, before.kit))
        assert percent(best) in rig.text, gift.name


def test_giving_up_asks_first(rig):
    rig.go_to("climb", seed=1).settle()
    assert "Give up this climb?" in rig.press("g").text
    rig.settle().press("enter")
    assert run_of(rig).phase is Phase.CAMP
    assert "You gave up" in rig.settle().press("g").settle().press("y").text
    assert "Level 1" in rig.settle().press("enter").text
    assert "You gave up" in rig.settle().press("v").text


@pytest.mark.parametrize("keys", [["right"], ["left", "right"], ["x"], ["down"]])
def test_enter_after_other_keys_keeps_climbing_and_takes_no_gift(rig, keys):
    rig.go_to("climb", seed=1).settle().press("g").settle()
    assert "Give up this climb?" not in rig.press(*keys).settle().press("enter").text
    assert run_of(rig).phase is Phase.CAMP


def test_the_arrows_can_aim_at_giving_up(rig):
    rig.go_to("climb", seed=1).settle().press("g").settle()
    assert "►y Give up" in rig.press("left").text
    assert "You gave up" in rig.press("enter").text


def test_the_help_opens_over_the_question_and_leaves_it_standing(rig):
    rig.go_to("climb", seed=1).settle().press("g").settle()
    assert rig.press("?").scene == "HelpScene"
    assert "Give up this climb?" in rig.press("escape").text


def test_bad_play_loses_lives_and_the_end_says_where(rig):
    rig.go_to("climb", seed=1).settle()
    seen = ""
    while not (run := run_of(rig)).is_over:
        if run.phase is Phase.CAMP:
            take(rig, run.climb.guide[run.index])
        seen += race_to_the_end(rig, worst_move).text
        assert_fits(rig)
    assert "That costs a life" in seen
    assert f"{run.index + 1}: fell" in rig.text


@pytest.mark.slow
def test_the_guides_way_up_the_weekly_climb_ends_with_the_kit_and_lines_to_paste(rig):
    rig.press("c").settle().press("w").settle()
    while not (run := run_of(rig)).is_over:
        if run.phase is Phase.CAMP:
            assert_fits(rig)
            take(rig, run.climb.guide[run.index])
            assert_fits(rig)
        race_to_the_end(rig)
        assert ("it is forgiven" in rig.text) == (run_of(rig).races[-1].verdict is Verdict.FORGIVEN)
    assert_fits(rig)
    assert run.phase is Phase.SUMMIT
    assert all(die.name.capitalize() in rig.text for die in run.kit.dice)
    assert "7 of 7 mountains" in rig.manager.parting[0]
    assert rig.manager.parting[0] in rig.text


def test_a_hint_asks_first_since_it_unranks_the_whole_run(rig):
    rig.press("c").settle().press("1")
    take(rig, picks_of(run_of(rig).mountain.offer[0], run_of(rig).kit)[0])
    rig.settle().press("enter").settle()
    assert "A hint makes the whole run unranked." in rig.press("i").text
    assert rig.press("escape").live.is_ranked()
    assert "Hint:" in rig.settle().press("i", "i").text
    assert not rig.live.is_ranked()
