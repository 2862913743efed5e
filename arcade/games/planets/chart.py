"""Draws a sky: the bodies with their labels, the courses and rings between them, and the ship."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from arcade.games.planets.layout import BODY_WIDTH, Layout, Point
from arcade.games.planets.scenery import globe, space
from arcade.rules.planets.voyage import EARTH, Voyage
from arcade.ui.canvas import Canvas
from arcade.ui.pixels import Colour, Easel, Picture, colours
from arcade.ui.sprites import sprite
from arcade.ui.widgets import Line

_SHIP = "=#>"


class Stroke(NamedTuple):
    """How one kind of line is drawn: in pixels, and in characters."""

    ink: Colour
    character: str
    role: str

    def draw_sample(self, canvas: Canvas) -> None:
        """Draws a short piece of the line, for a legend."""
        if canvas.has_pixels:
            canvas.paint(Picture([bytes([self.ink]) * canvas.width]), 0, 1)
        else:
            canvas.put(0, 0, self.character * canvas.width, self.role)


_GREY, _GREEN, _PURPLE, _BLUE, _WHITE = colours("#444444 #5faf5f #8700af #5fd7ff #eeeeee")
_LANE, REACH, SCANNER = Stroke(_GREY, ".", "dim"), Stroke(_GREEN, "·", "good"), Stroke(_PURPLE, ":", "notice")
COURSE, PENCIL = Stroke(_BLUE, "•", "key"), Stroke(_WHITE, "*", "strong")
_FLOWN = Stroke(_GREY, "-", "dim")


class Sky(NamedTuple):
    """What a chart's picture depends on."""

    route: tuple[int, ...]  # where the ship is, and then any stops that are pencilled in
    fuel: int  # at the end of the route
    candidates: tuple[int, ...]
    target: int | None
    searched: tuple[int, ...] = ()  # in the order of the flights


class Label(NamedTuple):
    """What is written beside a body. In a crowd, the note is left out."""

    name: str
    note: str
    role: str


class Box(NamedTuple):
    """A rectangle of cells."""

    x: int
    y: int
    width: int
    height: int = 1

    def cells(self, margin: int = 0) -> set[Point]:
        """Returns its cells, and that many more to the left and right."""
        return set(product(range(self.x - margin, self.x + self.width + margin), range(self.y, self.y + self.height)))

    def touches(self, other: "Box") -> bool:
        """Returns whether the two overlap, or are next to each other."""
        meet_across = self.x <= other.x + other.width and other.x <= self.x + self.width
        return meet_across and self.y <= other.y + other.height and other.y <= self.y + self.height


def in_characters(body: int, is_ash: bool) -> Line:
    """Returns a body as it is drawn without pixels."""
    return (f"×{body}×", "dim") if is_ash else (f"({body or 'E'})", "planet")


