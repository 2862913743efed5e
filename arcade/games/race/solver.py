"""The race, solved by value iteration.

With c carrots, the tortoise on t and the hare on h, the tortoise's chance is:

    value[c](t, h)       = the most of thrown[c, die](t, h) over the dice, or the payoff once the race is over
    thrown[c, die](t, h) = the mean over its faces of max(kept[c](landing, h), thrown[c - 1, die](t, h))
    kept[c](t, h)        = the mean over the hare's faces of value[c](t, its landing after any bite)

With no carrots the `max` has only its first part. Slips make these equations circular, so for each number of
carrots, from none upwards, they are applied over and over until nothing changes. Once the changes merely
shrink by a steady ratio, it leaps to their limit and goes on from there.
"""

from collections.abc import Callable
from functools import cached_property, partial
from itertools import count
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arcade.analysis.chain import NEGLIGIBLE, ChainCoach, Endings, Floats, Indices
from arcade.analysis.coach import TOLERANCE, Progress, Worth, no_progress
from arcade.games.race.course import Band, Course, Throw
from arcade.games.race.players import FURTHEST, ONE_DIE, Furthest, OneDie, Rider
from arcade.games.race.simulator import Simulator
from arcade.rules.protocol import Rules, Seat
from arcade.rules.race import START, Race, RaceState

_SPENT = 1e-20  # chances that add up to less than this are no longer followed
_LAP = 8  # sweeps between looks at whether the changes have become steady
_STEADY = 0.2  # how far they may be from that, for a leap to their limit to help

Flags = NDArray[np.bool_]


class _Plan(NamedTuple):
    """Best play with one die and one number of carrots, as grids."""

    picked: Flags  # where it picks this die
    keeps: list[tuple[Throw, Flags]]  # where it keeps each throw
    rejected: Floats  # the chance that it spends a carrot


