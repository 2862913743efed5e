"""Earth and the eight planets, all on one line."""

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


class Planet(NamedTuple):
    coordinate: int
    factor: int  # hours on Earth for each hour there
    quest: AnyQuest  # as it stands on landing
    title: str


PLANETS = {
    1: Planet(30, 60_000, GuessANumber(), "Guess a Number"),
    2: Planet(210, 20_000, EvilGuess(), "Evil Guess a Number"),
    3: Planet(270, 1_200_000, Addition(), "Cumulative Addition"),
    4: Planet(720, 35_000, DiceChampionship(), "Super Duper Master Dice Roll Championship"),
    5: Planet(610, 100_000, Roshambo(), "Roshambo"),
    6: Planet(580, 75_000, Codebreaker(), "Codebreaker"),
    7: Planet(790, 45_000, LastStone(), "Last Stone"),
    8: Planet(9_999, 10_000, ThreeDoors(), "Three Doors"),
}
EARTH = 0
COORDINATES = {EARTH: 1} | {number: planet.coordinate for number, planet in PLANETS.items()}


def years(hours: float) -> float:
    return hours / HOURS_PER_YEAR
