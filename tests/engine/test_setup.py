import json
from dataclasses import replace

import pytest

from arcade.engine.players import RANDOM, RandomPlayer
from arcade.engine.record import Record, read_replay, write_replay
from tests.support.games import chase, game_of, play_out, race


def at_random(setup, seat):
    return setup.with_player(seat, RandomPlayer(RANDOM, setup.rules))


def test_opponents_are_the_computers_that_a_person_faces():
    assert [player.name for player in chase("runner", "easy").opponents()] == ["easy"]
    assert chase("both").opponents() == at_random(chase("runner"), "runner").opponents() == []


def test_a_haphazard_player_likes_every_choice():
    game = game_of(chase("runner"), seed=1)
    game.run()
    assert RandomPlayer(RANDOM, game.rules).candidates(game.view) == game.rules.choices(game.view)


def test_another_game_has_new_dice_and_is_no_daily():
    again = replace(race(), seed=1, daily=True, date="2026-01-01", is_past_day=True, mode_state={"run": 1}).afresh()
    assert (again.seed, again.date, again.daily, again.is_past_day, again.mode_state) == (None, None, False, False, {})


def test_a_replay_names_the_players_only_if_the_options_do_not():
    assert Record.of(play_out(chase("runner"), 1)).players is None
    record = Record.of(play_out(at_random(chase("runner"), "runner"), 1))
    assert record.players == {"runner": "random", "chaser": "normal"}
    assert read_replay(write_replay(record).encode()) == record


@pytest.mark.parametrize(("written", "read"), [(0, 0), (1, 1), (2, 2), (3, 0), (-1, 0), (True, 0), ("1", 0)])
def test_an_opening_counts_only_as_a_number_of_moves_that_the_replay_has(written, read):
    fields = json.loads(write_replay(Record("race", 1, {}, 1, ("a", "b")))) | {"opening": written}
    assert read_replay(json.dumps(fields).encode()).opening == read


@pytest.mark.parametrize("players", [["random"], {"runner": 1}])
def test_players_in_any_other_form_are_somebody_elses_key(players):
    fields = json.loads(write_replay(Record("race", 1, {}, 1, ()))) | {"players": players}
    assert read_replay(json.dumps(fields).encode()).players is None
