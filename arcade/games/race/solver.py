"""The race, solved by value iteration.

With c carrots, the tortoise on t and the hare on h, the tortoise's chance is:

    value[c](t, h)       = the most of thrown[c, die](t, h) over the dice, or the payoff once the race is over
    thrown[c, die](t, h) = the mean over its faces of max(kept[c](landing, h), thrown[c - 1, die](t, h))
    kept[c](t, h)        = the mean over the hare's faces of value[c](t, its landing after any bite)

With no carrots the `max` has only its first part. Slips make these equations circular, so for each number of
carrots, from none upwards, a `Settler` applies them over and over until the values are right.
"""

from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from arcade.analysis.chain import PLAYING, ChainCoach, Endings, Flags, Floats, Indices
from arcade.analysis.coach import TOLERANCE, Effort, Odds, Outcome, Progress, Worth, no_progress
from arcade.engine.game import Beat
from arcade.games.race.course import Band, Simulator, Throw, course_of
from arcade.games.race.endless import grown, is_left_in_time
from arcade.games.race.players import FURTHEST, ONE_DIE, Furthest, OneDie, Rider
from arcade.games.race.settling import TICKS_OF_PROOF, Settler
from arcade.rules.protocol import Rules, Seat
from arcade.rules.race import START, Race, RaceState

