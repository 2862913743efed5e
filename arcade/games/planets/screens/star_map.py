"""The map: the chart, and beside it where the ship can fly next and what that would cost."""

from functools import lru_cache

from arcade.engine.match import Beat
from arcade.games.planets.screens.chart import Sky, chart_for
from arcade.games.planets.stage_words import in_range_after, numbers, planet_name, scanned_from, why_closed
from arcade.games.planets.words import (
    VoyageNarrator,
    body_name,
    earth_hours,
    in_years,
    is_risky,
    short_title,
    status,
    warning,
)
from arcade.rules.planets.bodies import EARTH, years
from arcade.rules.planets.voyage import Voyage, VoyageState
from arcade.rules.protocol import Move, number_in
from arcade.text import counted
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.moment import Moment
from arcade.ui.sprites import shout
from arcade.ui.widgets import KeyHint, Line, facts, flow, gauge, list_row
from arcade.width import clipped, padded

_LOW_FUEL = 0.2
_FIGURES_WIDTH = 17
Fact = tuple[str, str, str]


@lru_cache(maxsize=256)
def _labels(rules: Voyage, view: VoyageState) -> dict[int, Line]:
    """For each body: its chance of life, or once the voyage is over, the years that it cost."""
    labels: dict[int, Line] = {body: (f"{body} ×", "dim") for body in rules.bodies()} | {EARTH: ("Earth", "dim")}
    if rules.outcome(view):
        labels |= {body: (str(body), "dim") for body in view.candidates}
        labels |= {stay.planet: (f"{years(earth_hours(rules, stay)):.0f} y", "text") for stay in view.stays}
        return labels | {view.life or EARTH: ("life", "selected")}
    for body, chance in rules.life_chances(view.candidates).items():
        is_in_range = body in rules.in_range(view)
        label = str(body) if rules.free_flight else f"{body} {float(chance):.0%}"  # the classic chances are all alike
        labels[body] = (label, "strong") if is_in_range else (f"{body} far", "dim")
    return labels


@lru_cache(maxsize=256)
def _rows(rules: Voyage, view: VoyageState, width: int) -> dict[int, Line]:
    """The list of bodies. A stage's gives each chance of life, and the classic one what an hour there costs."""
    rows, chances = {}, rules.life_chances(view.candidates)
    for body in rules.bodies()[not rules.free_flight :]:
        if rules.free_flight:
            name = "Earth" if body == EARTH else short_title(rules.planet(body).quest)
            state = status(rules, view, body)
            is_risk = state in ("a gamble", "out of range") or state.endswith("risky")
            figure = f"{years(rules.planet(body).factor):.1f}" if body in chances else "barren" * (body != EARTH)
            figure, role = "! " * is_risk + figure, "bad" if is_risk else "text" if body in chances else "dim"
        else:
            name, why = planet_name(rules, body), why_closed(rules, view, body)
            figure, role = why or f"{float(chances[body]):.0%}", "dim" if why else "text"
        room = width - _FIGURES_WIDTH - 1
        away = f"{rules.distance(view.body, body):,}" if body != view.body else "here"
        rows[body] = f"{body} {padded(clipped(name, room), room)}{figure:>9}{away:>6}", role
    return rows


@lru_cache(maxsize=1024)
def _details(rules: Voyage, view: VoyageState, target: int) -> list[Fact]:
    away = rules.distance(view.body, target)
    if rules.free_flight:
        details = [(f"To {body_name(target)}", counted(away, "day"), "text")]
        if target in view.candidates:
            details.append(("One hour there", in_years(rules.planet(target).factor, 1), "text"))
            details.append(("Chance of life", f"1 in {len(view.candidates)}", "good"))
        return details
    planet, later = rules.planet(target), in_range_after(rules, view, target)
    lost = [other for other in rules.in_range(view) if other != target and other not in later]
    return [
        ("Quest", short_title(planet.quest), "text"),
        ("One hour there", in_years(planet.factor, 1), "text"),
        ("Then in reach", numbers(later), "good"),
        ("Lost for good", numbers(lost), "bad" if lost else "text"),
        *[("Scanner covers", numbers(scanned_from(rules, view, target)), "notice")] * bool(rules.scan),
    ]


