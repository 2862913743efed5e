"""Why one choice on the voyage is better than another.

A flight is judged by the routes that best play would take after it, so only planets that are really visited count.
"""

from collections.abc import Sequence
from itertools import combinations

from arcade.analysis.coach import TOLERANCE
from arcade.games.planets.quest_solvers import Deducer, solver_for
from arcade.games.planets.routes import Planets, Route
from arcade.games.planets.solver import VoyageCoach
from arcade.narration.fact import LESS, MORE, Fact
from arcade.rules.planets import quests
from arcade.rules.planets.voyage import EARTH, HOURS_PER_LIGHT_YEAR, HOURS_PER_YEAR, VoyageState, years
from arcade.rules.protocol import Move, number_in
from arcade.text import all_of, counted


def facts(coach: VoyageCoach, view: VoyageState, move: Move, best: Move) -> list[Fact]:
    """Returns the cause of the difference between two choices, if a plain fact gives it."""
    worths = coach.worths(view)
    good, bad = worths[best], worths[move]
    if quest := view.open_quest():
        sentence = _in_a_quest(coach.rules.planet(view.body).quest, quest, move, best)
        return [Fact(sentence, good.expense, bad.expense, LESS)] if sentence else []
    flights, turns = _Flights(coach, view, number_in(move), number_in(best)), coach.flights_to_see(view)
    if good.chance > bad.chance + TOLERANCE:
        return [Fact(flights.why_likelier(), good.chance, bad.chance, MORE, turns=turns)]
    return [Fact(flights.why_quicker(bad.expense - good.expense), good.expense, bad.expense, LESS, turns=turns)]


def planet_list(planets: Sequence[int]) -> str:
    """Names planets in a sentence, as in 'planet 2' or 'planets 2, 3 and 5', so that no number reads as a count."""
    if not planets:
        return "none"
    return f"{'planets' if len(planets) > 1 else 'planet'} {all_of(planets)}"


def _found(routes: list[Route]) -> list[int]:
    return [route.life for route in routes if route.finds_life()]


def _fork(routes: list[Route]) -> tuple[int, int, int] | None:
    """Returns the first planet at which the scanner chooses between two flights, and where they go."""
    forks = []
    for one, other in combinations(routes, 2):
        parted = [place for place, (a, b) in enumerate(zip(one.stops, other.stops, strict=False)) if a != b]
        if parted:
            place = parted[0]
            forks.append((place, one.stops[place - 1], *sorted((one.stops[place], other.stops[place]))))
    if not forks:
        return None
    _, planet, left, right = min(forks)
    return planet, left, right


class _Flights:
    """Two flights from one place, of which the second is better."""

    def __init__(self, coach: VoyageCoach, view: VoyageState, worse: int, best: int) -> None:
        self._rules, self._router = coach.rules, coach.router
        self._worse, self._best = worse, best
        self._landed = self._rules.fly(view, worse)
        self._worse_routes = self._router.routes(self._landed)
        self._best_routes = self._router.routes(self._rules.fly(view, best))
        self._shares = {route.life: route.share for route in self._best_routes}
        self._worse_name = "Earth" if worse == EARTH else f"planet {worse}"
        gap = self._share(_found(self._best_routes)) - self._share(_found(self._worse_routes))
        self._digits = 1 if TOLERANCE < gap < 0.01 else 0

    def _share(self, planets: Sequence[int]) -> float:
        return sum(self._shares[planet] for planet in planets)

    def _percent(self, planets: Sequence[int]) -> str:
        return f"{self._share(planets):.{self._digits}%}"

    def why_likelier(self) -> str:
        """Says what the best flight makes possible, and then what the other gives up."""
        best, found, also_found = self._best, _found(self._best_routes), _found(self._worse_routes)
        if found == [best] and also_found == [self._worse]:
            figures = f"{self._percent(found)} against {self._percent(also_found)}"
            return f"Neither leaves fuel for another planet, and planet {best} is likelier to hold life: {figures}."
        # The scanner is the cause, unless a single route gives most of the gain without it.
        richest = self._richest(self._best_routes)
        halfway = (self._share(found) + self._share(also_found)) / 2
        if (fork := _fork(self._best_routes)) and self._share(richest) < halfway + TOLERANCE:
            return self._thanks_to_scanner(*fork)
        if len(richest) == 1:
            gain = f"Planet {best} holds life {self._percent(richest)} of the time."
        else:
            onward = f"Planet {best} leaves fuel to go on to {all_of(richest[1:])}"
            total = "so you find" if len(richest) == len(found) else "and that route alone finds"
            gain = f"{onward}, {total} life {self._percent(richest)} of the time."
        return f"{gain} {self._shortfall(richest)}"

    def _richest(self, routes: list[Route]) -> Planets:
        return max((route.stops for route in routes), key=self._share)

    def _thanks_to_scanner(self, planet: int, left: int, right: int) -> str:
        found, also_found = _found(self._best_routes), _found(self._worse_routes)
        where = f"At planet {planet} the scanner"
        if planet != self._best:
            where = f"Planet {self._best} leads on to {planet}, where the scanner"
        choice = f"{where} tells you whether to try {left} or {right}"
        gain = f"{choice}, so you find life {self._percent(found)} of the time."
        if len(also_found) > 1 and len(self._router.branches(self._worse, self._landed.candidates)) == 1:
            return f"{gain} At planet {self._worse} it rules nothing out, and you get only {self._percent(also_found)}."
        return f"{gain} {self._shortfall(found)}"

    def _shortfall(self, rival: Sequence[int]) -> str:
        """Says why the worse flight finds life less often than a search of the rival planets."""
        worse, landed, found = self._worse, self._landed, _found(self._worse_routes)
        only = f"only {self._percent(found)}"
        if landed.short:
            return f"The fuel runs out {landed.short:,} ly short of {self._worse_name}."
        if worse not in self._shares:
            return f"There is no life to find on {self._worse_name}, and after that detour you get {only}."
        if found == [worse]:
            return f"Planet {worse} gives {only}, with no fuel to reach another."
        missed = sorted(planet for planet in rival if planet not in found)
        for _, left in self._router.branches(worse, landed.candidates):
            if set(missed) <= set(left) and self._router.best(worse, landed.fuel, left).first is None:
                answer = "near" if self._rules.scanner(worse, left[0]) else "far"
                return f"If the scanner says '{answer}' at planet {worse}, you are stranded, so you get {only}."
        if len(route := self._richest(self._worse_routes)) == len(found) and not set(found) <= set(rival):
            return f"From planet {worse}, the best you can do is to go on to {all_of(route[1:])}, for {only}."
        return f"From planet {worse}, the best route misses {planet_list(missed)}, and you get {only}."

    def why_quicker(self, years_saved: float) -> str:
        """Names the largest saving of years, between flights with the same chance of finding life."""
        worse, best = self._worse, self._best
        if worse not in self._shares:
            return f"There is no life to find on {self._worse_name}, and the detour adds {years_saved:.2f} years."
        stays = {planet: years(self._router.quest_hours[planet]) for planet in self._shares}
        savings = {
            planet: stay * (_visits(self._worse_routes, planet) - _visits(self._best_routes, planet))
            for planet, stay in stays.items()
        }
        in_flight = years_saved - sum(savings.values())
        opening = "Both find life as often, but"
        if in_flight > years_saved / 2:
            distance = in_flight * HOURS_PER_YEAR / HOURS_PER_LIGHT_YEAR
            saving = f"{distance:,.0f} ly" if distance >= 1 else "a little"
            return f"{opening} going to planet {best} first means {saving} less flying, on average."
        if stays[best] < stays[worse] - 0.1 and self._shares[best] >= self._shares[worse]:
            return (
                f"{opening} planet {best}'s quest takes about {stays[best]:,.1f} years, and planet {worse}'s "
                f"{stays[worse]:,.1f}. Try the quicker first, and you may never need the other."
            )
        spared = max(savings, key=savings.__getitem__)
        seldom, often = (_visits(routes, spared) for routes in (self._best_routes, self._worse_routes))
        return (
            f"{opening} planet {spared}'s quest takes about {stays[spared]:,.1f} years. With planet {best} first "
            f"you face it {seldom:.0%} of the time, against {often:.0%}."
        )


