"""How many planets the fuel can still reach on a line. It needs no solver, so a warning never waits for one."""

from itertools import combinations_with_replacement

from arcade.rules.planets.voyage import Voyage, VoyageState


def planets_in_reach(rules: Voyage, view: VoyageState) -> int:
    """The most planets that one route can search. The cheapest way over a stretch is to its nearer end first."""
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
    """How many more planets that flight puts out of reach. Any at all makes it a gamble."""
    return planets_in_reach(rules, view) - planets_in_reach(rules, rules.fly(view, body))
