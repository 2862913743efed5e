"""The line that all the bodies lie on, with the ship and its fuel gauge."""

from itertools import pairwise

from arcade.rules.planets.bodies import EARTH
from arcade.rules.planets.voyage import Voyage, VoyageState
from arcade.ui.canvas import Canvas
from arcade.ui.widgets import gauge

_LEFT, _RIGHT = 3, 76
_LIGHT_YEARS_PER_COLUMN = 14
_LINE_ROW = 3
_LOW_FUEL = 0.2


def _to_scale(coordinate: int) -> int:
    """The last planet is far beyond the edge of the screen, so it stands at the edge."""
    return min(_RIGHT, _LEFT + coordinate // _LIGHT_YEARS_PER_COLUMN)


def _column(rules: Voyage, position: float) -> int:
    coordinates = sorted(rules.spot(body)[0] for body in rules.bodies())
    near, far = next(pair for pair in pairwise(coordinates) if position <= pair[1])
    share = (position - near) / (far - near)
    return round(_to_scale(near) + share * (_to_scale(far) - _to_scale(near)))


def draw_line(canvas: Canvas, rules: Voyage, view: VoyageState, target: int, flown: float = 0.0) -> None:
    """Draws the bodies, and the ship that many light years on its way to the target."""
    canvas.put(_LEFT, _LINE_ROW, "─" * (_RIGHT - _LEFT), "dim")
    canvas.put(_RIGHT - 9, _LINE_ROW, "//", "dim")
    for body in rules.bodies():
        x, is_open = _to_scale(rules.spot(body)[0]), body in view.candidates or body == EARTH
        role = "planet" if is_open else "dim"
        canvas.put(x, _LINE_ROW - 1, "E" if body == EARTH else str(body), "selected" if body == target else role)
        canvas.put(x, _LINE_ROW, "O" if is_open else "×", "planet" if body == target else role)
    start, end = rules.spot(view.body)[0], rules.spot(target)[0]
    x = _column(rules, start + flown if start < end else start - flown)
    if x < _RIGHT - 4:
        canvas.put(x, _LINE_ROW + 1, "▲ you", "ship")
    else:
        canvas.put(x - 4, _LINE_ROW + 1, "you ▲", "ship")


def draw_fuel(canvas: Canvas, fuel: int, tank: int) -> None:
    """Draws the fuel gauge."""
    canvas.put(2, 6, "Fuel", "dim")
    gauge(canvas, 7, 6, 30, fuel / tank, "good" if fuel > _LOW_FUEL * tank else "bad")
    canvas.put(38, 6, f"{fuel:,} ly")
