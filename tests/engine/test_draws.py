from hypothesis import given
from hypothesis import strategies as st

from arcade.engine.dice import Draws
from tests.support.games import SEEDS


def first_five(seed, stream):
    draws = Draws(seed, stream)
    return [draws.between(1, 100) for _ in range(5)]


def test_a_seed_and_a_stream_fix_the_draws_in_every_release():
    assert first_five(1, "race") == [20, 40, 60, 76, 74]
    assert first_five(2, "race") != first_five(1, "race") != first_five(1, "chase")


def test_both_ends_come_up_and_nothing_beyond_them():
    draws = Draws(1, "ends")
    assert {draws.between(-2, 3) for _ in range(200)} == {-2, -1, 0, 1, 2, 3}
    assert {draws.pick("abc") for _ in range(200)} == set("abc")
    assert {tuple(draws.sample("abc", 1)) for _ in range(200)} == {("a",), ("b",), ("c",)}


@given(SEEDS, st.integers(0, 8))
def test_a_sample_has_nothing_twice(seed, count):
    sample = Draws(seed, "sample").sample(range(8), count)
    assert len(sample) == len(set(sample) & set(range(8))) == count
