"""A key never does what the player could not have meant, and no figure misleads."""

import math

import pytest

from arcade.store.settings import Settings
from arcade.ui.events import Key
from tests.support.games import best_play, chase, race, seed_with_life_on, voyage
from tests.support.rig import Rig


def test_an_arrow_aims_that_way_whenever_a_choice_goes_that_way(rig):
    assert "►1  North 3" in rig.start(chase("runner"), seed=24).settle().press("up", "up").text


def test_enter_meant_for_a_notice_does_not_fly_the_ship(rig):
    rig.start(voyage(), seed=seed_with_life_on(8)).press("1").settle()
    while rig.live.view.open_quest():
        rig.settle().make(rig.live.coach.best_move(rig.live.view))
    assert "barren" in rig.wait(2.4).text
    assert rig.wait(0.2).press("enter").live.view.body == 1
    assert rig.wait(1).press("enter").live.view.body == 2


def test_nor_does_a_second_enter_after_one_that_skipped_but_an_aimed_one_counts(rig):
    rig.start(voyage(), seed=1).press("1").wait(0.2).press("enter", "enter")
    assert rig.live.view.quest.hours == 0
    assert rig.press("5", "enter").live.view.quest.hours == 1


def test_enter_leaves_a_hint_without_making_a_move_that_is_out_of_sight(rig):
    assert "Best: " in rig.start(race(ride=True), seed=4).settle().press("i").text
    assert "Best: " not in rig.press("enter").settle().text
    assert rig.live.view.ticks == 0
    assert rig.press("enter").settle().live.view.ticks > 0


def test_the_heat_map_asks_first_and_hides_no_figure(rig):
    assert "Press m again" in rig.start(chase("runner")).press("m").text
    assert rig.press("escape").scene == "GameScene"
    assert rig.live.is_ranked()
    lines = rig.start(chase("runner"), seed=24).settle().press("m").text.splitlines()
    for worth in rig.live.coach.worths(rig.live.view).values():
        assert any(f"{worth.chance * 100:.0f}" in line[3:43] for line in lines)
        assert any(f"{worth.chance:.0%}" in line[43:] for line in lines[2:9])


def test_a_result_says_whom_par_assumes(rig):
    rig.manager.size = (160, 24)
    text = rig.start(chase("runner", "easy"), 1).finish().text
    assert "Par assumes a perfect opponent, and you played the easy level." in text
    assert "The computer's mistakes gave +" in text


def test_the_chance_that_was_thrown_away_comes_first(rig):
    text = rig.start(voyage(500), seed=12).settle().press("8", "enter").settle().text
    assert text.index("threw away a 37.5% chance") < text.index("mistakes -")


def test_a_first_voyage_over_par_is_not_praised(rig, monkeypatch):
    monkeypatch.setattr("arcade.engine.game.fresh_seed", lambda: seed_with_life_on(3))
    assert "New best" not in rig.start(voyage()).finish().text
    assert "Number 1" in rig.text


@pytest.mark.parametrize("setup", [race(ride=True), chase("runner", size=4)], ids=["ride", "duel"])
def test_full_screen_does_not_stop_for_a_choice_that_cannot_matter(database, setup):
    def choose(view):
        asked.append(view)
        return rig.live.coach.best_move(view)

    rig, asked, made = Rig(database, settings=Settings(speed=math.inf)), [], 0
    for seed in range(5):
        rig.start(setup, seed).finish(choose)
        made += best_play(setup, seed).choices_made
    assert 0 < len(asked) < made == sum(entry.choices for entry in rig.account.library.history())
    assert not any(map(setup.rules.obvious_move, asked))


def test_a_key_on_another_layout_is_the_key_in_that_place_or_gets_a_notice(rig):
    assert "not a key here" in rig.press("λ").text
    assert "►1" in rig.press("о").text
    rig.manager.handle([Key("Й")], rig.now)
    assert rig.manager.finished
