"""Whether a race is sure to end, whatever its rider does, and how soon.

A rider can go on for ever from a trap: a set of positions, each with a die whose every throw stays in the set. The
largest trap is what is left after crossing out, again and again, the positions that have no such die. Carrots change
nothing, since they only throw the same die again, and they run out.

If from every position the chance of lasting k ticks is at most q, then the chance of lasting 2k is at most q * q, and
so on. So the mean is at most k / (1 - q) ticks.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice

import numpy as np

from arcade.analysis.chain import Flags, Floats, Indices
from arcade.games.race.course import Course, course_of
from arcade.rules.race import START, Race

MOST_TICKS = 2000  # by when even the slowest play must have ended more often than not
LONGEST_MEAN = 100_000  # in ticks; any longer, and rounding could add up to a wrong figure


@lru_cache(maxsize=16)
def why_endless(rules: Race) -> str | None:
    """Returns what is wrong, if the race could go on for ever or nearly so."""
    course = course_of(rules)
    trap = _largest_trap(course)
    if trap.any() and (trapped := np.argwhere(trap & reachable(course))).size:
        tortoise, hare = trapped[0] + START
        return f"the race could go on for ever, as from the tortoise on {tortoise} and the hare on {hare}"
    if any(staying[0, 0] < 1 / 2 for staying in islice(_chances_of_staying(course, ~course.over), MOST_TICKS)):
        return None
    return f"the race could hardly end: it can be made to last over {MOST_TICKS:,} ticks more often than not"


def is_left_in_time(course: Course, positions: Flags, ticks: int, picks: Indices | None = None) -> bool:
    """Returns whether so many ticks prove that a race leaves these positions within `LONGEST_MEAN` on average.

    The rider throws the dice in `picks`, or else whichever make it last.
    """
    chances = enumerate(islice(_chances_of_staying(course, positions, picks), ticks), start=1)
    return any(tick <= LONGEST_MEAN * (1 - staying.max()) for tick, staying in chances)


def reachable(course: Course) -> Flags:
    """Returns the positions that some way of playing can lead to."""

    def next_positions(reached: Flags) -> Flags:
        playing = 1.0 * (reached & ~course.over)
        return course.after_hare(np.sum([die.forwards.on_rows(playing) for die in course.dice], axis=0)) > 0

    start = np.zeros_like(course.over)
    start[0, 0] = True
    return grown(start, next_positions)


def leading_to(course: Course, positions: Flags) -> Flags:
    """Returns the positions from which some way of playing can lead to one of these."""
    return grown(positions, lambda found: _can_enter(course, found).any(axis=0) & ~course.over)


def grown(positions: Flags, more: Callable[[Flags], Flags]) -> Flags:
    """Adds `more` to a set of positions until there are no new ones. That must come, since there are only so many."""
    while ((larger := positions | more(positions)) != positions).any():
        positions = larger
    return positions


def _largest_trap(course: Course) -> Flags:
    return ~grown(course.over, lambda crossed_out: np.asarray(_can_enter(course, crossed_out).all(axis=0)))


def _can_enter(course: Course, positions: Flags) -> Flags:
    """Returns whether one tick can lead to any of these positions, as [die, tortoise, hare]."""
    return _before_tick(course, positions.astype(np.float64)) > 0


def _chances_of_staying(course: Course, positions: Flags, picks: Indices | None = None) -> Iterator[Floats]:
    """Yields each position's chance of keeping to these for one tick, for two, and so on."""
    staying: Floats = positions.astype(np.float64)
    while True:
        by_die = _before_tick(course, staying)
        staying = positions * (by_die.max(axis=0) if picks is None else picks.choose(by_die))
        yield staying


def _before_tick(course: Course, values: Floats) -> Floats:
    """Returns the mean of the values a tick later, as [die, tortoise, hare]."""
    kept = course.before_hare(values)
    return np.array([die.backwards.on_rows(kept) for die in course.dice])
