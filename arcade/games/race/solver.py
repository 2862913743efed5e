"""The race, solved by value iteration over [carrots, tortoise, hare]."""

from collections.abc import Callable
from functools import cached_property
from math import log

import numpy as np
from numpy.typing import NDArray

from arcade.analysis.chain import NEGLIGIBLE, PLAYING, ChainCoach, Floats, Indices, transition_matrix
from arcade.analysis.coach import TOLERANCE, Progress, no_progress
from arcade.rules.race import FACES, HARE, START, TIE, TORTOISE, Race, RaceState, move_hare, move_tortoise


class RaceCoach(ChainCoach[RaceState]):
    game: Race
    sides, draw, length_unit = (TORTOISE, HARE), TIE, "ticks"

    def __init__(self, game: Race, progress: Progress = no_progress) -> None:
        self.game = game
        squares = range(START, game.length + 1)
        self._shape = (game.start().carrots + 1, len(squares), len(squares))
        self._tortoise_lands, self._hare_lands = self._landings(move_tortoise), self._landings(move_hare)
        self._tortoise_moves = transition_matrix(self._tortoise_lands)
        self._hare_moves = transition_matrix(self._hare_lands)
        # Faces that move the tortoise alike need to be weighed only once.
        self._gaits, faces = np.unique(self._tortoise_lands, axis=0, return_counts=True)
        self._gait_chances = faces / len(FACES)
        self._finishes = np.array(
            [[self._ending(game.outcome(RaceState(tortoise, hare))) for hare in squares] for tortoise in squares],
            np.uint8,
        )
        self._all_finishes = np.broadcast_to(self._finishes, self._shape).ravel()
        self._values: list[Floats] = []  # by carrots, before a tick: [table, tortoise, hare]
        for carrots in range(self._shape[0]):
            self._values.append(self._solve(carrots, progress))

    def _landings(self, move: Callable[[int, int, int], int]) -> Indices:
        length = self.game.length
        return np.array([[move(at, face, length) - START for at in range(START, length + 1)] for face in FACES])

    def _solve(self, carrots: int, progress: Progress) -> Floats:
        over, payoffs = self._finishes != PLAYING, self._payoffs()[:, self._finishes]
        values = self._values[-1] if carrots else payoffs
        while True:
            if carrots:
                best = np.maximum(self._kept(values)[0][self._gaits], self._values[-1])
                better: Floats = (self._gait_chances @ best.reshape(len(best), -1)).reshape(values.shape)
            else:
                better = self._tortoise_moves @ self._kept(values)
            np.copyto(better, payoffs, where=over)
            change, values = float(np.abs(better - values).max()), better
            if change < NEGLIGIBLE:
                return values
            progress((carrots + log(change) / log(NEGLIGIBLE)) / self._shape[0])

    def _kept(self, values: Floats) -> Floats:
        """The values once the tortoise has moved and before the hare has."""
        return np.asarray(values @ self._hare_moves.T)

    def chances(self, view: RaceState) -> tuple[float, float]:
        values, tortoise, hare = self._values[view.carrots], view.tortoise - START, view.hare - START
        if view.deciding:
            value = max(worth.chance for worth in self.worths(view).values())
            return value, 1 - value
        if view.throw is None:
            return self._as_chances(values[:, tortoise, hare])
        landing = self._tortoise_lands[FACES.index(view.throw), tortoise]
        return self._as_chances(values[:, landing] @ self._hare_moves[hare])

    @cached_property
    def _throws_again(self) -> NDArray[np.bool_]:
        """Best play, as [face, carrots, tortoise, hare]."""
        again = np.zeros((len(FACES), *self._shape), bool)
        for carrots in range(1, self._shape[0]):
            kept = self._kept(self._values[carrots])[0][self._tortoise_lands]
            again[:, carrots] = self._values[carrots - 1][0] > kept + TOLERANCE
        return again

    def _start_index(self) -> int:
        return int(np.ravel_multi_index((self._shape[0] - 1, 0, 0), self._shape))

    def _endings(self, length: int) -> NDArray[np.uint8]:
        return self._all_finishes

    @cached_property
    def _after_tortoise(self) -> Indices:
        """As [face, state]: the state with the tortoise moved."""
        carrots, tortoise, hare = np.indices(self._shape)
        moved = np.broadcast_arrays(carrots, self._tortoise_lands[:, tortoise], hare)
        return np.ravel_multi_index(moved, self._shape).reshape(len(FACES), -1)

    @cached_property
    def _after_both(self) -> Indices:
        """As [state, pair of faces], flattened so that a simulated tick is one look-up."""
        rest, hare = np.divmod(self._after_tortoise.T, self._shape[2])
        after: Indices = rest[..., None] * self._shape[2] + self._hare_lands.T[hare]
        return after.ravel()

    def _spread(self, played: int, mass: Floats) -> Floats:
        throwing, moved = mass.reshape(self._shape).copy(), np.zeros(self._shape)
        for carrots in range(self._shape[0] - 1, 0, -1):
            again, each_face = self._throws_again[:, carrots], throwing[carrots] / len(FACES)
            throwing[carrots - 1] += each_face * again.sum(axis=0)
            landings = self._after_tortoise.reshape(len(FACES), *self._shape)[:, carrots].ravel()
            moved += np.bincount(landings, (each_face * ~again).ravel(), mass.size).reshape(self._shape)
        moved[0] = self._tortoise_moves.T @ throwing[0]
        return (moved @ self._hare_moves).ravel()

    def _step(self, played: int, states: Indices, dice: np.random.Generator) -> Indices:
        faces, one_carrot = len(FACES), self._shape[1] * self._shape[2]
        pairs = dice.integers(faces**2, size=states.size, dtype=np.uint16)
        for _ in range(self._shape[0] - 1):
            again = self._throws_again.reshape(faces, -1)[pairs // faces, states]
            states = states - again * one_carrot
            pairs[again] = dice.integers(faces**2, size=int(again.sum()))
        return self._after_both.take(states * faces**2 + pairs)
