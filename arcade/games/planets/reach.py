"""How many planets the fuel can still reach. It needs no solver, so a warning never waits for one."""

from itertools import combinations_with_replacement

from arcade.rules.planets.bodies import COORDINATES
from arcade.rules.planets.voyage import VoyageState, fly


def planets_in_reach(view: VoyageState) -> int:
    """On a line, the cheapest way over a stretch is to its nearer end first, then to the other."""
    stops = sorted((COORDINATES[planet], view.distance_to(planet)) for planet in view.unsearched())
    return max(
        (
            last - first + 1
            for first, last in combinations_with_replacement(range(len(stops)), 2)
            if min(stops[first][1], stops[last][1]) + stops[last][0] - stops[first][0] <= view.fuel
        ),
        default=0,
    )


def planets_lost_by(view: VoyageState, body: int) -> int:
    """How many more planets that flight puts out of reach. Any at all makes it a gamble."""
    return planets_in_reach(view) - planets_in_reach(fly(view, body))
