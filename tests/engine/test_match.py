import hashlib
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade.engine.dice import daily_seed, fresh_seed, throw
from arcade.engine.match import Match
from arcade.errors import IllegalMoveError
from arcade.rules.chase import Chase
from arcade.rules.planets.voyage import Voyage
from arcade.rules.protocol import evenly
from arcade.rules.race import Race
from docs.pig import Pig
from tests.support.games import MODES, SEEDS, play_out, seed_with_life_on

WITHOUT_SOLVER = [game for game in MODES if not game.plays_perfectly()]


def test_a_seed_means_the_same_in_every_version():
    assert "".join(throw(2**64 - 1, "hare", count, evenly("0123456789")) for count in range(12)) == "254215857292"
    assert daily_seed("2026-01-02", "") == 4123857159284389275
    assert play_out(Race(length=10), 1).moves[:4] == ["tortoise 5", "hare 7", "tortoise 7", "hare 3"]
    assert play_out(Chase("chaser", "easy"), 1, lambda view: "east").moves[:13] == [
        "south 3",
        "west 3",
        "take 1",
        "distance 3",
        "east",
        "east 1",
        "west 2",
        "take 1",
        "distance 3",
        "east",
        "west 3",
        "south 1",
        "take 1",
    ]
    voyage = Match(Voyage(), 1)
    voyage.advance(), voyage.play("fly 6")
    assert voyage.moves == ["secret life 1", "fly 6", "secret code 143"]
    assert play_out(Pig(), 1, lambda view: "roll").moves[:6] == ["roll", "die 5", "roll", "die 5", "roll", "die 5"]


def test_so_does_where_life_is():
    assert [seed_with_life_on(planet) for planet in range(1, 9)] == [1, 3, 5, 2, 13, 4, 0, 7]


def test_throws_are_exact_even_where_a_float_would_round():
    faces = 2**200
    face = int.from_bytes(hashlib.sha256(b"1/x/0").digest()) % faces
    for below, outcome in ((face, "high"), (face + 1, "low")):
        tiny = Fraction(1, faces)
        assert throw(1, "x", 0, {"low": below * tiny, "high": 1 - (below + 1) * tiny, "last": tiny}) == outcome


def test_throws_follow_their_weights():
    chances = {"a": Fraction(1, 6), "b": Fraction(1, 10), "c": Fraction(11, 15)}
    counts = Counter(throw(7, "x", count, chances) for count in range(6000))
    assert counts == pytest.approx({"a": 1000, "b": 600, "c": 4400}, abs=100)


def test_weights_that_fall_short_are_noticed():
    with pytest.raises(ValueError, match=r"^the weights do not sum to 1$"):
        throw(1, "x", 0, {"a": Fraction(1, 10**30)})


def test_seeds_are_64_bits_and_the_daily_one_depends_on_date_and_secret():
    assert 2**56 < max(fresh_seed() for _ in range(20)) < 2**64
    assert len({daily_seed(date, secret) for date in ("2026-01-02", "2026-01-03") for secret in ("", "x")}) == 4


@given(st.sampled_from(WITHOUT_SOLVER), SEEDS, st.integers(0, 40))
def test_a_match_rebuilt_halfway_goes_on_exactly_as_it_would_have(game, seed, beats):
    whole = play_out(game, seed)
    first = Match(game, seed)
    for beat in whole.beats[:beats]:
        assert (first.play(beat.choice) if first.awaits_human() else first.advance()) == beat
    second = Match(game, seed, first.moves)
    assert (second.beats, second.view, second.human_choices) == (first.beats, first.view, first.human_choices)
    for beat in whole.beats[beats:]:
        second.play(beat.choice) if second.awaits_human() else second.advance()
    assert second.moves == whole.moves


@given(st.sampled_from(WITHOUT_SOLVER), SEEDS)
def test_beats_join_up_and_hold_only_views(game, seed):
    match = play_out(game, seed)
    assert [beat.before for beat in match.beats] == [game.start(), *(beat.after for beat in match.beats[:-1])]
    assert all(game.view(beat.after) == beat.after for beat in match.beats)
    assert all((beat.choice is None) == (game.turn(beat.before) == "chance") for beat in match.beats)
    assert match.human_choices == sum(game.turn(beat.before) in game.humans() for beat in match.beats)


def test_a_beat_is_a_whole_tick_or_a_choice_with_its_throws():
    assert len(play_out(Race(), 1).beats) == play_out(Race(), 1).view.ticks
    assert all(Voyage().turn(beat.after) != "chance" for beat in play_out(Voyage(), 1).beats)
    assert all(beat.after.deciding for beat in play_out(Race(ride=True), 1, lambda view: "keep").beats[::2])
    assert Match(Pig(), 1).play("roll").after.die
    assert Match(Pig(), 0, ["roll", "die 3"]).play("hold").after.pot == 0


def test_one_seed_gives_each_planet_the_same_secret_in_any_order():
    def secrets(route):
        match = Match(Voyage(), seed_with_life_on(8))
        match.advance()
        for planet in route:
            match.play(f"fly {planet}")
            while match.view.open_quest():
                match.play(match.game.choices(match.view)[match.view.quest.hours])
        return sorted(move for move in match.moves if move.startswith("secret"))

    assert secrets([1, 2, 6]) == secrets([6, 1, 2])


def test_nobody_can_choose_the_dice_or_move_after_the_end():
    with pytest.raises(IllegalMoveError, match=r"^it is the dice's turn$"):
        Match(Race(), 1).play("tortoise 1")
    with pytest.raises(IllegalMoveError, match=r"^the game is over$"):
        play_out(Race(), 1).advance()


def test_a_perfect_computer_takes_the_solvers_move():
    match = Match(Chase("chaser", "perfect"), 1, ["north 3", "south 1"])
    assert match.advance(lambda view: "take 2" if view == match.view else "").choice == "take 2"