class StarMap:
    """Aims at the bodies that the ship may set out for, and asks before a risky flight."""

    def __init__(self, narrator: VoyageNarrator) -> None:
        self._narrator, self._rules = narrator, narrator.rules
        self._cursor: tuple[int, int] | None = None  # the fuel when it was set, and the body
        self.confirming: Move | None = None

    def _target(self, view: VoyageState) -> int:
        if self._cursor and self._cursor[0] == view.fuel:
            return self._cursor[1]
        return next(iter(view.candidates if self._rules.free_flight else self._rules.in_range(view)), EARTH)

    def on_key(self, press: Press, view: VoyageState) -> Move | None:
        """The flight that a key makes, if any."""
        pending, self.confirming = self.confirming, None
        if pending and (press.action == "choose" or press.key == "y"):
            return pending
        digit = press.digit()
        if step := press.step("up", "down") or press.step("left", "right"):
            bodies = sorted({*self._rules.destinations(view), self._target(view)})
            self._cursor = view.fuel, bodies[(bodies.index(self._target(view)) + step) % len(bodies)]
        elif digit is not None or press.action == "choose":
            body = self._target(view) if digit is None else digit
            move = self._narrator.understand(str(body), view)
            self._cursor = view.fuel, body
            if not (self._rules.free_flight and is_risky(self._rules, view, body)):
                return move
            self.confirming = move
        return None

    def keys(self, view: VoyageState) -> list[KeyHint]:
        """For the footer."""
        if self.confirming:
            return [("Enter", "fly anyway")]
        return [("▲▼", "aim"), ("Enter", "fly"), (f"1-{len(self._rules.planets)}", "fly at once")]

    def _key_for(self, body: int, view: VoyageState) -> str:
        return "enter" if self.confirming and body == self._target(view) else str(body)

    def draw_chart(self, canvas: Canvas, moment: Moment[VoyageState], flight: Beat[VoyageState] | None = None) -> None:
        """Draws the sky and the ship, between flights or in one."""
        view, chart = flight.before if flight else moment.view, chart_for(self._rules, canvas.width, canvas.height)
        target = flight.after.body if flight else self._target(view) if moment.asking else None
        labels = dict(_labels(self._rules, view))
        if target is not None:
            labels[target] = f"►{labels[target][0]}", "selected"
        for move, mark in moment.marks.items():
            target, labels[number_in(move)] = number_in(move), (f"{number_in(move)} {mark.label.split()[0]}", mark.role)
        keys = {body: self._key_for(body, view) for body in labels} if moment.asking else {}
        candidates = (*view.candidates, view.body) if view.found else view.candidates
        chart.draw(canvas, Sky(view.body, view.fuel, candidates, target))
        if flight:
            flown = view.fuel - flight.after.fuel
            share = moment.progress * flown / (flown + flight.after.short)
            chart.draw_ship(canvas, view.body, flight.after.body, share)
        elif not view.short:
            chart.draw_ship(canvas, view.body, view.body, 1)
        chart.draw_labels(canvas, labels, keys)
        if flight and moment.progress == 1:
            cry = ("NO FUEL!", "r") if flight.after.short else ("LANDED!", "c")
            shout(chart.away_from(canvas, flight.after.body), *cry)

    def draw_list(self, canvas: Canvas, moment: Moment[VoyageState], flight: Beat[VoyageState] | None) -> Canvas:
        """Draws the fuel, the bodies and the flight that is aimed at or under way. Returns what is left below."""
        rules, view = self._rules, flight.before if flight else moment.view
        flown = round((view.fuel - moment.view.fuel) * moment.progress)
        target = moment.view.body if flight else self._target(view) if moment.asking else None
        self._draw_fuel(canvas, view.fuel - flown)
        canvas.right(2, f"{'years an hour' if rules.free_flight else 'life'}    ly", "dim")
        rows = _rows(rules, view, canvas.width)
        for y, (body, (text, role)) in enumerate(rows.items(), start=3):
            list_row(canvas, y, text, body == target, [self._key_for(body, view)] if moment.asking else (), role)
        below = canvas.split_rows(len(rows) + 4)[1]
        if flight:
            return flow(below, [self._flight_news(flight, flown, moment.progress)])
        if target is None:
            return below
        below = facts(below, _details(rules, view, target))
        if rules.free_flight and (trouble := warning(rules, view, target)):
            return flow(below, [(trouble, "bad"), *[("Fly anyway?", "selected")] * bool(self.confirming)])
        if rules.free_flight and moment.coach:
            return facts(below, [("Par", f"{moment.coach.expect(rules.start()).expense:.2f} years", "dim")])
        return below

    def _draw_fuel(self, canvas: Canvas, fuel: int) -> None:
        figure = f" {fuel:,} ly"
        x = canvas.spans(0, 0, ("Fuel ", "dim"))
        bar = canvas.part(x, 0, canvas.width - x - len(f" {self._rules.fuel:,} ly"), 1)
        gauge(bar, fuel / self._rules.fuel, "good" if fuel > _LOW_FUEL * self._rules.fuel else "bad")
        canvas.right(0, figure)

    def _flight_news(self, flight: Beat[VoyageState], flown: int, progress: float) -> Line:
        before, _, after = flight
        if progress < 1:
            return f"To {body_name(after.body)}: day {flown:,} of {before.fuel - after.fuel:,}", "text"
        if after.short:
            return "The engine coughs, and stops.", "bad"
        return f"Touchdown on {body_name(after.body)}, after {counted(flown, 'day')}.", "strong"
