"""The map: where to fly next, and what it would cost."""

from functools import lru_cache

from arcade.engine.match import Beat
from arcade.games.planets.screens.flight import draw_flight
from arcade.games.planets.screens.star_line import draw_fuel, draw_line
from arcade.games.planets.words import VoyageNarrator, body_name, in_years, is_risky, short_title, status, warning
from arcade.rules.planets.bodies import EARTH, HOURS_PER_LIGHT_YEAR
from arcade.rules.planets.voyage import Voyage, VoyageState
from arcade.rules.protocol import Move
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.moment import Moment
from arcade.ui.widgets import KeyHint

_ROLES = {"unknown": "text", "a gamble": "bad", "out of range": "bad"}
_FIRST_ROW, _PREVIEW_ROW = 9, 19


def _row(rules: Voyage, view: VoyageState, body: int) -> tuple[str, str]:
    away, state = rules.distance(view.body, body), status(rules, view, body)
    hour = in_years(rules.planet(body).factor, 1) if body in view.candidates else ""
    quest = "Earth" if body == EARTH else short_title(rules.planet(body).quest)
    flight = in_years(away * HOURS_PER_LIGHT_YEAR)
    return f"{body} {quest:<23}{away:>6,} ly{flight:>13}{hour:>15}  {state:<13}", _ROLES.get(state, "dim")


class StarMap:
    """Lists the bodies, and asks before a risky flight."""

    def __init__(self, narrator: VoyageNarrator) -> None:
        self._narrator, self._rules = narrator, narrator.rules
        self._cursor: tuple[int, int] | None = None  # the fuel when it was set, and the body
        self.confirming: Move | None = None
        self._rows = lru_cache(maxsize=1)(lambda view: [_row(self._rules, view, body) for body in self._rules.bodies()])

    def _target(self, view: VoyageState) -> int:
        if self._cursor and self._cursor[0] == view.fuel:
            return self._cursor[1]
        return next(iter(view.candidates), EARTH)

    def on_key(self, press: Press, view: VoyageState) -> Move | None:
        """The flight that a key makes, if any."""
        pending, self.confirming = self.confirming, None
        if pending and (press.action == "choose" or press.key == "y"):
            return pending
        digit = press.digit()
        if step := press.step("up", "down") or press.step("left", "right"):
            body = (self._target(view) + step) % len(self._rules.bodies())
            self._cursor = view.fuel, (body + step) % len(self._rules.bodies()) if body == view.body else body
        elif digit is not None or press.action == "choose":
            body = self._target(view) if digit is None else digit
            move = self._narrator.understand(str(body), view)
            self._cursor = view.fuel, body
            if not is_risky(self._rules, view, body):
                return move
            self.confirming = move
        return None

    def keys(self, view: VoyageState) -> list[KeyHint]:
        """For the footer."""
        return (
            [("Enter", "fly anyway")] if self.confirming else [("▲▼", "aim"), ("Enter", "fly"), ("0-8", "fly at once")]
        )

    def draw(self, canvas: Canvas, moment: Moment[VoyageState]) -> None:
        """Draws the map."""
        view = moment.view
        target = self._target(view) if moment.asking else view.body
        draw_line(canvas, self._rules, view, target)
        draw_fuel(canvas, view.fuel, self._rules.fuel)
        if moment.coach:
            canvas.spans(
                58, 6, ("Par ", "dim"), (f"{moment.coach.expect(self._rules.start()).expense:.2f} years", "text")
            )
        canvas.put(
            2, _FIRST_ROW - 1, f"{'  planet and quest':<25}{'away':>9}{'flight':>13}{'one hour there':>16}", "dim"
        )
        for body, (text, role) in enumerate(self._rows(view)):
            chosen = moment.asking and body == target
            if moment.asking:
                canvas.clickable(
                    1, _FIRST_ROW + body, canvas.width - 2, 1, "enter" if chosen and self.confirming else str(body)
                )
            canvas.spans(1, _FIRST_ROW + body, (f"►{text}", "selected") if chosen else (f" {text}", role))
        if moment.asking:
            self._draw_preview(canvas, view, target)

    def draw_flight(self, canvas: Canvas, beat: Beat[VoyageState], progress: float) -> None:
        """Draws the ship that far through a flight."""
        draw_flight(canvas, self._rules, beat, progress)

    def _draw_preview(self, canvas: Canvas, view: VoyageState, target: int) -> None:
        if trouble := warning(self._rules, view, target):
            x = canvas.spans(2, _PREVIEW_ROW, (trouble, "bad"))
            if self.confirming:
                canvas.put(x + 1, _PREVIEW_ROW, " Fly anyway? ", "selected")
            return
        away = self._rules.distance(view.body, target)
        chance = f" Chance of life: 1 in {len(view.candidates)}." if target in view.candidates else ""
        canvas.put(2, _PREVIEW_ROW, f"To {body_name(target)}: {away:,} days, leaving {view.fuel - away:,} ly.{chance}")
