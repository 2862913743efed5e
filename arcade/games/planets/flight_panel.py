"""The panel beside the chart: the fuel, the list of planets, what the aimed one offers, and the pencilled route."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from arcade.engine.game import Beat
from arcade.games.planets.stage import QUESTS
from arcade.games.planets.stage_words import why_unavailable
from arcade.games.planets.words import body_name, flight_warning, in_years, is_risky, short_title
from arcade.rules.planets.voyage import EARTH, Voyage, VoyageState, years
from arcade.text import counted, one_of
from arcade.ui.canvas import Canvas
from arcade.ui.widgets import Line, facts, flow, gauge, list_row
from arcade.width import clipped, padded

_LOW_FUEL = 0.2
_MOST_IN_FULL = 9_999  # light years; more are written in thousands, to fit a column
_MOST_BESIDE_WORDS = 5  # planets; a longer list needs the whole row
_STOP_WIDTH, _ROUTE_ROWS = 7, 4
_QUEST_NAMES = {quest.title: name.capitalize() for name, quest in QUESTS.items()}
Detail = tuple[str, str, str]  # a label, a value and its role


class Aim(NamedTuple):
    """The body that the player is aiming at, and the stops that are pencilled in."""

    body: int
    is_confirming: bool
    pencilled: tuple[int, ...]

    def key_for(self, body: int) -> str:
        """Returns what a click on a body presses."""
        return "enter" if self.is_confirming and body == self.body else str(body)

    def stops(self) -> tuple[int, ...]:
        """Returns the route as it would be with the aimed body in it."""
        return self.pencilled if self.body in self.pencilled else (*self.pencilled, self.body)


def fuel_for(rules: Voyage, view: VoyageState, stops: tuple[int, ...]) -> int:
    """Returns the fuel that it takes to fly to each of those stops in turn."""
    return sum(rules.distance(*flight) for flight in pairwise((view.body, *stops)))


def tag(body: int) -> str:
    """Returns a body's shortest name. A planet's is written '#3', so that it never reads as a count."""
    return "Earth" if body == EARTH else f"#{body}"


def _tags(planets: list[int]) -> str:
    return " ".join(map(tag, planets)) or "none"


def _short(light_years: int) -> str:
    return f"{light_years:,}" if abs(light_years) <= _MOST_IN_FULL else f"{light_years / 1000:.0f}k"


def _life(rules: Voyage, view: VoyageState, planets: list[int]) -> str:
    """Returns the chance that life is on one of those planets."""
    chances = rules.life_chances(view.candidates)
    return f"{float(sum(chances[planet] for planet in planets)):.0%}"


def _classic_row(rules: Voyage, view: VoyageState, body: int) -> tuple[str, str, str]:
    """Returns a body's name, its figures and their role."""
    name = "Earth" if body == EARTH else short_title(rules.planet(body).quest)
    cost, role = "" if body == EARTH else "barren", "dim"
    if body in view.candidates:
        cost, role = f"{years(rules.planet(body).factor):.1f}", "text"
    if body != view.body and is_risky(rules, view, body):
        cost, role = f"! {cost}", "bad"
    away = f"{rules.distance(view.body, body):,}" if body != view.body else "here"
    return f"{body} {name}", f"{cost}{away:>7}", role


def _stage_row(rules: Voyage, view: VoyageState, planet: int, aimed: int | None) -> tuple[str, str, str]:
    """Returns a planet's name, its figures and their role."""
    name = f"{tag(planet)} {rules.planet(planet).name or _QUEST_NAMES[rules.planet(planet).quest.title]}"
    why = why_unavailable(rules, view, planet)
    if planet not in view.candidates:
        return name, "you are here" if planet == view.body else str(why), "dim"
    life = _life(rules, view, [planet])
    if why:
        return name, f"{life}{why:>17}", "dim"
    onward = "" if aimed is None or aimed == planet else _short(rules.distance(aimed, planet))
    return name, f"{life}{_short(rules.distance(view.body, planet)):>8}{onward:>9}", "text"


@lru_cache(maxsize=256)
def _rows(rules: Voyage, view: VoyageState, aimed: int | None, width: int) -> dict[int, Line]:
    rows = {}
    for body in rules.bodies() if rules.free_flight else rules.bodies()[1:]:
        name, figures, role = (
            _classic_row(rules, view, body) if rules.free_flight else _stage_row(rules, view, body, aimed)
        )
        room = width - len(figures) - 2
        rows[body] = f"{padded(clipped(name, room), room)} {figures}", role
    return rows


def _draw_list(canvas: Canvas, rules: Voyage, view: VoyageState, fuel: int, lit: int | None, aim: Aim | None) -> Canvas:
    """Draws the fuel and the list of bodies, and returns what is left below them."""
    x = canvas.spans(0, 0, ("Fuel ", "dim"))
    bar = canvas.part(x, 0, canvas.width - x - len(f" {rules.fuel:,} ly"), 1)
    gauge(bar, fuel / rules.fuel, "good" if fuel > _LOW_FUEL * rules.fuel else "bad")
    canvas.right(0, f"{fuel:,} ly")
    if rules.free_flight:
        canvas.right(1, "one hour   away", "dim")
        canvas.right(2, "in years  in ly", "dim")
    else:
        canvas.right(1, "ly from  ly from", "dim")
        canvas.right(2, f"life     you{tag(lit) if lit else '':>9}", "dim")
    rows = _rows(rules, view, lit, canvas.width)
    for y, (body, (text, role)) in enumerate(rows.items(), start=3):
        list_row(canvas, y, text, body == lit, [aim.key_for(body)] if aim else (), role)
    return canvas.split_rows(len(rows) + 4)[1]


