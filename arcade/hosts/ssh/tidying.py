"""When a server collects its garbage."""

import gc

_NEVER = 2**30
_FEWEST_DEPARTURES = 100
_LONGEST_WAIT_SECONDS = 3600


def hold_full_collections() -> None:
    """With 1,000 sessions, one stops everybody for a fifth of a second. `Tidier` runs them instead."""
    gc.freeze()
    gc.set_threshold(*gc.get_threshold()[:2], _NEVER)


class Tidier:
    """Old garbage is nearly all ended sessions, so it waits until they outnumber the live ones."""

    def __init__(self, now: float) -> None:
        self._departures, self._tidied_at = 0, now

    def consider(self, departures: int, sessions: int, now: float) -> None:
        many_left = departures - self._departures >= max(_FEWEST_DEPARTURES, sessions)
        if many_left or now - self._tidied_at > _LONGEST_WAIT_SECONDS:
            gc.collect()
            self._departures, self._tidied_at = departures, now
