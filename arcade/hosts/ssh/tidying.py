"""When a server collects its garbage.

Left to itself, Python stops 1,000 sessions for 30 ms several times a second, to search frames that hold no garbage.
"""

import gc

_FEWEST_OBJECTS = 50_000
_OBJECTS_PER_SESSION = 1000  # well above what a live one holds


def take_over_collection() -> None:
    gc.freeze()
    gc.disable()


def tidy(sessions: int) -> None:
    """Collects once the heap has grown by more than the live sessions can explain."""
    if gc.get_count()[0] > max(_FEWEST_OBJECTS, _OBJECTS_PER_SESSION * sessions):
        gc.collect()
