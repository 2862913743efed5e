import gc
import weakref

import pytest

from arcade.tuning import tidy


class Loop:
    def __init__(self):
        self.itself = self


@pytest.fixture(autouse=True)
def only_tidy_collects():
    gc.collect()
    gc.disable()
    yield
    gc.enable()


def old_garbage():
    loop = Loop()
    gc.collect(0)
    return weakref.ref(loop)


def test_garbage_waits_until_it_outgrows_the_live_sessions():
    first = weakref.ref(Loop())
    tidy(sessions=0)
    assert first() is not None
    for _ in range(30_000):
        Loop()
    tidy(sessions=1000)
    assert first() is not None
    tidy(sessions=10)
    assert first() is None


def test_old_garbage_is_freed_when_nobody_is_there():
    old = old_garbage()
    tidy(sessions=10)
    assert old() is not None
    tidy(sessions=0)
    assert old() is None


def test_old_garbage_is_freed_sooner_in_a_small_crowd_than_in_a_large_one():
    old = old_garbage()
    gc.collect(0)
    tidy(sessions=1000)
    assert old() is not None
    tidy(sessions=10)
    assert old() is None
