"""A two-sided game as a Markov chain on numbered states: what the race and the chase share."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterator
from itertools import count

import numpy as np
from numpy.typing import NDArray

from arcade.analysis.coach import Odds, Progress, Sample, WinCoach, no_progress
from arcade.rules.protocol import State

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

PLAYING = 0  # the ending of a state that is not over; the others count from 1, as in `outcomes`
NEGLIGIBLE = 1e-14
_BATCH = 1 << 16


class ChainCoach(WinCoach[State]):
    @abstractmethod
    def _start_index(self) -> int: ...

    @abstractmethod
    def _endings(self, length: int) -> NDArray[np.uint8]:
        """For each numbered state, how a game ends that is there after `length` steps."""

    @abstractmethod
    def _spread(self, played: int, mass: Floats) -> Floats:
        """A distribution over the states, one step later."""

    @abstractmethod
    def _step(self, played: int, states: Indices, dice: np.random.Generator) -> Indices:
        """Many games, each one step later."""

    def outcomes(self) -> tuple[str, ...]:
        return *self.sides, self.draw

    def _ending(self, outcome: str | None) -> int:
        return PLAYING if outcome is None else 1 + self.outcomes().index(outcome)

    def _payoffs(self) -> Floats:
        """By ending, for each table that the solver keeps: each side's wins, or else one value."""
        outcomes = (None, *self.outcomes())
        if self.game.humans():
            return np.array([[self.payoff(outcome) for outcome in outcomes]])
        return np.array([[float(outcome == side) for outcome in outcomes] for side in self.sides])

    @staticmethod
    def _as_chances(tables: Floats) -> tuple[float, float]:
        return float(tables[0]), float(tables[1] if len(tables) == 2 else 1 - tables[0])

    def odds(self, progress: Progress = no_progress) -> Odds:
        mass = np.zeros(len(self._endings(0)))
        mass[self._start_index()] = 1
        shares, lengths = np.zeros(len(self.outcomes())), [0.0]
        for played in count():
            mass, endings = self._spread(played, mass), self._endings(played + 1)
            playing, *ended = np.bincount(endings, mass, minlength=len(shares) + 1)
            shares += ended
            lengths.append(float(sum(ended)))
            mass[endings != PLAYING] = 0
            progress(float(1 - playing))
            if playing < NEGLIGIBLE:
                break
        mean = sum(length * share for length, share in enumerate(lengths))
        return Odds(dict(zip(self.outcomes(), shares.tolist(), strict=True)), mean, tuple(lengths))

    def samples(self, games: int, seed: int) -> Iterator[Sample]:
        dice = np.random.default_rng(seed)
        for done in range(0, games, _BATCH):
            yield self._sample(min(_BATCH, games - done), dice)

    def _sample(self, games: int, dice: np.random.Generator) -> Sample:
        states = np.full(games, self._start_index())
        totals = np.zeros(len(self.outcomes()) + 1, np.intp)
        lengths: Counter[int] = Counter()
        played = 0
        while states.size:
            states = self._step(played, states, dice)
            played += 1
            endings = self._endings(played).take(states)
            playing = endings == PLAYING
            if ended := states.size - int(np.count_nonzero(playing)):
                totals += np.bincount(endings[~playing], minlength=len(totals))
                lengths[played] = ended
                states = states[playing]
        return Sample(
            Counter(dict(zip(self.outcomes(), totals[1:].tolist(), strict=True))),
            lengths,
            sum(length * times for length, times in lengths.items()),
            sum(length**2 * times for length, times in lengths.items()),
        )


def transition_matrix(landings: Indices) -> Floats:
    """From `landings[throw, square]`, with even throws, the chance of going from each square to each."""
    matrix: Floats = np.eye(landings.shape[1])[landings].mean(axis=0)
    return matrix