class RaceCoach(ChainCoach[RaceState]):
    """Knows the chances from every pair of squares, with any number of carrots."""

    rules: Race
    length_unit = "ticks"

    def __init__(self, rules: Rules[RaceState], progress: Progress = no_progress) -> None:
        super().__init__(rules)
        rules = self.rules
        self._course = course = Course(rules)
        finishes = np.array([[self._ending(outcome) for outcome in row] for row in course.outcomes], np.uint8)
        self._shape = (rules.carrots + 1, *finishes.shape)
        self._finishes = np.broadcast_to(finishes, self._shape).ravel()
        self._at_finish = self._payoffs()[:, finishes]  # as [table, tortoise, hare]
        # Each of these is by carrots. A race without choices has two tables of values: each animal's wins.
        self._values: list[Floats] = []  # as [table, tortoise, hare]
        self._thrown: list[list[Floats]] = []  # a grid for each die
        for carrots in range(rules.carrots + 1):
            self._solve(carrots, lambda share: progress((len(self._values) + share) / self._shape[0]))

    def _solve(self, carrots: int, progress: Progress) -> None:
        def tick(values: Floats) -> Floats:
            best, *others = self._throw_each_die(values, carrots)
            for other in others:
                np.maximum(best, other, out=best)
            return best

        guesses = self._values[-1] if carrots else self._at_finish
        tables = [self._settle(tick, *pair, progress) for pair in zip(guesses, self._at_finish, strict=True)]
        self._thrown.append(self._throw_each_die(tables[0], carrots))
        self._values.append(np.array(tables))

    def _settle(self, tick: Callable[[Floats], Floats], values: Floats, payoffs: Floats, progress: Progress) -> Floats:
        """Applies `tick` to a first guess at the values until it changes nothing."""
        over = np.flatnonzero(self._course.over)
        fixed = payoffs.take(over)
        marks = [values]  # the values at the end of each recent lap
        for sweep in count(1):
            better = tick(values)
            better.put(over, fixed)
            change = float(np.abs(better - values).max())
            if change < NEGLIGIBLE:
                break
            values = better
            if sweep % _LAP == 0:
                marks = [*marks[-2:], values]
                if (limit := _limit_of(marks)) is not None:
                    values, marks = limit, [limit]
            progress(log(change) / log(NEGLIGIBLE))
        return better

    def _throw_each_die(self, values: Floats, carrots: int) -> list[Floats]:
        kept = self._course.before_hare(values)
        if not carrots:
            return [die.backwards.on_rows(kept) for die in self._course.dice]
        grids = []
        for die, again in zip(self._course.dice, self._thrown[carrots - 1], strict=True):
            total = np.zeros_like(kept)
            for throw in die.throws:
                best = kept[throw.lands]
                np.maximum(best, again, out=best)
                best *= throw.chance
                total += best
            grids.append(total)
        return grids

    def bytes_held(self) -> int:
        grids_for_each_die = 16  # its values, and best play for its faces once a simulation has asked
        return self._finishes.size * self._values[0].itemsize * grids_for_each_die * len(self.rules.dice)

    # What a position is worth.

    def _tables(self, view: RaceState) -> Floats:
        tortoise, hare = view.tortoise - START, view.hare - START
        if view.deciding:
            return np.array([max(worth.chance for worth in self.worths(view).values())])
        if view.throw is not None:
            landing = self.rules.move_tortoise(view.tortoise, view.throw, view.die) - START
            hares = self._course.settled[landing, self._course.hare.lands[:, hare]]
            return np.asarray(self._values[view.carrots][:, landing, hares].mean(axis=1))
        if view.picking or len(self.rules.dice) == 1:
            return self._values[view.carrots][:, tortoise, hare]
        return np.array([self._thrown[view.carrots][view.die][tortoise, hare]])

    def expect(self, view: RaceState) -> Worth:
        return Worth(self._as_value(self._tables(view)))

    def chances(self, view: RaceState) -> dict[Seat, float]:
        return self._as_chances(self._tables(view))

    # Rules of thumb.

    def chance_with(self, seat: Seat, player: str) -> float | None:
        if player == ONE_DIE:
            return max(self._single_die_chances)
        return self._chance_of(Furthest(FURTHEST, self.rules)) if player == FURTHEST else None

    def best_single_die(self) -> int:
        """The die that does best for a rider who never throws another."""
        return self._single_die_chances.index(max(self._single_die_chances))

    @cached_property
    def _single_die_chances(self) -> list[float]:
        return [self._chance_of(OneDie(self.rules, partial(int, die))) for die in range(len(self.rules.dice))]

    def _chance_of(self, rider: Rider) -> float:
        """The rider's exact chance, by the same recurrence with its choices in place of each `max`."""
        size = len(self._course.squares)
        # It never looks at the hare, so its throws are matrices over the tortoise's squares.
        every_throw, kept_throws = np.zeros((2, size, size))
        for at in range(size):
            for throw in self._course.dice[rider.die_on(at + START)].throws:
                landing = throw.lands[at]
                every_throw[at, landing] += throw.chance
                kept_throws[at, landing] += throw.chance * (not rider.rejects(at + START, landing + START))
        rejected = (every_throw - kept_throws).sum(axis=1, keepdims=True)

        def tick(moves: Band, after_carrot: Floats, values: Floats) -> Floats:
            return np.asarray(moves.on_rows(self._course.before_hare(values)) + rejected * after_carrot)

        values = payoffs = self._at_finish[0]
        for carrots in range(self._shape[0]):
            moves, after_carrot = (kept_throws, values) if carrots else (every_throw, np.zeros_like(values))
            values = self._settle(partial(tick, Band(moves), after_carrot), values, payoffs, no_progress)
        return float(values[0, 0])

    # Best play as a Markov chain.

    @cached_property
    def _picks(self) -> Indices:
        """As [carrots, tortoise, hare]: the first of the best dice."""
        thrown = np.array(self._thrown)
        picks: Indices = (thrown > thrown.max(axis=1, keepdims=True) - TOLERANCE).argmax(axis=1)
        return picks

    def _throws_again(self, carrots: int, die: int, lands: Indices) -> Flags:
        """As a grid: whether best play spends a carrot on a throw that lands like that."""
        if not carrots:
            return np.zeros(self._shape[1:], bool)
        kept = self._course.before_hare(self._values[carrots][0])
        return self._thrown[carrots - 1][die] > kept[lands] + TOLERANCE

    def _has_choices(self) -> bool:
        return self.rules.has_choices()

    def _start_index(self) -> int:
        return int(np.ravel_multi_index((self.rules.carrots, 0, 0), self._shape))

    def _endings(self, length: int) -> Endings:
        return self._finishes

    @cached_property
    def _plans(self) -> dict[tuple[int, int], _Plan]:
        """By carrots and die."""
        plans = {}
        for carrots in range(self._shape[0]):
            for number, die in enumerate(self._course.dice):
                keeps, rejected = [], np.zeros(self._shape[1:])
                for throw in die.throws:
                    again = self._throws_again(carrots, number, throw.lands)
                    keeps.append((throw, ~again))
                    rejected += throw.chance * again
                plans[carrots, number] = _Plan(self._picks[carrots] == number, keeps, rejected)
        return plans

    def _spread(self, played: int, mass: Floats) -> Floats:
        before, moved = mass.reshape(self._shape), np.zeros(self._shape)
        throwing, part = np.empty((2, *self._shape[1:]))  # `throwing` has picked this die, or has spent a carrot on it
        most_carrots = max((carrots for carrots, grid in enumerate(before) if grid.sum() > _SPENT), default=0)
        for number, die in enumerate(self._course.dice):
            throwing.fill(0)
            for carrots in reversed(range(most_carrots + 1)):
                plan = self._plans[carrots, number]
                throwing += np.multiply(before[carrots], plan.picked, out=part)
                if carrots:
                    for throw, keeps in plan.keeps:
                        moved[carrots] += throw.forwards.on_rows(np.multiply(throwing, keeps, out=part))
                    throwing *= plan.rejected
            moved[0] += die.forwards.on_rows(throwing)
        for grid in moved:
            if grid.any():
                grid[:] = self._course.after_hare(grid)
        return moved.ravel()

    @cached_property
    def _simulator(self) -> Simulator:
        again = [
            np.array(
                [[self._throws_again(left, number, lands) for left in range(self._shape[0])] for lands in die.lands]
            )
            for number, die in enumerate(self._course.dice)
        ]
        return Simulator(self._course, self._picks, again)

    def _step(self, played: int, states: Indices, dice: np.random.Generator) -> Indices:
        return self._simulator.tick(states, dice)


def _limit_of(marks: list[Floats]) -> Floats | None:
    """Where three grids are heading, if each step is the one before made smaller: the sum of a geometric series."""
    if len(marks) < 3:
        return None
    first, second = marks[1] - marks[0], marks[2] - marks[1]
    ratio = float((first * second).sum() / (first * first).sum())
    if not 0 < ratio < 1 or np.abs(second - ratio * first).max() > _STEADY * (1 - ratio) * np.abs(second).max():
        return None
    return np.clip(marks[2] + second * ratio / (1 - ratio), 0, 1)