def _classic_details(rules: Voyage, view: VoyageState, target: int) -> list[Detail]:
    details = [(f"To {body_name(target)}", counted(rules.distance(view.body, target), "day"), "text")]
    if target in view.candidates:
        details.append(("One hour there", in_years(rules.planet(target).factor, 1), "text"))
        details.append(("Chance of life", f"1 in {len(view.candidates)}", "good"))
    return details


def _after_the_answer(left: list[int], in_reach: list[int]) -> str:
    """Returns where the next flight can go, after an answer of the scanner that leaves those planets."""
    if not left:
        return "cannot happen"
    if not in_reach:
        return "none in reach"
    return f"then {one_of(map(tag, in_reach))}" if len(in_reach) < _MOST_BESIDE_WORDS else _tags(in_reach)


def _stage_details(rules: Voyage, view: VoyageState, aim: Aim) -> list[Detail]:
    """Returns what the aimed planet offers, if it is reached by way of the pencilled stops before it.

    With a scanner, each of its answers has a row: how likely it is, and the planets that it leaves in reach.
    """
    stops = aim.stops()[: aim.stops().index(aim.body) + 1]
    planet, fuel = rules.planet(aim.body), view.fuel - fuel_for(rules, view, stops)
    others = [other for other in view.candidates if other not in stops]
    later = [other for other in others if rules.distance(aim.body, other) <= fuel]
    reached = [stop for place, stop in enumerate(stops) if fuel_for(rules, view, stops[: place + 1]) <= view.fuel]
    lost = [other for other in view.candidates if other in rules.in_range(view) and other not in reached + later]
    details = [(f"{_QUEST_NAMES[planet.quest.title]} quest", f"{years(planet.factor):.1f} years an hour", "text")]
    if rules.scan:
        for answer, is_near, role in (("near", True, "notice"), ("far", False, "good")):
            left = [other for other in others if rules.scanner(aim.body, other) == is_near]
            in_reach = [other for other in left if other in later]
            onward = _after_the_answer(left, in_reach)
            details.append((f"If {answer} ({_life(rules, view, left)})", onward, role if in_reach else "text"))
    else:
        details.append(("Then in reach", _tags(later), "good" if later else "text"))
    share = f" ({_life(rules, view, lost)})" if 0 < len(lost) <= _MOST_BESIDE_WORDS else ""
    heading = "Route loses" if len(stops) > 1 else "Lost at once"
    return [*details, (heading, _tags(lost) + share, "bad" if lost else "text")]


def _draw_route(canvas: Canvas, rules: Voyage, view: VoyageState, aim: Aim) -> None:
    """Draws the running totals at each stop. Of a route that is too long, the last stops show."""
    headings = ("Route", "Fuel used", "Fuel left", "Life found")
    canvas.paragraph(0, 0, headings, "dim")
    left, stops = max(map(len, headings)), aim.stops()
    first = max(0, len(stops) - (canvas.width - left) // _STOP_WIDTH)
    if first:
        canvas.put(0, 0, "Route ...", "dim")
    for column, place in enumerate(range(first, len(stops))):
        so_far = stops[: place + 1]
        used = fuel_for(rules, view, so_far)
        life, role = _life(rules, view, list(so_far)), "strong" if stops[place] in aim.pencilled else "key"
        if used > view.fuel:
            life, role = "short", "bad"
        figures = (tag(stops[place]), _short(used), _short(view.fuel - used), life)
        canvas.paragraph(left + column * _STOP_WIDTH, 0, [figure.rjust(_STOP_WIDTH) for figure in figures], role)


def draw_panel(canvas: Canvas, rules: Voyage, view: VoyageState, aim: Aim | None, par: float | None) -> None:
    """Draws the panel between flights."""
    below = _draw_list(canvas, rules, view, view.fuel, aim.body if aim else None, aim)
    if aim and not rules.free_flight:
        below = facts(below, _stage_details(rules, view, aim))
        _draw_route(below.split_rows(int(below.height > _ROUTE_ROWS))[1], rules, view, aim)
        return
    if aim:
        below = facts(below, _classic_details(rules, view, aim.body))
    if aim and (trouble := flight_warning(rules, view, aim.body)):
        below = flow(below, [(trouble, "bad")])
        if aim.is_confirming:
            flow(below, [("Fly anyway?", "selected")])
    elif par is not None:
        facts(below, [("Par", f"{par:.2f} years", "dim")])


def draw_flight_panel(canvas: Canvas, rules: Voyage, flight: Beat[VoyageState], progress: float) -> None:
    """Draws the panel that far through a flight."""
    before, _, after = flight
    days, there = before.fuel - after.fuel, body_name(after.body)
    below = _draw_list(canvas, rules, before, before.fuel - round(days * progress), after.body, None)
    if progress < 1:
        flow(below, [(f"To {there}: day {round(days * progress):,} of {days:,}", "text")])
    elif after.short:
        flow(below, [("The engine coughs, and stops.", "bad")])
    else:
        flow(below, [(f"Touchdown on {there}, after {counted(days, 'day')}.", "strong")])
