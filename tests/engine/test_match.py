import hashlib
from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade.engine.dice import daily_seed, fresh_seed, throw
from arcade.engine.game import Game
from arcade.errors import IllegalMoveError, TooSlowError
from arcade.rules.protocol import evenly
from tests.support.games import (
    ARCADE,
    MODES,
    SEEDS,
    chase,
    coach_of,
    game_of,
    pig,
    play_out,
    race,
    reviewed,
    seed_with_life_on,
    voyage,
)


def test_a_seed_means_the_same_in_every_version():
    assert "".join(throw(2**64 - 1, "hare", count, evenly("0123456789")) for count in range(12)) == "254215857292"
    assert daily_seed("2026-01-02", "") == 4123857159284389275
    assert play_out(race(length=10), 1).moves[:4] == ["tortoise 5", "hare 7", "tortoise 7", "hare 3"]
    assert play_out(chase("chaser", "easy"), 1, lambda view: "east").moves[:13] == [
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
    trip = game_of(voyage(), 1)
    trip.advance(), trip.play("fly 6")
    assert trip.moves == ["secret life 1", "fly 6", "secret code 143"]
    greedy = play_out(pig(goal=10), 1, lambda view: pig(goal=10).rules.choices(view)[0])
    assert greedy.moves[:5] == ["roll", "die 5", "roll", "die 5", "hold"]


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


@given(st.sampled_from(MODES), SEEDS, st.integers(0, 40))
def test_a_match_rebuilt_halfway_goes_on_exactly_as_it_would_have(game, seed, beats):
    whole = play_out(game, seed)
    first = game_of(game, seed)
    for beat in whole.beats[:beats]:
        assert (first.play(beat.choice) if first.awaits_person() else first.advance()) == beat
    second = game_of(game, seed, first.moves)
    assert (second.beats, second.view, second.choices_made) == (first.beats, first.view, first.choices_made)
    for beat in whole.beats[beats:]:
        second.play(beat.choice) if second.awaits_person() else second.advance()
    assert second.moves == whole.moves


@given(st.sampled_from(MODES), SEEDS)
def test_beats_join_up_and_hold_only_views(game, seed):
    match = play_out(game, seed)
    assert [beat.before for beat in match.beats] == [game.rules.start(), *(beat.after for beat in match.beats[:-1])]
    assert all(game.rules.view(beat.after) == beat.after for beat in match.beats)
    assert all((beat.choice is None) == (game.rules.turn(beat.before) == "chance") for beat in match.beats)
    assert match.choices_made == sum(game.rules.turn(beat.before) in game.people for beat in match.beats)


def test_a_beat_is_a_whole_tick_or_a_choice_with_its_throws():
    assert len(play_out(race(), 1).beats) == play_out(race(), 1).view.ticks
    assert all(voyage().rules.turn(beat.after) != "chance" for beat in play_out(voyage(), 1).beats)
    assert all(beat.after.deciding for beat in play_out(race(ride=True), 1, lambda view: "keep").beats[::2])
    assert game_of(pig(), 1).play("roll").after.die
    assert game_of(pig(), 0, ["roll", "die 3"]).play("hold").after.pot == 0


def test_one_seed_gives_each_planet_the_same_secret_in_any_order():
    def secrets(route):
        game = game_of(voyage(), seed_with_life_on(8))
        game.advance()
        for planet in route:
            game.play(f"fly {planet}")
            while game.view.open_quest():
                game.play(game.rules.choices(game.view)[game.view.quest.hours])
        return sorted(move for move in game.moves if move.startswith("secret"))

    assert secrets([1, 2, 6]) == secrets([6, 1, 2])


def test_nobody_can_choose_the_dice_or_move_after_the_end():
    with pytest.raises(IllegalMoveError, match=r"^it is the dice's turn$"):
        game_of(race(), 1).play("tortoise 1")
    with pytest.raises(IllegalMoveError, match=r"^the game is over$"):
        play_out(race(), 1).advance()


def test_any_seat_takes_any_player():
    duel, game_type = chase("both"), ARCADE["chase"]
    for seat, name in (("runner", "perfect"), ("chaser", "easy")):
        duel = duel.with_player(seat, game_type.player(name, duel.rules))
    game = game_of(duel, 1)
    assert game.mover() is None
    game.run()
    assert game.is_over()
    assert game.mover() is None
    assert game.choices_made == 0
    assert duel.people == ()
    assert [(each.name, each.rules) for each in duel.players.values()] == [
        ("perfect", duel.rules),
        ("easy", duel.rules),
    ]
    assert duel.side == "runner"
    for view, move, _ in game.beats:
        assert duel.rules.turn(view) != "runner" or move == coach_of(duel).best_move(view)


def test_a_game_that_will_not_end_is_stopped(monkeypatch):
    monkeypatch.setattr("arcade.engine.game.MOST_MOVES", 4)
    game = game_of(race(), 1)
    with pytest.raises(TooSlowError, match=r"^this game has not ended in 4 moves, so it cannot go on$"):
        game.run()
    assert len(game.moves) == 4


def test_a_person_cannot_be_asked_for_a_move():
    with pytest.raises(IllegalMoveError, match=r"^a person is to move$"):
        game_of(race(ride=True), 1, ["tortoise 1"]).advance()


def test_a_game_can_start_from_opening_moves_and_its_review_starts_there():
    opening = ("tortoise 6", "again", "tortoise 6", "again", "tortoise 6", "hare 3")
    game = play_out(replace(race(ride=True), opening=opening), 1)
    assert (tuple(game.moves[:6]), game.opening_beats, game.choices_made) == (opening, 3, 0)
    verdict = reviewed(game)
    assert (verdict.mistakes, verdict.decisions) == (0, ())
    assert verdict.par == pytest.approx(coach_of(game.setup).expect(game.beats[2].after).chance)


def test_playing_again_keeps_all_but_the_dice():
    setup = replace(chase("chaser"), seed=1, daily=True)
    assert (setup.afresh(), setup.side) == (replace(setup, seed=None, daily=False), "chaser")


def test_a_match_with_no_seed_gets_one_of_its_own():
    assert len({Game(race()).seed for _ in range(3)}) == 3
