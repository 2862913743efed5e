"""Throws from a seed, the same on every machine and every Python version."""

import hashlib
import os
from math import lcm

from arcade.rules.options import Number
from arcade.rules.protocol import Chances, Move

SEED = Number("seed", 0, 2**64 - 1, "the same seed and the same choices give the same game")
_SEED_BYTES = 8


def _hashed(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()


def throw(seed: int, stream: str, count: int, chances: Chances) -> Move:
    """The outcome of throw number `count` in a stream. With 256 bits, the modulo's bias is below 1e-70."""
    faces = lcm(*(weight.denominator for weight in chances.values()))
    face = int.from_bytes(_hashed(f"{seed}/{stream}/{count}")) % faces
    for move, weight in chances.items():
        face -= weight.numerator * faces // weight.denominator
        if face < 0:
            return move
    raise ValueError("the weights do not sum to 1")


def fresh_seed() -> int:
    """A seed that nobody can foresee."""
    return int.from_bytes(os.urandom(_SEED_BYTES))


def daily_seed(date: str, secret: str) -> int:
    """One seed for everyone who shares the date and the secret."""
    return int.from_bytes(_hashed(f"daily/{date}/{secret}")[:_SEED_BYTES])
