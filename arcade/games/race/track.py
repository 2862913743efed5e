"""The classic course on screen: the animals on their mountain, over the classic position line."""

from collections.abc import Iterable
from functools import cached_property, lru_cache, partial
from itertools import groupby
from typing import NamedTuple

from arcade.games.race.scenery import paint_hill, paint_prize, slope_for
from arcade.games.race.words import BITE
from arcade.rules.race import HARE, START, TORTOISE, Race
from arcade.ui.canvas import SMALLEST, Canvas
from arcade.ui.pixels import Picture
from arcade.ui.sprites import art

_ART_ROWS, _ART_WIDTH = 3, 9  # of an animal in characters
_COLUMNS_PER_NUMBER = 4


class Animal(NamedTuple):
    """One of the two, as it is to be drawn."""

    name: str
    square: float
    pose: str
    frame: int = 0


class Track:
    """One course at one size. A course that is wider than the window is shown a stretch at a time."""

    def __init__(self, race: Race, width: int, rows: int) -> None:
        self.race, self._width, self._rows = race, width, rows
        slope = slope_for(width, 2 * rows)
        half_an_animal = slope.sprite("tortoise-1").width // 2
        roomy = half_an_animal, max(len(BITE), half_an_animal + slope.sprite("pail").width + 1)
        is_tight = width == SMALLEST[0] and race.length + sum(roomy) > width
        self._left, right = (3, len(BITE) + 1) if is_tight else roomy
        self._step = max(1, (width - self._left - right) / (race.length - START))
        self._slope = slope._replace(width=max(width, self._x(race.length) + right))

    def _x(self, square: float) -> int:
        return self._left + round((square - START) * self._step)

    def columns_scrolled(self, followed: float) -> int:
        """Returns how far the course has slid left, to keep that square in sight. It slides in jumps, to send less."""
        jump = self._width // 3
        return max(0, min((self._x(followed) - jump) // jump * jump, self._slope.width - self._width))

    @cached_property
    def _backdrop(self) -> Picture:
        slope = self._slope
        easel = paint_hill(slope)
        paint_prize(easel, slope, self._x(self.race.length))
        return easel.picture()

    def draw_mountain(self, canvas: Canvas, scrolled: int, animals: Iterable[Animal]) -> None:
        """Draws the backdrop, and the animals on it."""
        if canvas.has_pixels:
            canvas.paint(self._backdrop, -scrolled)
        else:
            canvas.draw_remembered(self._draw_ledges, scrolled)
        for animal in animals:
            x, name = self._x(animal.square), f"{animal.name}-{animal.pose}"
            if canvas.has_pixels:
                picture = self._slope.sprite(name, animal.frame)
                feet = max(self._slope.ground(animal.name, x), picture.height)
                canvas.paint(picture, max(0, x - picture.width // 2) - scrolled, feet - picture.height)
            else:
                drawing = art("race", "tortoise-2" if animal.frame else name)
                left = max(0, min(x - _ART_WIDTH // 2, self._x(self.race.length) - _ART_WIDTH + 1))
                drawing.draw(canvas, left - scrolled, self._ledge(animal.name, x) - _ART_ROWS)

    def _ledge(self, lane: str, x: int) -> int:
        climb = max(0, min(self._rows // 3, self._rows - 2 * (_ART_ROWS + 1)))
        foot = self._rows - 1 if lane == TORTOISE else self._rows - 2 - _ART_ROWS
        return foot - (climb + 1) * x // self._slope.width

    def _draw_ledges(self, canvas: Canvas, scrolled: int) -> None:
        mountains, finish = art("race", "mountains"), self._x(self.race.length)
        if (sky := self._ledge(HARE, 0) - _ART_ROWS - mountains.height) >= 0:
            for x in range(1, canvas.width - mountains.width, mountains.width):
                mountains.draw(canvas, x, sky // 3)
        for lane in (HARE, TORTOISE):
            for y, run in groupby(range(self._slope.width), partial(self._ledge, lane)):
                columns = list(run)
                for row in range(y, canvas.height if lane == TORTOISE else y + 1):
                    canvas.put(columns[0] - scrolled, row, ("▀" if row == y else "░") * len(columns), "rock")
        art("race", "pail").draw(canvas, finish + 2 - scrolled, self._ledge(HARE, finish) - _ART_ROWS)

    @cached_property
    def _ruler(self) -> str:
        every = next(every for every in (1, 5, 10) if every * self._step >= _COLUMNS_PER_NUMBER)
        ruler, dot = [" "] * self._slope.width, " " if 1 < self._step < 2 else "·"  # which would come unevenly
        for square in range(self.race.length, START - 1, -1):
            has_room = (self.race.length - square) * self._step >= _COLUMNS_PER_NUMBER
            label = str(square) if (square % every == 0 and has_room) or square in (START, self.race.length) else dot
            ruler[self._x(square) : self._x(square) + len(label)] = label
        return "".join(ruler)

    def draw_ruler(self, canvas: Canvas, scrolled: int) -> None:
        """Draws the squares' numbers."""
        canvas.put(-scrolled, 0, self._ruler, "dim")

    def mark(self, canvas: Canvas, scrolled: int, square: float, text: str, role: str) -> None:
        """Puts text at a square, in a row of its own. For a square that is out of sight, it points that way."""
        x = self._x(square) - scrolled
        if x < 0:
            canvas.put(0, 0, f"◄ {text} {round(square)}", role)
        elif x + len(text) > canvas.width:
            canvas.right(0, f"{text} {round(square)} ►", role)
        else:
            canvas.put(x, 0, text, role)

    def column_of(self, square: float, scrolled: int) -> int:
        """Returns where a square is on screen."""
        return self._x(square) - scrolled


track_for = lru_cache(maxsize=32)(Track)
