import gc
import weakref

from arcade.tuning import tidy


class Loop:
    def __init__(self):
        self.itself = self


def test_garbage_waits_until_it_outgrows_the_live_sessions():
    gc.collect()
    gc.disable()
    try:
        first = weakref.ref(Loop())
        tidy(sessions=0)
        assert first() is not None
        for _ in range(30_000):
            Loop()
        tidy(sessions=1000)
        assert first() is not None
        tidy(sessions=10)
        assert first() is None
    finally:
        gc.enable()


def test_what_outlives_a_short_collection_is_freed_by_a_whole_one():
    gc.collect()
    gc.disable()
    try:
        loop = Loop()
        old = weakref.ref(loop)
        gc.collect(0)
        del loop
        tidy(sessions=10)
        assert old() is not None
        tidy(sessions=0)
        assert old() is None
    finally:
        gc.enable()
