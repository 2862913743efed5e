"""Best play for the voyage: every order of the unsearched planets is weighed at once."""

from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from arcade.analysis.coach import Coach, Odds, Progress, Sample, Worth, no_progress
from arcade.engine.match import Match
from arcade.games.planets.quest_solvers import QuestSolver, solver_for
from arcade.rules.planets.bodies import COORDINATES, HOURS_PER_LIGHT_YEAR, PLANETS, years
from arcade.rules.planets.voyage import FOUND, OUT_OF_FUEL, Voyage, VoyageState, fly
from arcade.rules.protocol import CHANCE, Move, number_in

_BATCH = 100


class Plan(NamedTuple):
    chance: float
    hours: float  # on Earth, from now on
    route: tuple[int, ...]


def _solver(planet: int) -> QuestSolver:
    return solver_for(PLANETS[planet].quest)


@cache
def _orders(size: int) -> NDArray[np.uint8]:
    return np.array(list(permutations(range(size))), np.uint8)


@lru_cache(maxsize=4096)
def best_plan(position: int, fuel: int, planets: tuple[int, ...]) -> Plan:
    """Revisits are left out: they burn fuel and days, and find nothing."""
    if not planets:
        return Plan(0.0, 0.0, ())
    orders = _orders(len(planets))
    stops = np.array([COORDINATES[planet] for planet in planets])[orders]
    stays = np.array([_solver(planet).mean_hours * PLANETS[planet].factor for planet in planets])[orders]
    legs = np.abs(np.diff(stops, prepend=position))
    reached = legs.cumsum(axis=1) <= fuel
    still_searching = 1 - np.arange(len(planets)) / len(planets)
    chances = reached.mean(axis=1)
    last_drops = (1 - chances) * (fuel - (legs * reached).sum(axis=1)) * HOURS_PER_LIGHT_YEAR
    hours = ((legs * HOURS_PER_LIGHT_YEAR + stays) * reached * still_searching).sum(axis=1) + last_drops
    best = np.where(chances == chances.max(), hours, np.inf).argmin()
    route = tuple(planets[stop] for stop in orders[best][reached[best]])
    return Plan(float(chances[best]), float(hours[best]), route)


def _worth(view: VoyageState, quest_hours: float | None) -> Worth:
    """From here, with that many hours still to spend on the open quest, if there is one."""
    planets = view.unsearched()
    if quest_hours is None:
        plan = best_plan(view.position, view.fuel, planets)
        return Worth(plan.chance, years(view.earth_hours + plan.hours))
    plan = best_plan(view.position, view.fuel, tuple(planet for planet in planets if planet != view.body))
    barren = 1 - 1 / len(planets)
    hours = view.earth_hours + quest_hours * PLANETS[view.body].factor + barren * plan.hours
    return Worth(1 - barren * (1 - plan.chance), years(hours))


def _timeless(view: VoyageState) -> VoyageState:
    """The years so far never change what is best. Without them, views repeat and can be cached."""
    return view._replace(earth_hours=0, stays=tuple(stay._replace(hours=0) for stay in view.stays))


class VoyageCoach(Coach[VoyageState]):
    game: Voyage
    length_unit = "years"

    def __init__(self, game: Voyage, progress: Progress = no_progress) -> None:
        self.game = game
        for planet in PLANETS:
            _solver(planet)
            progress(planet / len(PLANETS))
        start = game.start()
        self._plan = best_plan(start.position, start.fuel, start.unsearched())

    def par(self) -> float:
        return years(self._plan.hours)

    def result(self, view: VoyageState) -> float:
        return years(view.earth_hours)

    def worths(self, view: VoyageState) -> dict[Move, Worth]:
        if quest := view.open_quest():
            return {move: _worth(view, hours) for move, hours in _solver(view.body).hours_after(quest).items()}
        # A revisit on the way costs nothing, but only a new planet or the last flight gets anywhere.
        landings = {move: fly(view, number_in(move)) for move in self.game.choices(view)}
        moves = sorted(landings, key=lambda move: number_in(move) not in view.unsearched())
        return {
            move: _worth(landings[move], _solver(number_in(move)).mean_hours if landings[move].quest else None)
            for move in moves
        }

    def reason(self, view: VoyageState) -> str:
        best = self.best_move(view)
        if quest := view.open_quest():
            solver = _solver(view.body)
            return f"{solver.clue(quest)}Expect {solver.hours_after(quest)[best]:.2f} more hours here."
        worth = self.worths(view)[best]
        if not worth.chance:
            return "No planet is left in reach."
        return f"Life {worth.chance:.0%}, in the fewest years: {worth.years:,.1f} in all."

    def odds(self, progress: Progress = no_progress) -> Odds:
        shares = {FOUND: self._plan.chance, OUT_OF_FUEL: 1 - self._plan.chance}
        return Odds(shares, self.par(), route=self._plan.route)

    def samples(self, games: int, seed: int) -> Iterator[Sample]:
        seeds = np.random.default_rng(seed)
        best_move = lru_cache(maxsize=4096)(self.best_move)
        for done in range(0, games, _BATCH):
            outcomes: Counter[str] = Counter()
            lengths = []
            for _ in range(min(_BATCH, games - done)):
                match = Match(self.game, int(seeds.integers(2**63)))
                while turn := match.turn():
                    if turn == CHANCE:
                        match.advance()
                    else:
                        match.play(best_move(_timeless(match.view)))
                outcomes[FOUND if match.view.found else OUT_OF_FUEL] += 1
                lengths.append(self.result(match.view))
            yield Sample(outcomes, Counter(map(int, lengths)), sum(lengths), sum(length**2 for length in lengths))
