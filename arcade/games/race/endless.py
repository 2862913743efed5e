"""Whether a race is sure to end, whatever its rider does.

A rider can go on for ever from a trap: a set of positions, each with a die whose every throw stays in the set. The
largest trap is what is left after crossing out, again and again, the positions that have no such die. Carrots change
nothing, since they only throw the same die again, and they run out.
"""

from functools import lru_cache

import numpy as np

from arcade.analysis.chain import Floats
from arcade.games.race.course import Course
from arcade.rules.race import START, Race

MOST_TICKS = 2000  # by when even the slowest play must have ended more often than not


@lru_cache(maxsize=16)
def why_endless(rules: Race) -> str | None:
    """What is wrong, if the race could go on for ever or nearly so."""
    course = Course(rules)
    trapped = np.argwhere(_largest_trap(course) & _reachable(course))
    if trapped.size:
        tortoise, hare = trapped[0] + START
        return f"the race could go on for ever, as from the tortoise on {tortoise} and the hare on {hare}"
    unfinished = 1.0 - course.over
    for _ in range(MOST_TICKS):
        unfinished = _before_tick(course, unfinished).max(axis=0) * ~course.over
        if unfinished[0, 0] < 1 / 2:
            return None
    return f"the race could hardly end: it can be made to last over {MOST_TICKS:,} ticks more often than not"


def _before_tick(course: Course, values: Floats) -> Floats:
    """As [die, tortoise, hare]: the mean of the values a tick later."""
    kept = course.before_hare(values)
    return np.array([die.backwards.on_rows(kept) for die in course.dice])


def _largest_trap(course: Course) -> np.typing.NDArray[np.bool_]:
    trap = ~course.over
    while True:
        smaller = trap & (_before_tick(course, 1.0 - trap) == 0).any(axis=0)
        if (smaller == trap).all():
            return trap
        trap = smaller


def _reachable(course: Course) -> np.typing.NDArray[np.bool_]:
    reached = np.zeros_like(course.over)
    reached[0, 0] = True
    while True:
        playing = 1.0 * (reached & ~course.over)
        more = reached | (course.after_hare(np.sum([die.forwards.on_rows(playing) for die in course.dice], axis=0)) > 0)
        if (more == reached).all():
            return reached
        reached = more
