"""Many races at once, a tick at a time, through look-up tables. A state is numbered as [carrots, tortoise, hare]."""

import numpy as np
from numpy.typing import NDArray

from arcade.analysis.chain import Indices
from arcade.games.race.course import Course


class Simulator:
    """Plays the choices that it is given."""

    def __init__(self, course: Course, picks: Indices, again: list[NDArray[np.bool_]]) -> None:
        """`picks` has the die for each state. `again` has, for each die, when to spend a carrot, as [face, state]."""
        self._course = course
        self._picks = picks.ravel()
        self._again = [flags.reshape(len(flags), -1) for flags in again]
        self._carrots = len(picks) - 1
        self._squares = size = len(course.squares)
        # One look-up then moves both animals: by die, as [tortoise and hare, pair of faces].
        tortoises, hares = np.divmod(np.arange(size**2), size)
        self._ticks = []
        for die in course.dice:
            landed = die.lands.T[tortoises][:, :, None]
            settled = course.settled[landed, course.hare.lands.T[hares][:, None, :]]
            self._ticks.append((landed * size + settled).astype(np.uint16).ravel())

    def tick(self, states: Indices, dice: np.random.Generator) -> Indices:
        """Each race, one tick later."""
        if len(self._course.dice) == 1:
            return self._tick_with(0, states, dice)
        later, picks = states.copy(), self._picks[states]
        for die in range(len(self._course.dice)):
            later[picks == die] = self._tick_with(die, states[picks == die], dice)
        return later

    def _tick_with(self, die: int, states: Indices, dice: np.random.Generator) -> Indices:
        hare_faces, one_carrot = len(self._course.hare.faces), self._squares**2
        pairs_of_faces = len(self._course.dice[die].faces) * hare_faces
        pairs = dice.integers(pairs_of_faces, size=states.size, dtype=np.uint16)
        if not self._carrots:
            return np.asarray(self._ticks[die].take(states * pairs_of_faces + pairs), np.intp)
        for _ in range(self._carrots):
            again = self._again[die][pairs // hare_faces, states]
            states = states - again * one_carrot
            pairs[again] = dice.integers(pairs_of_faces, size=int(again.sum()))
        squares = states % one_carrot
        later: Indices = states - squares + self._ticks[die].take(squares * pairs_of_faces + pairs)
        return later
