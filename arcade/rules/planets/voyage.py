"""The voyage: fly, finish the quest, learn whether the planet holds life."""

from dataclasses import dataclass
from typing import NamedTuple

from arcade.rules.options import Number
from arcade.rules.planets.bodies import COORDINATES, EARTH, HOURS_PER_LIGHT_YEAR, PLANETS, years
from arcade.rules.planets.quest import HIDDEN, AnyQuest
from arcade.rules.protocol import CHANCE, Chances, Move, Rules, Seat, evenly, number_in

CAPTAIN = "captain"
FOUND, OUT_OF_FUEL = "found", "out of fuel"


class Stay(NamedTuple):
    planet: int
    hours: int  # there, not on Earth

    def earth_hours(self) -> int:
        return self.hours * PLANETS[self.planet].factor


class VoyageState(NamedTuple):
    fuel: int
    life: int | None = None
    body: int = EARTH  # where the ship is, or where it was bound when it ran dry
    position: int = COORDINATES[EARTH]
    earth_hours: int = 0
    quest: AnyQuest | None = None  # kept when done, until the next flight
    stays: tuple[Stay, ...] = ()  # one for each quest done
    found: bool = False

    def open_quest(self) -> AnyQuest | None:
        return None if self.quest is None or self.quest.done else self.quest

    def unsearched(self) -> tuple[int, ...]:
        searched = {stay.planet for stay in self.stays}
        return tuple(planet for planet in PLANETS if planet not in searched)

    def distance_to(self, body: int) -> int:
        return abs(COORDINATES[body] - self.position)


def fly(state: VoyageState, body: int) -> VoyageState:
    """A flight goes as far as the fuel lasts. Only an unsearched planet sets a quest."""
    distance = state.distance_to(body)
    flown = min(distance, state.fuel)
    return state._replace(
        fuel=state.fuel - flown,
        body=body,
        position=state.position + (flown if state.position < COORDINATES[body] else -flown),
        earth_hours=state.earth_hours + flown * HOURS_PER_LIGHT_YEAR,
        quest=PLANETS[body].quest if flown == distance and body in state.unsearched() else None,
    )


def _work_on_quest(state: VoyageState, quest: AnyQuest, move: Move) -> VoyageState:
    later = quest.after(move)
    spent = Stay(state.body, later.hours - quest.hours).earth_hours()
    state = state._replace(quest=later, earth_hours=state.earth_hours + spent)
    if not later.done:
        return state
    return state._replace(stays=(*state.stays, Stay(state.body, later.hours)), found=state.body == state.life)


@dataclass(frozen=True)
class Voyage(Rules[VoyageState]):
    fuel: int = 20_000

    name = "planets"
    options = (Number("fuel", 1, 1_000_000, "light years in the tank"),)
    ranked_by_score = True

    def humans(self) -> tuple[Seat, ...]:
        return (CAPTAIN,)

    def start(self) -> VoyageState:
        return VoyageState(self.fuel)

    def turn(self, state: VoyageState) -> Seat | None:
        if self.outcome(state):
            return None
        return CHANCE if self.chances(state) else CAPTAIN

    def choices(self, state: VoyageState) -> tuple[Move, ...]:
        if quest := state.open_quest():
            return quest.choices()
        return tuple(f"fly {body}" for body in COORDINATES if body != state.body)

    def chances(self, state: VoyageState) -> Chances:
        if state.life is None:
            return evenly(f"secret life {planet}" for planet in PLANETS)
        quest = state.open_quest()
        return (quest and quest.chances()) or {}

    def stream(self, state: VoyageState) -> str:
        return "life" if state.life is None else f"planet {state.body}"

    def mid_turn(self, state: VoyageState) -> bool:
        return True

    def after(self, state: VoyageState, move: Move) -> VoyageState:
        if state.life is None:
            return state._replace(life=number_in(move))
        if quest := state.open_quest():
            return _work_on_quest(state, quest, move)
        return fly(state, number_in(move))

    def outcome(self, state: VoyageState) -> str | None:
        if state.found:
            return FOUND
        return OUT_OF_FUEL if state.fuel == 0 and not state.open_quest() else None

    def view(self, state: VoyageState) -> VoyageState:
        life = state.life if state.life is None or self.outcome(state) else HIDDEN
        return state._replace(life=life, quest=state.quest and state.quest.view())

    def score(self, state: VoyageState) -> float | None:
        return years(state.earth_hours) if state.found else None
