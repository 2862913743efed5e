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
        for _ in range(300_000):
            Loop()
        tidy(sessions=1000)
        assert first() is not None
        tidy(sessions=10)
        assert first() is None
    finally:
        gc.enable()
