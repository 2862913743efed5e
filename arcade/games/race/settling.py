"""Solves a race's circular equations, with a known error.

A tick is applied to a guess at the values until it changes none by more than `NEGLIGIBLE`. A small change proves
nothing by itself, since a race that crawls changes little at each tick however wrong the guess. But the error is at
most that change for each tick that the race can be expected to last. So first that number of ticks is proved to be
below `LONGEST_MEAN`, which keeps the error below 1e-9 for each number of carrots.

A race may last far longer than that once its ending is certain, as when the hare can never finish. Such positions are
given their values outright, and only the ticks before them count.
"""

from collections.abc import Callable
from math import log

import numpy as np

from arcade.analysis.chain import NEGLIGIBLE, PLAYING, Endings, Flags, Floats
from arcade.analysis.coach import Effort, Progress
from arcade.games.race.course import Course
from arcade.games.race.endless import is_left_in_time, leading_to, reachable

TICKS_OF_PROOF = 5000
_USUAL_TICKS_OF_PROOF = 200  # enough for an ordinary race
_LAP = 8  # sweeps between looks at whether the changes have become steady
_STEADY = 0.2  # how far they may be from that, for a leap to their limit to help


class Settler:
    """Knows where a race's values are plain, and works out the others."""

    def __init__(self, course: Course, finishes: Endings, effort: Effort) -> None:
        """Raises TooSlowError if the error cannot be bounded."""
        self.endings = finishes  # as a grid: how the race is sure to end, where that is known
        self.ends_quickly = is_left_in_time(course, ~course.over, _USUAL_TICKS_OF_PROOF)
        in_doubt = ~course.over
        if not self.ends_quickly:
            self.endings = _certain_endings(course, finishes)
            in_doubt = (self.endings == PLAYING) & reachable(course)
            if not is_left_in_time(course, in_doubt, TICKS_OF_PROOF):
                raise effort.refusal()
        self._fixed = np.flatnonzero(~in_doubt)

    def settle(self, tick: Callable[[Floats], Floats], values: Floats, payoffs: Floats, progress: Progress) -> Floats:
        """Applies `tick` to a first guess until the values are right. `tick` counts its effort, and so limits this.

        Once the changes merely shrink by a steady ratio, it leaps to their limit and goes on from there.
        """
        fixed = payoffs.take(self._fixed)
        laps = [values]  # the values at the end of each recent lap
        while True:
            for _ in range(_LAP):
                before, values = values, tick(values)
                values.put(self._fixed, fixed)
            change = float(np.abs(values - before).max())
            if change < NEGLIGIBLE:
                return values
            laps = [*laps[-2:], values]
            if (limit := _limit_of(laps)) is not None:
                values, laps = limit, [limit]
            progress(log(change) / log(NEGLIGIBLE))


def _certain_endings(course: Course, finishes: Endings) -> Endings:
    """Returns a grid with the ending, where only one is possible."""
    possible: dict[int, Flags] = {
        ending: leading_to(course, finishes == ending) for ending in np.unique(finishes[course.over])
    }
    is_certain = np.sum(list(possible.values()), axis=0) == 1
    certain = np.full_like(finishes, PLAYING)
    for ending, positions in possible.items():
        certain[positions & is_certain] = ending
    return certain


def _limit_of(laps: list[Floats]) -> Floats | None:
    """Returns where three grids are heading, if their steps shrink steadily: the sum of a geometric series."""
    if len(laps) < 3:
        return None
    first, second = laps[1] - laps[0], laps[2] - laps[1]
    ratio = float((first * second).sum() / (first * first).sum())
    if not 0 < ratio < 1 or np.abs(second - ratio * first).max() > _STEADY * (1 - ratio) * np.abs(second).max():
        return None
    return np.clip(laps[2] + second * ratio / (1 - ratio), 0, 1)