_SPENT = 1e-20  # chances that add up to less than this are no longer followed
_PASSES_IN_A_PRODUCT = 4  # a product of matrices takes as long as so many passes over a grid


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
        self.course = course = course_of(rules)
        endings = {outcome: self._ending(outcome) for outcome in (None, *self.ways_to_end())}
        finishes = np.array([[endings[outcome] for outcome in row] for row in course.outcomes], np.uint8)
        self._shape = (rules.carrots + 1, *finishes.shape)
        self._finishes = np.broadcast_to(finishes, self._shape).ravel()
        effort = Effort("its chances")
        self._settler = Settler(course, finishes, effort)
        self._at_finish = self._payoffs()[:, self._settler.endings]  # as [table, tortoise, hare]
        # Each of these is by carrots. A race without choices has two tables of values: each animal's wins.
        self._values: list[Floats] = []  # as [table, tortoise, hare]
        self.thrown: list[list[Floats]] = []  # a grid for each die
        for carrots in range(rules.carrots + 1):
            self._solve(carrots, effort, lambda share: progress((len(self._values) + share) / self._shape[0]))

    def _solve(self, carrots: int, effort: Effort, progress: Progress) -> None:
        passes = self._passes_in_a_tick(carrots)

        def tick(values: Floats) -> Floats:
            effort.spend(passes, values.size)
            best, *others = self._throw_each_die(values, carrots)
            for other in others:
                np.maximum(best, other, out=best)
            return best

        guesses = self._values[-1] if carrots else self._at_finish
        tables = [self._settler.settle(tick, *pair, progress) for pair in zip(guesses, self._at_finish, strict=True)]
        self.thrown.append(self._throw_each_die(tables[0], carrots))
        self._values.append(np.array(tables))

    def _passes_in_a_tick(self, carrots: int) -> int:
        """Estimates a tick's work. With a carrot in hand, each throw is weighed apart from the rest of its die."""
        dice = self.course.dice
        if not carrots:
            return _PASSES_IN_A_PRODUCT * (1 + len(dice))
        return _PASSES_IN_A_PRODUCT + sum(2 * len(die.throws) for die in dice)

    def _throw_each_die(self, values: Floats, carrots: int) -> list[Floats]:
        kept = self.course.before_hare(values)
        if not carrots:
            return [die.backwards.on_rows(kept) for die in self.course.dice]
        grids = []
        for die, again in zip(self.course.dice, self.thrown[carrots - 1], strict=True):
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

    def values(self, carrots: int) -> Floats:
        """Returns the tortoise's chance at the start of a tick, as a grid."""
        return np.asarray(self._values[carrots][0])

    def _tables(self, view: RaceState) -> Floats:
        tortoise, hare = view.tortoise - START, view.hare - START
        if view.deciding:
            return np.array([max(worth.chance for worth in self.worths(view).values())])
        if view.throw is not None:
            landing = self.rules.move_tortoise(view.tortoise, view.throw, view.die) - START
            hares = self.course.settled[landing, self.course.hare.lands[:, hare]]
            return np.asarray(self._values[view.carrots][:, landing, hares].mean(axis=1))
        if view.picking or len(self.rules.dice) == 1:
            return self._values[view.carrots][:, tortoise, hare]
        return np.array([self.thrown[view.carrots][view.die][tortoise, hare]])

    def expect(self, view: RaceState) -> Worth:
        return Worth(self._as_value(self._tables(view)))

    def chances(self, view: RaceState) -> dict[Seat, float]:
        return self._as_chances(self._tables(view))

    def line(self, view: RaceState, outcome: Outcome[RaceState]) -> list[Beat[RaceState]]:
        """Goes on to the end of the tick, even if there are carrots to decide about on the way."""
        beats = super().line(view, outcome)
        thrown = beats[-1].after
        if not thrown.deciding:
            return beats
        later = self.outcomes(thrown, self.best_move(thrown))
        return beats + self.line(thrown, min(later, key=lambda each: abs(each.chance - outcome.chance)))

    # Rules of thumb.

    def chance_with(self, seat: Seat, player: str) -> float | None:
        if player not in (ONE_DIE, FURTHEST):
            return None
        if not self._has_choices():
            return self.par(self.rules.seats[0])
        if player == ONE_DIE:
            return max(self._single_die_chances)
        return self._chance_of(Furthest(FURTHEST, self.rules), Effort("the chances of its rules of thumb"))

    def best_single_die(self) -> int:
        """Returns the die that does best for a rider who never throws another."""
        if len(self.rules.dice) == 1:
            return 0
        return self._single_die_chances.index(max(self._single_die_chances))

    @cached_property
    def _single_die_chances(self) -> list[float]:
        effort = Effort("the chances of its rules of thumb")
        return [self._chance_of(OneDie(self.rules, partial(int, die)), effort) for die in range(len(self.rules.dice))]

    def _chance_of(self, rider: Rider, effort: Effort) -> float:
        """Returns the rider's exact chance, by the same recurrence with its choices in place of each `max`."""
        size = len(self.course.squares)
        # It never looks at the hare, so its throws are matrices over the tortoise's squares.
        every_throw, kept_throws = np.zeros((2, size, size))
        for at in range(size):
            for throw in self.course.dice[rider.die_on(at + START)].throws:
                landing = throw.lands[at]
                every_throw[at, landing] += throw.chance
                if not rider.rejects(at + START, landing + START):
                    kept_throws[at, landing] += throw.chance
        rejected = (every_throw - kept_throws).sum(axis=1, keepdims=True)

        def tick(moves: Band, after_carrot: Floats, values: Floats) -> Floats:
            effort.spend(self._passes_in_a_tick(carrots=0), values.size)
            return np.asarray(moves.on_rows(self.course.before_hare(values)) + rejected * after_carrot)

        values = payoffs = self._at_finish[0]
        for carrots in range(self._shape[0]):
            moves, after_carrot = (kept_throws, values) if carrots else (every_throw, np.zeros_like(values))
            values = self._settler.settle(partial(tick, Band(moves), after_carrot), values, payoffs, no_progress)
        return float(values[0, 0])

    # Best play as a Markov chain.

    def odds(self, progress: Progress = no_progress) -> Odds:
        if not (self._settler.ends_quickly or self._best_play_ends_in_time()):
            raise Effort("its length").refusal()
        return super().odds(progress)

    def _best_play_ends_in_time(self) -> bool:
        """Returns whether best play is proved to end soon. If not, races too rare to follow could change the mean."""
        playing = self._finishes == PLAYING
        start = np.arange(playing.size) == self._start_index()
        visited = playing & grown(start, lambda reached: self._spread(0, 1.0 * (reached & playing)) > 0)
        by_carrots = zip(visited.reshape(self._shape), self.picks, strict=True)
        return all(is_left_in_time(self.course, positions, TICKS_OF_PROOF, picks) for positions, picks in by_carrots)

    @cached_property
    def picks(self) -> Indices:
        """Returns the first of the best dice, as [carrots, tortoise, hare]."""
        thrown = np.array(self.thrown)
        picks: Indices = (thrown > thrown.max(axis=1, keepdims=True) - TOLERANCE).argmax(axis=1)
        return picks

    def throws_again(self, carrots: int, die: int, lands: Indices) -> Flags:
        """Returns a grid of whether best play spends a carrot on a throw that lands like that."""
        if not carrots:
            return np.zeros(self._shape[1:], bool)
        kept = self.course.before_hare(self._values[carrots][0])
        return self.thrown[carrots - 1][die] > kept[lands] + TOLERANCE

    def _has_choices(self) -> bool:
        return self.rules.has_choices()

    def _start_index(self) -> int:
        return int(np.ravel_multi_index((self.rules.carrots, 0, 0), self._shape))

    def _endings(self, length: int) -> Endings:
        return self._finishes

    @cached_property
    def _plans(self) -> dict[tuple[int, int], _Plan]:
        """Returns a plan for each number of carrots and each die."""
        plans = {}
        for carrots in range(self._shape[0]):
            for number, die in enumerate(self.course.dice):
                keeps, rejected = [], np.zeros(self._shape[1:])
                for throw in die.throws:
                    again = self.throws_again(carrots, number, throw.lands)
                    keeps.append((throw, ~again))
                    rejected += throw.chance * again
                plans[carrots, number] = _Plan(self.picks[carrots] == number, keeps, rejected)
        return plans

    def _most_carrots(self, mass: Floats) -> int:
        """Returns how many are left in any race that is still followed."""
        totals = mass.reshape(self._shape[0], -1).sum(axis=1)
        return max((carrots for carrots, total in enumerate(totals) if total > _SPENT), default=0)

    def _count_step(self, effort: Effort, mass: Floats) -> None:
        passes = sum(self._passes_in_a_tick(carrots) for carrots in range(self._most_carrots(mass) + 1))
        effort.spend(2 * passes, self.course.over.size)

    def _spread(self, played: int, mass: Floats) -> Floats:
        before, moved = mass.reshape(self._shape), np.zeros(self._shape)
        throwing, part = np.empty((2, *self._shape[1:]))  # `throwing` has picked this die, or has spent a carrot on it
        most_carrots = self._most_carrots(mass)
        for number, die in enumerate(self.course.dice):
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
                grid[:] = self.course.after_hare(grid)
        return moved.ravel()

    @cached_property
    def _simulator(self) -> Simulator:
        again = [
            np.array(
                [[self.throws_again(left, number, lands) for left in range(self._shape[0])] for lands in die.lands]
            )
            for number, die in enumerate(self.course.dice)
        ]
        return Simulator(self.course, self.picks, again)

    def _step(self, played: int, states: Indices, dice: np.random.Generator) -> Indices:
        return self._simulator.tick(states, dice)
