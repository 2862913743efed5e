"""A race's rules as tables, for the solver. Squares count from 0 here, and a grid is [tortoise, hare]."""

from collections import Counter
from functools import cached_property, lru_cache

import numpy as np

from arcade.analysis.chain import Flags, Floats, Indices
from arcade.rules.protocol import even_faces, number_in
from arcade.rules.race import START, Race, RaceState

# BLAS shares a larger product among threads, which for matrices this small only get in each other's way.
_LARGEST_PRODUCT = 1 << 18
_MOST_ROWS = 24  # more would take in mostly zeros
_SMALL = 48  # up to this size, one whole product is quicker than several blocks


class Band:
    """A matrix that is zero far from its diagonal, cut into blocks of rows so that products skip the zeros."""

    def __init__(self, matrix: Floats) -> None:
        self._blocks: list[tuple[slice, slice, Floats]] = []
        self._size = len(matrix)
        top = 0
        while top < self._size:
            height = self._size if self._size <= _SMALL else _MOST_ROWS
            while True:
                rows = slice(top, top + height)
                used = np.flatnonzero(matrix[rows].any(axis=0))
                columns = slice(used[0], used[-1] + 1) if used.size else slice(0, 1)
                block = matrix[rows, columns]
                if block.size * self._size <= _LARGEST_PRODUCT:
                    break
                height //= 2
            self._blocks.append((rows, columns, block.copy()))
            top += height

    def on_rows(self, grid: Floats) -> Floats:
        """Returns matrix @ grid."""
        product = np.empty_like(grid)
        for rows, columns, block in self._blocks:
            np.matmul(block, grid[columns], out=product[rows])
        return product

    def on_columns(self, grid: Floats) -> Floats:
        """Returns grid @ matrix.T."""
        product = np.empty_like(grid)
        for rows, columns, block in self._blocks:
            np.matmul(grid[:, columns], block.T, out=product[:, rows])
        return product


class Throw:
    """The faces of a die that move an animal alike."""

    def __init__(self, chance: float, lands: Indices) -> None:
        self.chance = chance
        self.lands = lands  # by square

    @cached_property
    def forwards(self) -> Band:
        """Takes chances before the throw to the chances of having made it and moved."""
        return Band(self.chance * np.eye(len(self.lands))[self.lands].T)


class DieTable:
    """Where one die takes an animal from each square."""

    def __init__(self, landings: dict[int, list[int]], faces: list[int]) -> None:
        """`faces` are equally likely, and `landings` has a row for each that differs."""
        self.faces = faces
        self.lands: Indices = np.array([landings[face] for face in faces]) - START  # as [face, square]
        alike = Counter(tuple(landings[face]) for face in faces)
        self.throws = [Throw(times / len(faces), np.array(row) - START) for row, times in alike.items()]
        identity = np.eye(self.lands.shape[1])
        matrix = np.sum([throw.chance * identity[throw.lands] for throw in self.throws], axis=0)
        self.backwards = Band(matrix)  # takes values after the move to values before it
        self.forwards = Band(matrix.T)


class Course:
    """The dice, landings, bites and endings of a race, all asked of its rules."""

    def __init__(self, rules: Race) -> None:
        self.squares = squares = range(START, rules.length + 1)

        def faces(state: RaceState) -> list[int]:
            return [number_in(throw) for throw in even_faces(rules.chances(state))]

        self.dice = []
        for die in range(len(rules.dice)):
            thrown = faces(RaceState(die=die))
            landings = {face: [rules.move_tortoise(at, face, die) for at in squares] for face in thrown}
            self.dice.append(DieTable(landings, thrown))
        thrown = faces(RaceState(throw=1))
        self.hare = DieTable({face: [rules.move_hare(at, face) for at in squares] for face in thrown}, thrown)

        self.outcomes = [[rules.outcome(RaceState(tortoise, hare)) for hare in squares] for tortoise in squares]
        self.over = np.array(self.outcomes, bool)
        # As a grid: where the hare stands once both have landed there.
        self.settled = np.array([[rules.hare_after_bite(tortoise, hare) for hare in squares] for tortoise in squares])
        self.settled -= START
        self._bites = np.nonzero(self.settled != np.arange(len(squares)))
        self._after_bites = self._bites[0], self.settled[self._bites]

    def before_hare(self, values: Floats) -> Floats:
        """Turns values at the end of a tick into those between the tortoise's move and the hare's."""
        if self._bites[0].size:
            values = values.copy()
            values[self._bites] = values[self._after_bites]
        return self.hare.backwards.on_columns(values)

    def after_hare(self, mass: Floats) -> Floats:
        """Turns chances once the tortoise has moved into those at the end of the tick."""
        landed = self.hare.forwards.on_columns(mass)
        bitten = landed[self._bites]
        landed[self._bites] = 0
        np.add.at(landed, self._after_bites, bitten)
        return landed


@lru_cache(maxsize=2)
def course_of(rules: Race) -> Course:
    """Returns a race's tables. The latest are kept, since a stage is usually solved just after it is vetted."""
    return Course(rules)


class Simulator:
    """Plays many races at once, with the choices that it is given. A state is numbered as [carrots, tortoise, hare]."""

    def __init__(self, course: Course, picks: Indices, again: list[Flags]) -> None:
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
        """Returns each race, one tick later."""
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