def _visits(routes: list[Route], planet: int) -> float:
    return sum(route.share for route in routes if planet in route.stops)


def _in_a_quest(start: quests.AnyQuest, quest: quests.AnyQuest, move: Move, best: Move) -> str | None:
    solver = solver_for(start)
    match quest:
        case quests.EvilGuess():
            return f"You have tried {number_in(move)} already, so it wastes an hour. Any new number may be the one."
        case quests.GuessANumber() | quests.Codebreaker() if isinstance(solver, Deducer):
            return _of_guesses(solver, quest, move, best)
        case quests.Addition(target=int(target)):
            return _of_sums(target - quest.total, solver.hours_after(quest), move, best)
        case quests.LastStone():
            good, left = (quest.pile - number_in(each) for each in (best, move))
            gain = (
                f"leaves {good}, a multiple of four, so you can be sure of the last stone" if good else "wins at once"
            )
            return (
                f"Taking {number_in(best)} {gain}. Taking {number_in(move)} leaves {left}, and they will win the pile."
            )
        case quests.ThreeDoors():
            return "Your first pick is right only 1 time in 3, so switching finds the beacon 2 times in 3."
    return None


def _of_guesses(solver: Deducer, quest: quests.GuessANumber | quests.Codebreaker, move: Move, best: Move) -> str | None:
    noun, possible = solver.noun, solver.secrets_left(quest)
    guess, better = number_in(move), number_in(best)
    worse, good = solver.left_by_misses(quest, move), solver.left_by_misses(quest, best)
    if not good:
        return f"The answers so far leave only {better}, so trying {guess} wastes an hour."
    if worse == [possible]:
        return f"The answers so far rule out {guess}, and trying it tells you nothing new, so it wastes an hour."
    if max(good) < max(worse):
        most = f"A miss with {better} leaves at most {max(good)} of the {possible} possible {noun}s"
        return f"{most}, while a miss with {guess} can leave {max(worse)}."
    if sum(good) < sum(worse):
        return f"The answers so far rule out {guess}, while {better} may be the {noun}."
    if len(good) > len(worse):
        groups = f"A miss with {better} sorts the other {noun}s into {len(good)} groups"
        return f"{groups}, and a miss with {guess} into only {len(worse)}, so it tells you less."
    return None


def _of_sums(to_go: int, hours: dict[Move, float], move: Move, best: Move) -> str:
    def effect(choice: Move) -> str:
        left = to_go - number_in(choice)
        if left < 0:
            return "overshoots, and you start again"
        if left == 0:
            return "hits the target"
        if left < min(quests.ADDENDS):
            return f"leaves {left}, which nothing fits"
        return f"leaves {left}, which takes {counted(round(hours[choice]) - 1, 'more hour')}"

    return f"Adding {number_in(best)} {effect(best)}. Adding {number_in(move)} {effect(move)}."
