"""Where everything in a sky goes on screen, in pixels: the bodies, and the courses and rings between them.

A stage's sky is drawn to scale, except that bodies which would overlap are moved apart. A ring then bends, so that it
still holds just the bodies that it should. The classic sky is a line whose last planet is ten times as far as any
other, so it is drawn as a winding lane, with the bodies in their true order.
"""

from itertools import pairwise
from math import atan2, cos, dist, remainder, sin, tau

from arcade.rules.planets.voyage import Voyage

Point = tuple[int, int]
LABEL_WIDTH = 7
_BODIES_IN_A_ROW = 3  # on the winding lane
_SMALLEST_RADIUS = 2
_CLEARANCE, _BEND = 1.5, 8  # how far a ring keeps from a body's middle, and how far it may swerve in a radian


class Plan:
    """One sky at one size."""

    def __init__(self, rules: Voyage, width: int, height: int) -> None:
        self._rules, self._width, self._height = rules, width, height
        self.lane = sorted(rules.bodies(), key=rules.spot) if rules.free_flight else []
        self._light_years_per_pixel = 1.0
        # The bodies are as large as they can be while none has to move by more than its own radius.
        for radius in range(max(_SMALLEST_RADIUS, min(width // 16, height // 12)), _SMALLEST_RADIUS - 1, -1):
            self.radius = radius
            self.points: dict[int, Point] = {}
            wanted = self._along_lane() if self.lane else self._to_scale()
            for body, point in wanted.items():
                self.points[body] = self._free_point_near(point)
            if self.lane or all(dist(point, self.points[body]) <= radius for body, point in wanted.items()):
                break

    def _room(self) -> tuple[range, range]:
        """The pixels that a body's middle may be on, leaving room for its label below."""
        side = max(self.radius, LABEL_WIDTH // 2) + 1
        return range(side, self._width - side), range(self.radius + 1, self._height - self.radius - 3)

    def _along_lane(self) -> dict[int, Point]:
        across, down = self._room()
        points, last = {}, _BODIES_IN_A_ROW - 1
        for place, body in enumerate(self.lane):
            row, column = divmod(place, _BODIES_IN_A_ROW)
            share = (last - column if row % 2 else column) / last
            x, y = 0.08 + 0.84 * share, (row + 0.18 * column) / (last * 1.18)
            points[body] = across[round(x * (len(across) - 1))], down[round(y * (len(down) - 1))]
        return points

    def _to_scale(self) -> dict[int, Point]:
        across, down = self._room()
        xs, ys = zip(*map(self._rules.spot, self._rules.bodies()), strict=True)
        scale = max((max(xs) - min(xs)) / (len(across) - 1), (max(ys) - min(ys)) / (len(down) - 1))
        self._light_years_per_pixel = scale
        left = (across[0] + across[-1] - (min(xs) + max(xs)) / scale) / 2
        top = (down[0] + down[-1] + (min(ys) + max(ys)) / scale) / 2
        return {body: (round(left + xs[body] / scale), round(top - ys[body] / scale)) for body in self._rules.bodies()}

    def _free_point_near(self, point: Point) -> Point:
        """Bodies that would overlap are moved apart."""
        across, down = self._room()
        apart_x, apart_y = max(2 * self.radius + 2, LABEL_WIDTH + 1), 2 * self.radius + 4
        for reach in range(max(self._width, self._height)):
            sides = [(dx, dy) for dx in (-reach, reach) for dy in range(-reach, reach + 1)]
            for dx, dy in sorted([*sides, *((dy, dx) for dx, dy in sides)], key=lambda step: dist(step, (0, 0))):
                x, y = point[0] + dx, point[1] + dy
                is_free = all(abs(x - a) >= apart_x or abs(y - b) >= apart_y for a, b in self.points.values())
                if is_free and x in across and y in down:
                    return x, y
        return point

    def _route(self, start: int, end: int) -> list[Point]:
        if not self.lane:
            return [self.points[start], self.points[end]]
        first, last = self.lane.index(start), self.lane.index(end)
        step = 1 if first < last else -1
        return [self.points[self.lane[place]] for place in range(first, last + step, step)]

    def dots(self, start: int, end: int, apart: int = 1) -> list[Point]:
        """Points along a flight, about that many pixels apart."""
        dots = []
        for (x, y), (end_x, end_y) in pairwise(self._route(start, end)):
            steps = max(1, round(dist((x, y), (end_x, end_y)) / apart))
            dots += [(x + (end_x - x) * step // steps, y + (end_y - y) * step // steps) for step in range(steps)]
        return [*dots, self.points[end]]

    def ring(self, body: int, light_years: int, apart: int) -> list[Point]:
        """Points around a body, about that many pixels apart, with whatever is within that distance inside them."""
        (x, y), true_radius = self.points[body], light_years / self._light_years_per_pixel
        count = round(tau * true_radius / apart) if true_radius < self._width + self._height else 0
        angles = [tau * dot / count for dot in range(count)]
        radii = [self.ring_radius(body, light_years, angle) for angle in angles]
        return [(round(x + r * cos(angle)), round(y + r * sin(angle))) for angle, r in zip(angles, radii, strict=True)]

    def ring_radius(self, body: int, light_years: int, angle: float) -> float:
        """How far that ring is from its middle, in one direction."""
        x, y = middle = self.points[body]
        least, most = [light_years / self._light_years_per_pixel], []
        for other, point in self.points.items():
            if other == body:
                continue
            slack = _BEND * abs(remainder(angle - atan2(point[1] - y, point[0] - x), tau))
            if self._rules.distance(body, other) <= light_years:
                least.append(dist(middle, point) + _CLEARANCE - slack)
            else:
                most.append(dist(middle, point) - _CLEARANCE + slack)
        return min([max(least), *most])
