"""The Habitable Planet, whose command is `planets`.

One game of it is a voyage: fly to a planet, finish its quest, and learn whether it holds life. A quest is a small game
with its own `choices`, `chances` and `after`. It counts its `hours`, and says when it is `done`.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations_with_replacement
from math import isqrt
from typing import NamedTuple

from arcade.rules.planets.quests import (
    HIDDEN,
    Addition,
    AnyQuest,
    Codebreaker,
    DiceChampionship,
    EvilGuess,
    GuessANumber,
    LastStone,
    Roshambo,
    ThreeDoors,
)
from arcade.rules.protocol import CHANCE, Chances, Move, Rules, Scoring, Seat, number_in

HOURS_PER_LIGHT_YEAR = 24
HOURS_PER_YEAR = 8760
EARTH = 0  # among the bodies; the planets count from 1

Spot = tuple[int, int]  # in light years


class Planet(NamedTuple):
    """A planet, which may hold life."""

    at: Spot
    factor: int  # hours on Earth for each hour there
    quest: AnyQuest  # as it stands on landing
    life: int = 1  # a weight: the planet's chance of holding life is its share of all the weights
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
    """Returns the straight distance, rounded up. Whole numbers keep it the same on every machine.

    >>> light_years((0, 0), (1, 1))
    2
    """
    squared = (end[0] - start[0]) ** 2 + (end[1] - start[1]) ** 2
    root = isqrt(squared)
    return root if root**2 == squared else root + 1


def years(hours: float) -> float:
    """Converts hours to years."""
    return hours / HOURS_PER_YEAR


CAPTAIN = "captain"
FOUND, OUT_OF_FUEL = "found", "out of fuel"


class Stay(NamedTuple):
    """A quest that is done."""

    planet: int
    hours: int  # there, not on Earth
    near: bool | None = None  # what the scanner said, if it was used


class VoyageState(NamedTuple):
    """Where the ship is, and what has been learned."""

    fuel: int
    candidates: tuple[int, ...]  # the planets that are neither searched nor ruled out
    life: int | None = None  # the planet that holds it: None until it is drawn, and HIDDEN in a view
    body: int = EARTH  # where the ship is, or where it was bound when it ran dry
    short: int = 0  # light years from there, if it ran dry
    earth_hours: int = 0
    quest: AnyQuest | None = None  # kept when done, until the next flight
    stays: tuple[Stay, ...] = ()
    found: bool = False

    def open_quest(self) -> AnyQuest | None:
        """Returns the quest that must be finished before the ship can leave, if there is one."""
        return None if self.quest is None or self.quest.done else self.quest


@dataclass(frozen=True)
class Voyage(Rules[VoyageState]):
    """Some planets, and a tank of fuel to search them with."""

    fuel: int = CLASSIC_FUEL
    planets: tuple[Planet, ...] = CLASSIC_PLANETS
    earth: Spot = CLASSIC_EARTH
    scan: int = 0  # the scanner's range; 0 for no scanner
    free_flight: bool = True  # the ship may set out for any body, even one that is searched or out of range

    name = "planets"
    seats = (CAPTAIN,)
    scoring = Scoring("years", "fewest years to find life", digits=2)

    def __hash__(self) -> int:
        """Hashes only a few fields, because the screen looks up its pictures by the rules in every frame."""
        return hash((self.fuel, self.scan, self.planets[0].at))

    def planet(self, number: int) -> Planet:
        """Returns the planet with that number, from 1."""
        return self.planets[number - 1]

    def bodies(self) -> range:
        """Returns the numbers of Earth and the planets."""
        return range(len(self.planets) + 1)

    def spot(self, body: int) -> Spot:
        """Returns where a body is."""
        return self.earth if body == EARTH else self.planet(body).at

    def distance(self, start: int, end: int) -> int:
        """Returns the light years, and so the fuel, of a flight between two bodies."""
        return self._distances[start][end]

    @cached_property
    def _distances(self) -> list[list[int]]:
        spots = [self.spot(body) for body in self.bodies()]
        return [[light_years(start, end) for end in spots] for start in spots]

    def life_chances(self, candidates: tuple[int, ...]) -> dict[int, Fraction]:
        """Returns each planet's chance of holding life, given that one of these does."""
        total = sum(self.planet(planet).life for planet in candidates)
        return {planet: Fraction(self.planet(planet).life, total) for planet in candidates}

    def scanner(self, planet: int, life: int) -> bool | None:
        """Returns what the scanner says on a barren planet: whether life is in range. None if there is no scanner."""
        return self.distance(planet, life) <= self.scan if self.scan else None

    def left_after(self, candidates: tuple[int, ...], planet: int, near: bool | None) -> tuple[int, ...]:
        """Returns the candidates once a planet has been searched, and the scanner has said that."""
        return tuple(other for other in candidates if other != planet and self.scanner(planet, other) == near)

    def in_range(self, state: VoyageState) -> list[int]:
        """Returns the candidates that the fuel reaches."""
        return [planet for planet in state.candidates if self.distance(state.body, planet) <= state.fuel]

    def destinations(self, state: VoyageState) -> list[int]:
        """Returns the bodies that the ship may set out for."""
        if not self.free_flight:
            return self.in_range(state)
        return [body for body in self.bodies() if body != state.body and state.fuel]

    def fly(self, state: VoyageState, body: int) -> VoyageState:
        """Returns the state after a flight, which goes as far as the fuel lasts. Only a candidate sets a quest."""
        distance = self.distance(state.body, body)
        flown = min(distance, state.fuel)
        sets_quest = flown == distance and body in state.candidates
        return state._replace(
            fuel=state.fuel - flown,
            body=body,
            short=distance - flown,
            earth_hours=state.earth_hours + flown * HOURS_PER_LIGHT_YEAR,
            quest=self.planet(body).quest if sets_quest else None,
        )

    def start(self) -> VoyageState:
        return VoyageState(self.fuel, candidates=tuple(self.bodies()[1:]))

    def turn(self, state: VoyageState) -> Seat | None:
        if self.outcome(state):
            return None
        return CHANCE if self.chances(state) else CAPTAIN

    def choices(self, state: VoyageState) -> tuple[Move, ...]:
        if quest := state.open_quest():
            return quest.choices()
        return tuple(f"fly {body}" for body in self.destinations(state))

    def chances(self, state: VoyageState) -> Chances:
        if state.life is None:
            return {f"secret life {planet}": chance for planet, chance in self.life_chances(state.candidates).items()}
        quest = state.open_quest()
        if quest is None:
            return {}
        return quest.chances() or {}

    def stream(self, state: VoyageState) -> str:
        return "life" if state.life is None else f"planet {state.body}"

    def mid_turn(self, state: VoyageState) -> bool:
        return True  # every throw is shown with the choice before it

    def after(self, state: VoyageState, move: Move) -> VoyageState:
        if state.life is None:
            return state._replace(life=number_in(move))
        quest = state.open_quest()
        if quest is None:
            return self.fly(state, number_in(move))
        later = quest.after(move)
        spent = (later.hours - quest.hours) * self.planet(state.body).factor
        worked = state._replace(quest=later, earth_hours=state.earth_hours + spent)
        return self.searched(worked, state.life, later.hours) if later.done else worked

    def searched(self, state: VoyageState, life: int, hours: int) -> VoyageState:
        """Returns the state once the quest here has been done in that many hours, with life on that planet."""
        if state.body == life:
            others = tuple(planet for planet in state.candidates if planet != life)
            return state._replace(stays=(*state.stays, Stay(life, hours)), candidates=others, found=True)
        near = self.scanner(state.body, life)
        return state._replace(
            stays=(*state.stays, Stay(state.body, hours, near)),
            candidates=self.left_after(state.candidates, state.body, near),
        )

    def outcome(self, state: VoyageState) -> str | None:
        if state.found:
            return FOUND
        if state.life is None or state.open_quest():
            return None
        return None if self.destinations(state) else OUT_OF_FUEL

    def payoff(self, outcome: str | None, seat: Seat) -> float:
        return float(outcome == FOUND)

    def view(self, state: VoyageState) -> VoyageState:
        life = state.life if state.life is None or self.outcome(state) else HIDDEN
        return state._replace(life=life, quest=state.quest.view() if state.quest else None)

    def score(self, state: VoyageState) -> float | None:
        return years(state.earth_hours) if state.found else None

    def facts(self, view: VoyageState) -> dict[str, object]:
        quest = view.open_quest()
        return {
            "planet": view.body,
            "fuel": view.fuel,
            "earth_hours": view.earth_hours,
            "searched": [stay.planet for stay in view.stays],
            "candidates": list(view.candidates),
            "quest": quest.facts() if quest else None,
        }


def planets_in_reach(rules: Voyage, view: VoyageState) -> int:
    """Returns the most planets that one route can search in the classic sky, where all lie on a line.

    The cheapest way over a stretch of planets is to its nearer end first.
    """
    if view.short:
        return 0
    stops = sorted((rules.spot(planet)[0], rules.distance(view.body, planet)) for planet in view.candidates)
    most = 0
    for first, last in combinations_with_replacement(range(len(stops)), 2):
        (left, to_left), (right, to_right) = stops[first], stops[last]
        if min(to_left, to_right) + right - left <= view.fuel:
            most = max(most, last - first + 1)
    return most


def planets_lost_by(rules: Voyage, view: VoyageState, body: int) -> int:
    """Returns how many more planets that flight puts out of reach. Any at all makes it a gamble."""
    return planets_in_reach(rules, view) - planets_in_reach(rules, rules.fly(view, body))
