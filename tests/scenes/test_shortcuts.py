"""A binding wins on every screen, and the shortcut that it displaces moves to a key that is free."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arcade.modes.versus.lobby import Lobby
from arcade.modes.versus.match import Clocks
from arcade.store.settings import DEFAULT_KEYS, Settings
from arcade.ui.events import Key, as_shortcut, press_of
from arcade.ui.widgets import with_bindings
from tests.scenes.test_mouse import click
from tests.support.games import race
from tests.support.rig import Rig
from tests.support.timers import Timers

SHORTCUTS = "deoprstvwyz"


@pytest.fixture
def bound(database):
    return lambda **keys: Rig(database, settings=Settings(keys={**DEFAULT_KEYS, **keys}))


def test_the_menu_offers_the_daily_on_the_key_that_was_given_up(bound):
    rig = bound(right="d")
    assert "l Daily" in rig.text
    assert "t c l z jump" in rig.text
    assert "[Ride]" in rig.press("1", "escape", "d").text
    assert rig.press("l").scene == "DailyScene"
    assert click(rig.press("escape"), "l Daily").scene == "DailyScene"


def test_in_the_lobby_a_letter_that_is_bound_to_down_leaves_the_stage_alone(database):
    lobby = Lobby(Timers(), Clocks())
    rig = Rig(database, lobby=lobby, name="Ann", settings=Settings(keys={**DEFAULT_KEYS, "down": "s"}))
    lobby.join(rig.manager)
    before = rig.press("8").text
    assert "j stage" in before
    assert rig.press("s").text == before
    assert rig.press("j").text != before


def test_quit_wins_over_a_screens_own_letter(bound):
    rig = bound(quit="w").start(race(), seed=3).finish()
    assert "q watch replay" in rig.text
    assert rig.press("q").scene == "ReviewScene"
    assert rig.press("escape", "w").manager.finished


def test_settings_binds_the_very_key_that_is_pressed(bound):
    rig = bound(right="d").press("7", "up", "enter", "l")
    assert rig.account.settings.keys["again"] == "l"


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.permutations([*DEFAULT_KEYS.values(), *"adeostvwyz[]"]))
def test_every_hint_names_a_key_that_works_whatever_the_bindings(keys):
    bindings = dict(zip(DEFAULT_KEYS, keys, strict=False))
    for letter in SHORTCUTS:
        [(shown, _)] = with_bindings([(letter, "")], bindings)
        press = as_shortcut(press_of(Key(shown), bindings), bindings)
        assert press.key == letter
        assert not press.action or DEFAULT_KEYS[press.action] == letter, "only Roshambo's r and p may share a key"
