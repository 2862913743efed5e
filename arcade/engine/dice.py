"""Makes dice throws from a seed, the same on every machine and every Python version."""

import hashlib
import os
from collections.abc import Sequence
from math import lcm
from typing import TypeVar

from arcade.rules.options import Number
from arcade.rules.protocol import Chances, Move

SEED = Number("seed", 0, 2**64 - 1, "the same seed and the same choices give the same game")
GAMES = Number("games", 1, 10**12, "how many games to play")
_SEED_BYTES = 8

T = TypeVar("T")


def _hashed(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()


def throw(seed: int, stream: str, count: int, chances: Chances) -> Move:
    """Returns throw number `count` of a stream of dice. The same arguments always give the same throw.

    >>> from arcade.rules.protocol import evenly
    >>> [throw(7, "coin", count, evenly(["heads", "tails"])) for count in range(3)]
    ['heads', 'tails', 'tails']
    """
    # Think of one fair die with this many faces, on which each move has its share of them.
    faces = lcm(*(weight.denominator for weight in chances.values()))
    face = int.from_bytes(_hashed(f"{seed}/{stream}/{count}")) % faces  # 256 bits leave a bias below 1e-70
    for move, weight in chances.items():
        face -= weight.numerator * faces // weight.denominator
        if face < 0:
            return move
    raise ValueError("the weights do not sum to 1")


def fresh_seed() -> int:
    """Returns a seed that nobody can foresee."""
    return int.from_bytes(os.urandom(_SEED_BYTES))


def daily_seed(date: str, secret: str) -> int:
    """Returns one seed for everyone who shares the date and the secret."""
    return int.from_bytes(_hashed(f"daily/{date}/{secret}")[:_SEED_BYTES])


class Draws:
    """A stream of random picks for making stages and climbs. Unlike `random`, it is the same in every Python."""

    def __init__(self, seed: int, stream: str) -> None:
        self._prefix = f"{seed}/{stream}"
        self._drawn = 0

    def between(self, low: int, high: int) -> int:
        """Returns a whole number from `low` to `high`, with both ends included."""
        self._drawn += 1
        return low + int.from_bytes(_hashed(f"{self._prefix}/{self._drawn}")) % (high - low + 1)

    def pick(self, items: Sequence[T]) -> T:
        """Returns one of the items."""
        return items[self.between(0, len(items) - 1)]

    def sample(self, items: Sequence[T], count: int) -> list[T]:
        """Returns that many of the items, none twice."""
        left = list(items)
        return [left.pop(self.between(0, len(left) - 1)) for _ in range(count)]
