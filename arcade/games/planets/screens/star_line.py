"""The line that all the bodies lie on, with the ship and its fuel gauge."""

from itertools import pairwise

from arcade.rules.planets.bodies import COORDINATES, EARTH
from arcade.rules.planets.voyage import VoyageState
from arcade.ui.canvas import Canvas
from arcade.ui.widgets import gauge

_LEFT, _RIGHT = 3, 76
_LIGHT_YEARS_PER_COLUMN = 14
_ORDER = sorted(COORDINATES, key=COORDINATES.__getitem__)
# To scale, but for the last planet, which is far beyond the edge of the screen.
_COLUMNS = {body: min(_RIGHT, _LEFT + COORDINATES[body] // _LIGHT_YEARS_PER_COLUMN) for body in _ORDER}
_LINE_ROW = 3


def _column(position: float) -> int:
    near, far = next(pair for pair in pairwise(_ORDER) if position <= COORDINATES[pair[1]])
    share = (position - COORDINATES[near]) / (COORDINATES[far] - COORDINATES[near])
    return round(_COLUMNS[near] + share * (_COLUMNS[far] - _COLUMNS[near]))


def draw_line(canvas: Canvas, view: VoyageState, target: int, position: float) -> None:
    canvas.put(_LEFT, _LINE_ROW, "─" * (_RIGHT - _LEFT), "dim")
    canvas.put(_RIGHT - 9, _LINE_ROW, "//", "dim")
    unsearched = view.unsearched()
    for body, x in _COLUMNS.items():
        role = "selected" if body == target else "planet" if body in unsearched or body == EARTH else "dim"
        canvas.put(x, _LINE_ROW - 1, "E" if body == EARTH else str(body), role)
        canvas.put(
            x, _LINE_ROW, "O" if body in unsearched or body == EARTH else "×", "planet" if body == target else role
        )
    x = _column(position)
    canvas.put(*((x, _LINE_ROW + 1, "▲ you") if x < _RIGHT - 4 else (x - 4, _LINE_ROW + 1, "you ▲")), "ship")


def draw_fuel(canvas: Canvas, fuel: int, tank: int) -> None:
    canvas.put(2, 6, "Fuel", "dim")
    gauge(canvas, 7, 6, 30, fuel / tank, "good" if fuel * 5 > tank else "bad")
    canvas.put(38, 6, f"{fuel:,} ly")
