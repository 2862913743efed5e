"""The sky on screen: the bodies with their labels, the lines between them, and the ship."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from arcade.games.planets.scenery import globe, space
from arcade.games.planets.screens.plan import LABEL_WIDTH, Plan, Point
from arcade.rules.planets.bodies import EARTH
from arcade.rules.planets.voyage import Voyage
from arcade.ui.canvas import Canvas
from arcade.ui.pixels import Easel, Picture, colours
from arcade.ui.sprites import sprite
from arcade.ui.widgets import Line

_LANE, _REACH, _SCANNER, _COURSE = colours("#444444 #5faf5f #af5fd7 #5fd7ff")


class Sky(NamedTuple):
    """What a chart's picture depends on."""

    here: int
    fuel: int
    candidates: tuple[int, ...]
    target: int | None


class Chart:
    """One sky at one size."""

    def __init__(self, rules: Voyage, width: int, rows: int) -> None:
        self._rules, self._width, self._height = rules, width, 2 * rows
        self._plan = Plan(rules, width, 2 * rows)
        self._radius, self._points = self._plan.radius, self._plan.points

    def _lines(self, sky: Sky) -> Iterator[tuple[int, str, str, list[Point]]]:
        """The fuel's reach, the scanner's ring and the course: each as a colour, a character, a role and its dots."""
        for near, far in pairwise(self._plan.lane):
            is_in_reach = max(self._rules.distance(sky.here, body) for body in (near, far)) <= sky.fuel
            yield (
                *((_REACH, "·", "good") if is_in_reach else (_LANE, ".", "dim")),
                self._plan.dots(near, far, 3),
            )
        if not self._plan.lane:
            yield _REACH, ".", "good", self._plan.ring(sky.here, sky.fuel, apart=4)
        if sky.target is not None:
            yield _SCANNER, "·", "notice", self._plan.ring(sky.target, self._rules.scan, apart=2)
            yield _COURSE, "•", "key", self._plan.dots(sky.here, sky.target, apart=2)

    def picture(self, sky: Sky) -> Picture:
        """The whole sky in pixels, without labels or the ship."""
        easel = Easel(self._width, self._height)
        easel.paste(space(self._width, self._height), 0, 0)
        for ink, _, _, dots in self._lines(sky):
            for x, y in dots:
                easel.dot(x, y, ink)
        for body, (x, y) in self._points.items():
            if body == sky.target:
                easel.oval(x, y, self._radius + 1, self._radius + 1, _COURSE)
            is_ash = body != EARTH and body not in sky.candidates
            easel.stand(globe(body, self._radius, is_ash), x, y + self._radius + 1)
        return easel.picture()

    def draw(self, canvas: Canvas, sky: Sky) -> None:
        """Draws the bodies, and the lines between them."""
        if canvas.has_pixels:
            canvas.paint(_picture(self, sky))
        else:
            self._draw_in_characters(canvas, sky)

    def draw_labels(self, canvas: Canvas, labels: Mapping[int, Line], keys: Mapping[int, str]) -> None:
        """Draws a label under each body. A click on a body presses its key, if it has one."""
        for body, (x, y) in self._points.items():
            text, role = labels[body]
            if not canvas.has_pixels:  # where the body itself shows its number
                text = re.sub(rf"^(►?){body}( ×| |$)", r"\1", text)
            row = (y + self._radius) // 2 + 1 if canvas.has_pixels else y // 2 + 1
            canvas.put(max(0, min(x - len(text) // 2, canvas.width - len(text))), row, text, role)
            if body in keys:
                top, width = (y - self._radius) // 2, max(LABEL_WIDTH, 2 * self._radius + 1)
                canvas.part(x - width // 2, top, width, row - top + 1).clickable(keys[body])

    def _draw_in_characters(self, canvas: Canvas, sky: Sky) -> None:
        for _, character, role, dots in self._lines(sky):
            for x, y in dots:
                if 0 <= x < self._width and 0 <= y < self._height:
                    canvas.put(x, y // 2, character, role)
        for body, (x, y) in self._points.items():
            is_open = body == EARTH or body in sky.candidates
            canvas.put(x - 1, y // 2, *((f"({body or 'E'})", "planet") if is_open else (f"×{body}×", "dim")))

    def away_from(self, canvas: Canvas, body: int) -> Canvas:
        """A band across the top of the sky, or across the bottom if the body is in the top half."""
        rows = max(4, canvas.height // 4)
        return canvas.split_rows(-rows)[1] if self._points[body][1] < canvas.height else canvas.split_rows(rows)[0]

    def draw_ship(self, canvas: Canvas, start: int, end: int, share: float) -> None:
        """Draws the ship that far along a flight. At either end it stands by the body."""
        dots = self._plan.dots(start, end)
        place = round(share * (len(dots) - 1))
        (x, y), heads_left = dots[place], dots[min(place + 2, len(dots) - 1)][0] < dots[max(0, place - 2)][0]
        is_flying = 0 < share < 1
        if not canvas.has_pixels:
            canvas.put(x - 1, y // 2 - (not is_flying), "<#=" if heads_left else "=#>", "ship")
            return
        ship = sprite("planets", "ship" if is_flying else "lander", 4 * self._radius, 2 * self._radius + 1, place % 2)
        left = x - ship.width // 2 if is_flying else x + self._radius
        canvas.paint(
            ship.mirrored if heads_left else ship,
            left,
            max(0, y - (ship.height // 2 if is_flying else ship.height - 1)),
        )


chart_for = lru_cache(maxsize=32)(Chart)
_picture = lru_cache(maxsize=128)(Chart.picture)
