"""What the menu leads with, and that it fits."""

from dataclasses import replace
from unittest.mock import Mock

from arcade.play.route import Route
from tests.support.games import voyage
from tests.support.rig import Rig


def test_a_first_visit_leads_with_the_tour(rig):
    assert rig.press("enter", "enter").live.setup.mode == "tour two-dice"


def test_a_classic_game_is_two_keys_away(rig):
    assert rig.press("1", "enter").live.setup.mode == "race"


def test_the_menus_voyage_is_an_ordinary_one_after_the_daily(rig):
    assert rig.go_to("planets", setup=replace(voyage(), daily=True)).press("enter").live.setup.daily
    assert not rig.press("escape", "2", "enter").live.setup.daily


def test_there_is_room_for_the_lobby_and_one_more_letter(database):
    another = Route("another", title="Another: a note on it", key="a")
    text = Rig(database, lobby=Mock(), extra_routes=[another]).text
    labels = ["t Tour: 0*", "d Daily", "z Puzzles", "a Another: a note on it", "4 Continue", "8 Lobby", "9 Progress"]
    assert [label for label in labels if label not in text] == []
    assert text.count("Daily") == 1