class Chart:
    """Draws one sky at one size."""

    def __init__(self, rules: Voyage, width: int, rows: int, has_pixels: bool) -> None:
        self._rules, self._width, self._height, self._has_pixels = rules, width, 2 * rows, has_pixels
        self._layout = Layout(rules, width, 2 * rows)
        self._points = self._layout.points
        self._boxes = {body: self._box_of(body) for body in self._points}
        self._open_sky = Box(0, 0, width, rows).cells().difference(*(box.cells() for box in self._boxes.values()))

    def _box_of(self, body: int) -> Box:
        (x, y), radius = self._points[body], self._layout.radii[body]
        if not self._has_pixels:
            return Box(x - 1, y // 2, BODY_WIDTH)
        top, bottom = (y - radius) // 2, (y + radius) // 2
        return Box(x - radius, top, 2 * radius + 1, bottom - top + 1)

    def _lines(self, sky: Sky) -> Iterator[tuple[Stroke, list[Point]]]:
        """Yields the dots of the fuel's reach, the routes flown and pencilled, the scanner's ring and the course."""
        layout, end = self._layout, sky.route[-1]
        for near, far in pairwise(layout.lane):
            is_in_reach = max(self._rules.distance(end, body) for body in (near, far)) <= sky.fuel
            yield REACH if is_in_reach else _LANE, layout.dots(near, far, 3)
        if not layout.lane and sky.fuel > 0:
            yield REACH, layout.ring(end, sky.fuel, apart=4)
        for start, stop in pairwise(() if layout.lane else (EARTH, *sky.searched)):
            yield _FLOWN, layout.dots(start, stop)
        for start, stop in pairwise(sky.route):
            yield PENCIL, layout.dots(start, stop)
        if sky.target is not None:
            yield SCANNER, layout.ring(sky.target, self._rules.scan, apart=1 if self._has_pixels else 2)
            if sky.target not in sky.route:
                yield COURSE, layout.dots(end, sky.target, apart=2)

    def _halos(self, sky: Sky) -> dict[int, Colour]:
        """Marks the target, and the planets that its scanner covers, because a ring may pass right through one."""
        if sky.target is None:
            return {}
        covered = [planet for planet in sky.candidates if self._rules.scanner(sky.target, planet)]
        return dict.fromkeys(covered, SCANNER.ink) | {sky.target: COURSE.ink}

    def picture(self, sky: Sky) -> Picture:
        """Returns the whole sky in pixels, without labels or the ship."""
        easel = Easel(self._width, self._height)
        easel.paste(space(self._width, self._height), 0, 0)
        for stroke, dots in self._lines(sky):
            for x, y in dots:
                easel.dot(x, y, stroke.ink)
        for body, ink in self._halos(sky).items():
            radius = self._layout.radii[body] + 1
            easel.oval(*self._points[body], radius, radius, ink)
        for body, (x, y) in self._points.items():
            radius, is_ash = self._layout.radii[body], body != EARTH and body not in sky.candidates
            easel.stand(globe(body, radius, is_ash), x, y + radius + 1)
        return easel.picture()

    def draw(self, canvas: Canvas, sky: Sky) -> None:
        """Draws the bodies, and the lines between them."""
        if canvas.has_pixels:
            canvas.paint(_picture(self, sky))
            return
        for stroke, dots in self._lines(sky):
            for x, y in dots:
                if 0 <= x < self._width and 0 <= y < self._height:
                    canvas.put(x, y // 2, stroke.character, stroke.role)
        for body, box in self._boxes.items():
            is_ash = body != EARTH and body not in sky.candidates
            text, role = in_characters(body, is_ash)
            canvas.put(box.x, box.y, text, "selected" if body == sky.target else role)

    def _room_beside(self, body: int, width: int, height: int, free: set[Point]) -> Box | None:
        """Returns a free place for something that belongs to a body, touching as few other bodies as it can."""
        box, (middle, y) = self._boxes[body], self._points[body]
        centred = max(0, min(middle - width // 2, self._width - width))
        below_and_above = (box.y + box.height, box.y - height)
        corners = [(centred, row) for row in below_and_above]
        corners += [(x, y // 2 - height // 2) for x in (box.x + box.width, box.x - width)]
        corners += [(x, row) for x in (box.x, box.x + box.width - width) for row in below_and_above]
        places = [place for corner in corners if (place := Box(*corner, width, height)).cells() <= free]
        return min(places, key=lambda place: sum(map(place.touches, self._boxes.values())), default=None)

    def _place_labels(self, labels: Mapping[int, Label]) -> dict[int, tuple[Box, str]]:
        """Finds room for every name, and only then for the notes. In characters, a planet shows its own number."""
        names = {body: label.name for body, label in labels.items() if self._has_pixels or body == EARTH}
        in_full = {body: f"{names.get(body, '')} {label.note}".strip() for body, label in labels.items()}
        placed: dict[int, tuple[Box, str]] = {}
        for body, text in (*names.items(), *in_full.items()):
            taken = [box.cells(margin=1) for other, (box, _) in placed.items() if other != body]
            if text and (box := self._room_beside(body, len(text), 1, self._open_sky.difference(*taken))):
                placed[body] = box, text
        for body in names.keys() - placed.keys():  # one that is hemmed in wears its number
            x, y = self._points[body]
            placed[body] = Box(x, y // 2, 1), str(body or "E")
        return placed

    def draw_labels(
        self, canvas: Canvas, labels: Mapping[int, Label], keys: Mapping[int, str], ship: int | None
    ) -> None:
        """Labels the bodies, and parks the ship by one if there is room. A click on a body presses its key, if any."""
        placed = self._place_labels(labels)
        if ship is not None:
            self._park(canvas, ship, self._open_sky.difference(*(box.cells() for box, _ in placed.values())))
        for body, (box, text) in placed.items():
            canvas.put(box.x, box.y, text, labels[body].role)
            if body in keys:
                canvas.part(*box).clickable(keys[body])
        for body, key in keys.items():
            canvas.part(*self._boxes[body]).clickable(key)

    def _park(self, canvas: Canvas, body: int, free: set[Point]) -> None:
        radius = min(self._layout.radii.values())
        if not canvas.has_pixels:
            if berth := self._room_beside(body, len(_SHIP), 1, free):
                canvas.put(berth.x, berth.y, _SHIP, "ship")
        elif radius > 1:  # among the smallest planets, it would hide the courses
            lander = sprite("planets", "lander", 4 * radius, 2 * radius + 1)
            if berth := self._room_beside(body, lander.width, (lander.height + 1) // 2, free):
                canvas.paint(lander, berth.x, 2 * berth.y)

    def away_from(self, canvas: Canvas, body: int) -> Canvas:
        """Returns a band across the top of the sky, or across the bottom if the body is in the top half."""
        rows = max(4, canvas.height // 4)
        return canvas.split_rows(-rows)[1] if self._points[body][1] < canvas.height else canvas.split_rows(rows)[0]

    def draw_ship(self, canvas: Canvas, start: int, end: int, share: float) -> None:
        """Draws the ship that far along a flight."""
        dots, radius = self._layout.dots(start, end), self._layout.largest_radius
        place = round(share * (len(dots) - 1))
        (x, y), heads_left = dots[place], dots[min(place + 2, len(dots) - 1)][0] < dots[max(0, place - 2)][0]
        if canvas.has_pixels:
            ship = sprite("planets", "ship", 4 * radius, 2 * radius + 1, place % 2)
            canvas.paint(ship.mirrored if heads_left else ship, x - ship.width // 2, max(0, y - ship.height // 2))
        else:
            canvas.put(x - 1, y // 2, "<#=" if heads_left else _SHIP, "ship")


chart_for = lru_cache(maxsize=32)(Chart)
_picture = lru_cache(maxsize=128)(Chart.picture)
