"""A sky's stage file: reading one, and drafting one."""

from arcade.engine.dice import Draws
from arcade.engine.stage import Fields, tidied
from arcade.rules.options import Number
from arcade.rules.planets import quests
from arcade.rules.planets.voyage import CLASSIC_FUEL, EARTH, Planet, Spot, Voyage

FUEL = Number("fuel", 1, 1_000_000, "light years in the tank", CLASSIC_FUEL)
KEYS = (FUEL.name, "scan", "planet")
QUESTS: dict[str, quests.AnyQuest] = {
    "guess": quests.GuessANumber(),
    "evil guess": quests.EvilGuess(),
    "addition": quests.Addition(),
    "dice": quests.DiceChampionship(),
    "roshambo": quests.Roshambo(),
    "codebreaker": quests.Codebreaker(),
    "stones": quests.LastStone(),
    "doors": quests.ThreeDoors(),
}
QUESTS_WITH_DECISIONS = ("guess", "addition", "codebreaker", "stones", "doors")

_EARTH_SPOT: Spot = (0, 0)
_FEWEST_PLANETS, _MOST_PLANETS = 2, 9
_SCAN = Number("scan", 0, 10 * FUEL.high, "", 0)
_COORDINATE = Number("a coordinate", -FUEL.high, FUEL.high, "")
_LIFE = Number("life", 1, 1_000_000, "", 1)
_FACTOR = Number("factor", 1, 1_000_000_000, "")


def read(fields: Fields) -> Voyage:
    """Returns the rules that a stage's keys describe. Raises BadInputError with the place and the cause."""
    planets: list[Planet] = []
    for table in fields.tables("planet", _FEWEST_PLANETS, _MOST_PLANETS):
        planets.append(_planet(table, planets))
    rules = Voyage(fields.number(FUEL), tuple(planets), _EARTH_SPOT, fields.number(_SCAN), free_flight=False)
    if not rules.in_range(rules.start()):
        raise fields.refusal(FUEL.name, f"fuel for {rules.fuel:,} light years reaches no planet")
    return rules


def _planet(fields: Fields, earlier: list[Planet]) -> Planet:
    fields.allow_only(("at", "life", "factor", "quest", "name"))
    x, y = (fields.checked("at", _COORDINATE, value) for value in fields.items("at", 2, 2, "whole numbers"))
    taken = {_EARTH_SPOT: "Earth"} | {planet.at: f"planet {number}" for number, planet in enumerate(earlier, start=1)}
    if (x, y) in taken:
        raise fields.refusal("at", f"{taken[x, y]} is at [{x}, {y}] already")
    quest = QUESTS[fields.word("quest", QUESTS)]
    return Planet((x, y), fields.number(_FACTOR), quest, fields.number(_LIFE), tidied(fields.text("name", "")))


def warnings(rules: Voyage) -> list[str]:
    """Returns what is legal in a sky but probably not meant. No way to a planet is shorter than the straight one."""
    distances = {number: rules.distance(EARTH, number) for number in rules.start().candidates}
    return [
        f"planet {number} can never be reached: it is {distance:,} light years away, with fuel for {rules.fuel:,}"
        for number, distance in distances.items()
        if distance > rules.fuel
    ]


def draft(draws: Draws) -> str:
    """Returns the keys of a random sky, with too little fuel to search it all."""
    spots = [(x, y) for x in range(-1800, 1801, 300) for y in range(-900, 901, 300) if abs(x) + abs(y) > 300]
    lines = [f"fuel = {draws.between(30, 44) * 100}", f"scan = {draws.between(7, 13) * 100}", "planet = ["]
    for x, y in draws.sample(spots, draws.between(6, 8)):
        life, factor = draws.between(1, 9), draws.pick([2000, 4000, 8000, 15000])
        quest = draws.pick(QUESTS_WITH_DECISIONS)
        lines.append(f'  {{ at = [{x}, {y}], life = {life}, factor = {factor}, quest = "{quest}" }},')
    return "\n".join([*lines, "]\n"])
