from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade.games.race.words import position_line, result_line
from arcade.rules.race import Race, RaceState
from tests.support.games import ARCADE, after, any_options, race, walk

RACE, RIDE = Race(), Race(carrots=2)


@pytest.mark.parametrize(("die", "squares"), list(enumerate([3, 3, 3, 3, 3, -6, -6, 1, 1, 1], start=1)))
def test_the_tortoise_face_by_face(die, squares):
    assert RACE.move_tortoise(30, die) == 30 + squares


@pytest.mark.parametrize(("die", "squares"), list(enumerate([0, 0, 9, 9, -12, 1, 1, 1, -2, -2], start=1)))
def test_the_hare_face_by_face(die, squares):
    assert RACE.move_hare(30, die) == 30 + squares


def test_positions_are_held_to_the_course():
    assert (RACE.move_tortoise(4, 6), RACE.move_hare(12, 5)) == (1, 1)
    assert (RACE.move_tortoise(69, 1), RACE.move_hare(65, 3)) == (70, 70)


def test_each_animal_throws_its_own_ten_sided_die():
    for state, animal in ((RACE.start(), "tortoise"), (after(RACE, "tortoise 1"), "hare")):
        assert RACE.chances(state) == {f"{animal} {face}": Fraction(1, 10) for face in range(1, 11)}
        assert RACE.mid_turn(state) == (animal == "hare")


def test_a_tick_moves_both():
    assert RACE.start() == RaceState(1, 1, 0, 0)
    assert after(RACE, "tortoise 2", "hare 3") == RaceState(4, 10, 1, last_dice=(2, 3))


@pytest.mark.parametrize(
    ("tortoise", "hare", "outcome"), [(1, 1, "tortoise"), (6, 3, "hare"), (1, 3, "tie"), (8, 6, None)]
)
def test_the_finish_is_judged_after_both_have_moved(tortoise, hare, outcome):
    halfway = after(RACE, f"tortoise {tortoise}", start=RaceState(68, 68))
    assert RACE.outcome(halfway) is None
    assert RACE.outcome(RACE.apply(halfway, f"hare {hare}")) == outcome


def test_a_rider_may_spend_both_carrots_in_one_tick():
    state = after(RIDE, "tortoise 6")
    assert (RIDE.turn(state), RIDE.choices(state), state.carrots) == ("tortoise", ("keep", "again"), 2)
    assert after(RIDE, "again", start=state) == RaceState(carrots=1)
    assert after(RIDE, "keep", start=state) == RaceState(carrots=2, throw=6)
    state = after(RIDE, "again", "tortoise 7", "again", "tortoise 8", "hare 1", start=state)
    assert state == RaceState(2, 1, 1, carrots=0, last_dice=(8, 1))
    assert after(RIDE, "tortoise 1", "keep", "hare 1").carrots == 2


def test_modes_and_seats():
    assert [(game.mode, game.people) for game in (race(), race(ride=True))] == [("race", ()), ("ride", ("tortoise",))]


@given(any_options(ARCADE["race"]).map(lambda setup: setup.rules), st.randoms(use_true_random=True))
def test_the_animals_stay_on_the_course(game, randomness):
    for state, _ in walk(game, randomness):
        assert 1 <= state.tortoise <= game.length
        assert 1 <= state.hare <= game.length
        assert 0 <= state.carrots <= 2


@given(st.integers(1, 70), st.integers(1, 70))
def test_the_position_line(tortoise, hare):
    line = position_line(tortoise, hare, 70)
    if tortoise == hare:
        assert (line.strip(), line.index("O") + 1, len(line)) == ("OUCH!!!", hare, max(70, hare + 6))
    else:
        assert (line.index("T") + 1, line.index("H") + 1, line.count(" "), len(line)) == (tortoise, hare, 68, 70)


def test_a_bite_on_the_last_square_is_not_cut():
    assert position_line(70, 70, 70) == " " * 69 + "OUCH!!!"


@pytest.mark.parametrize(
    ("winner", "start"), [("tortoise", "Tortoise wins"), ("hare", "Hare wins"), ("tie", "It's a tie")]
)
def test_the_result_line(winner, start):
    line = result_line(winner, 42)
    assert line.startswith(start)
    assert "42 ticks" in line
    assert "pail of fresh carrots and lettuce" in line
