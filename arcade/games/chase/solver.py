"""The chase, solved backwards from its last turn over [runner's square, chaser's square]."""

from functools import cached_property
from itertools import product

import numpy as np
from numpy.typing import NDArray

from arcade.analysis.chain import PLAYING, ChainCoach, Floats, Indices
from arcade.analysis.coach import Progress, no_progress
from arcade.rules.chase import (
    CHASER,
    RUNNER,
    STALEMATE,
    Chase,
    ChaseState,
    Direction,
    Square,
    side_to_move,
    slide,
    strides,
    winner_after,
)
from arcade.rules.protocol import CHANCE


class ChaseCoach(ChainCoach[ChaseState]):
    game: Chase
    sides, draw, length_unit = (RUNNER, CHASER), STALEMATE, "turns"

    def __init__(self, game: Chase, progress: Progress = no_progress) -> None:
        self.game = game
        squares = list(product(range(game.size), range(game.size)))
        self._numbers: dict[Square, int] = {square: number for number, square in enumerate(squares)}
        throws = strides(game.max_move).values()
        lands = np.array([[self._numbers[slide(at, stride, game.size)] for at in squares] for stride in throws])
        runner, chaser = np.divmod(np.arange(len(squares) ** 2), len(squares))
        self._moved: dict[str, Indices] = {  # by the side that moves: [stride, state]
            RUNNER: lands[:, runner] * len(squares) + chaser,
            CHASER: runner * len(squares) + lands[:, chaser],
        }
        self._wins = {
            side: np.array([self._ending(winner_after(side, *pair)) for pair in product(squares, squares)], np.uint8)
            for side in self.sides
        }
        self._values = self._solve(progress)

    def _solve(self, progress: Progress) -> Floats:
        """As [turns played, table, state], before the next throw. A finished game has its payoff."""
        payoffs, turns = self._payoffs(), self.game.turns
        values = self._values = np.empty((turns + 1, len(payoffs), len(self._numbers) ** 2))
        values[turns] = payoffs[:, self._endings(turns)]
        for played in reversed(range(turns)):
            moved, policy, endings = (
                self._moved[side_to_move(played)],
                self._policy(played),
                self._endings(played),
            )
            for table, later in enumerate(values[played + 1]):
                expected = (later.take(moved) * policy).sum(axis=0)
                values[played, table] = np.where(endings == PLAYING, expected, payoffs[table, endings])
            progress(1 - played / turns)
        return values

    def _policy(self, played: int) -> Floats:
        """As [stride, state]: how likely each stride is to be the one played, with best play."""
        side = side_to_move(played)
        throws = len(self._moved[side])
        if not self.game.play:
            return np.full((throws, 1), 1 / throws)
        worths = self._values[played + 1, 0].take(self._moved[side])
        if side == CHASER:
            by_direction = worths.reshape(len(Direction), self.game.max_move, -1)
            steered = by_direction.argmin(axis=0) == np.arange(len(Direction))[:, None, None]
            chances: Floats = steered.reshape(worths.shape) / self.game.max_move
            return chances
        # Of two throws, a stride is taken if it comes twice, or with one that it beats. The earlier wins a tie.
        beaten = np.array(
            [
                (worth > worths[:stride]).sum(axis=0, dtype=np.uint8)
                + (worth >= worths[stride + 1 :]).sum(axis=0, dtype=np.uint8)
                for stride, worth in enumerate(worths)
            ]
        )
        return (2 * beaten.astype(np.float64) + 1) / throws**2

    def _index(self, view: ChaseState) -> int:
        return self._numbers[view.runner] * len(self._numbers) + self._numbers[view.chaser]

    def chances(self, view: ChaseState) -> tuple[float, float]:
        if not view.offers:
            return self._as_chances(self._values[view.played, :, self._index(view)])
        if self.game.turn(view) == CHANCE:
            throws = self.game.chances(view).items()
            value = sum(weight * self.value(self.game.after(view, throw)) for throw, weight in throws)
        else:
            best = max if side_to_move(view.played) == RUNNER else min
            value = best(self.value(self.game.after(view, move)) for move in self.game.choices(view))
        return float(value), float(1 - value)

    def heat(self, view: ChaseState, side: str) -> dict[Square, float]:
        """That side's chance of winning if it stood on each square, before the next throw."""
        heat = {}
        for square in self._numbers:
            runner, chaser = (square, view.chaser) if side == RUNNER else (view.runner, square)
            chances = self.chances(ChaseState(runner, chaser, view.played))
            heat[square] = 1.0 if winner_after(side, runner, chaser) else chances[self.sides.index(side)]
        return heat

    def _start_index(self) -> int:
        return self._index(self.game.start())

    def _endings(self, length: int) -> NDArray[np.uint8]:
        wins = self._wins[side_to_move(length - 1)]
        if length < self.game.turns:
            return wins
        return np.where(wins == PLAYING, np.uint8(self._ending(STALEMATE)), wins)

    def _spread(self, played: int, mass: Floats) -> Floats:
        moved = self._moved[side_to_move(played)]
        return np.bincount(moved.ravel(), (self._policy(played) * mass).ravel(), mass.size).astype(np.float64)

    @cached_property
    def _moved_by_state(self) -> dict[str, Indices]:
        """As [state, stride], flattened so that a simulated turn is one look-up."""
        return {side: moved.T.ravel() for side, moved in self._moved.items()}

    def _step(self, played: int, states: Indices, dice: np.random.Generator) -> Indices:
        side = side_to_move(played)
        throws, moved = len(self._moved[side]), self._moved_by_state[side]
        if not self.game.play:
            return moved.take(states * throws + dice.integers(throws, size=states.size, dtype=np.uint16))
        if side == RUNNER:
            offers = np.sort(dice.integers(throws, size=(2, states.size)), axis=0)
        else:
            distances = dice.integers(self.game.max_move, size=states.size)
            offers = np.arange(len(Direction))[:, None] * self.game.max_move + distances
        landings = moved.take(states * throws + offers)
        worths = self._values[played + 1, 0].take(landings)
        taken = worths.argmax(axis=0) if side == RUNNER else worths.argmin(axis=0)
        chosen: Indices = landings[taken, np.arange(states.size)]
        return chosen
