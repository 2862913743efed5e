"""Planets, the quests that they can set, and the classic sky, in which all lie on one line."""

from math import isqrt
from typing import NamedTuple

from arcade.rules.planets.addition import Addition
from arcade.rules.planets.codebreaker import Codebreaker
from arcade.rules.planets.contest import DiceChampionship, Roshambo
from arcade.rules.planets.doors import ThreeDoors
from arcade.rules.planets.guess import EvilGuess, GuessANumber
from arcade.rules.planets.quest import AnyQuest
from arcade.rules.planets.stones import LastStone

HOURS_PER_LIGHT_YEAR = 24
HOURS_PER_YEAR = 8760
EARTH = 0  # among the bodies; the planets count from 1

Spot = tuple[int, int]  # in light years


class Planet(NamedTuple):
    """Somewhere that life may be."""

    at: Spot
    factor: int  # hours on Earth for each hour there
    quest: AnyQuest  # as it stands on landing
    life: int = 1  # its chance of holding life is its share of all these weights
    name: str = ""


CLASSIC_EARTH = (1, 0)
CLASSIC_FUEL = 20_000
CLASSIC_PLANETS = (
    Planet((30, 0), 60_000, GuessANumber()),
    Planet((210, 0), 20_000, EvilGuess()),
    Planet((270, 0), 1_200_000, Addition()),
    Planet((720, 0), 35_000, DiceChampionship()),
    Planet((610, 0), 100_000, Roshambo()),
    Planet((580, 0), 75_000, Codebreaker()),
    Planet((790, 0), 45_000, LastStone()),
    Planet((9_999, 0), 10_000, ThreeDoors()),
)


def light_years(start: Spot, end: Spot) -> int:
    """The straight distance, rounded up. Whole numbers keep it the same on every machine."""
    squared = (end[0] - start[0]) ** 2 + (end[1] - start[1]) ** 2
    root = isqrt(squared)
    return root if root**2 == squared else root + 1


def years(hours: float) -> float:
    """Hours on Earth, in years."""
    return hours / HOURS_PER_YEAR
