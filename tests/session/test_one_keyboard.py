"""A match between two people at one keyboard."""

import re
from itertools import count

import pytest

from arcade.play.history import result_of
from arcade.store.library import GUEST
from tests.support.games import chase
from tests.support.rig import Rig
from tests.support.terminal import run


@pytest.fixture(autouse=True)
def same_dice(monkeypatch):
    """On so small a board, some seeds give a game that ends before anybody has a choice."""
    monkeypatch.setattr("arcade.engine.game.fresh_seed", count(1).__next__)


def test_two_at_one_keyboard_swap_sides_and_keep_the_score(rig):
    assert "Player 1 is the Runner" in rig.start(chase("both", size=4), seed=1).settle().text
    first = rig.finish().live.rules.payoff(rig.live.view.winner or "stalemate", "runner")
    assert "Player 1 is the Chaser" in rig.press("r").text
    assert f"game 2: {first:g}-{1 - first:g}" in rig.text
    assert re.search("wins the match|is a draw", rig.finish().text)
    assert "game 1: 0-0" in rig.press("r").text


@pytest.mark.parametrize("identity", ["local", GUEST])
def test_continue_goes_on_with_the_score_of_two_at_one_keyboard(database, identity):
    rig = Rig(database, identity=identity).start(chase("both", size=4)).finish().press("r").settle()
    score = re.search(r"game 2: \S+", rig.text)[0]
    rig.press("escape")
    if identity != GUEST:
        rig = Rig(database)  # the arcade is started again
    text = rig.press("4").settle().text
    assert score in text
    assert "Player 1 is the Chaser" in text
    assert re.search("wins the match|is a draw", rig.finish().text)
    for entry in rig.account.library.history():
        swapped = entry.id == 2
        names = {"runner": "Player 2" if swapped else "Player 1", "chaser": "Player 1" if swapped else "Player 2"}
        assert result_of(rig.account.catalog, entry).winner == names.get(entry.outcome)
    rig.press("escape")
    assert database.read(lambda db: db.execute("SELECT * FROM mode_states").fetchall()) == []


def test_resume_goes_on_with_such_a_match_in_plain_mode(rig):
    rig.start(chase("both", size=4)).finish().press("r", "escape")
    said = run("resume", answers="1\nn\ne\n2\n" * 200).stdout
    assert "Player 1 is the Chaser" in said
    assert re.search("wins the match|is a draw", said)
