"""How the guide judges a race: quickly, and alike on every machine.

This is the recurrence of `arcade.games.race.solver`, in whole numbers. That solver's last digits depend on the order
in which a machine adds, and a climb must not. Here every sum is exact, and every mean is rounded down. The values start
from nothing and only rise, so the result is never above the true chance.
"""

import numpy as np

from arcade.rules.race import START, Die, Race

CERTAIN = 1 << 16  # a sure win; float32 holds whole numbers exactly up to 256 times this


def sure_chance(race: Race) -> int:
    """Returns best play's chance out of `CERTAIN`, a little too low. The tortoise's dice must be of one size."""
    size = race.length
    squares = np.arange(size)  # from 0, here
    slid = np.array([race.slide_ends.get(square + START, square + START) - START for square in range(size)])

    def landings(die: Die) -> np.ndarray:
        """Returns where a die leads, as [face, square]."""
        return slid.take(np.add.outer([gait.squares for gait in die.faces], squares), mode="clip")

    lands = np.array([landings(die) for die in race.dice])
    hare_moves = np.eye(size, dtype=np.float32)[landings(race.hare_die)].sum(axis=0).T.copy()
    hare_faces, faces = len(race.hare_die.faces), lands.shape[1]
    after_bite = np.arange(size * size).reshape(size, size)
    after_bite[squares[:-1], squares[:-1]] -= np.minimum(squares[:-1], race.bite)

    values = np.zeros((size, size), np.float32)  # as [tortoise, hare]
    values[-1] = CERTAIN
    values[-1, -1] = CERTAIN // 2
    playing = values[:-1, :-1]
    again = None  # what each die is worth after a carrot is spent on it
    for _ in range(race.carrots + 1):
        total, before = 0.0, -1.0
        while total > before:
            landed = (values.take(after_bite) @ hare_moves).take(lands, axis=0)  # as [die, face, tortoise, hare]
            if again is not None:
                np.maximum(landed, again, out=landed)
            thrown = landed.sum(axis=1)
            np.floor(thrown.max(axis=0)[:-1, :-1] / (faces * hare_faces), out=playing)
            total, before = float(values.sum(dtype=np.float64)), total
        again = np.floor(thrown / faces)[:, None]
    return int(values[0, 0])
