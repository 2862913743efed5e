"""Where each part of a sky goes, in a picture of one size.

A stage's sky is to scale, and its planets shrink in a crowd. A ring swerves by a pixel or two where rounding would put
a planet on its wrong side. The classic sky is a line whose last planet is ten times as far as any other, so it is laid
out as a winding lane, with the bodies in their true order.
"""

from itertools import combinations, pairwise, product
from math import atan2, cos, dist, remainder, sin, tau

from arcade.rules.planets.voyage import Voyage

Point = tuple[int, int]
_BODIES_IN_A_ROW = 3  # on the winding lane
BODY_WIDTH = 3  # at its smallest, in pixels or in characters
_CLEARANCE, _BEND = 1.5, 8  # how far a ring keeps from a body's middle, and how far it may swerve in a radian


def _collide(one: Point, other: Point) -> bool:
    """Returns whether even the smallest bodies at these points could hide each other."""
    return abs(one[0] - other[0]) < BODY_WIDTH and abs(one[1] - other[1]) <= 1


class Layout:
    """Works out where each part of a sky goes, in a picture of one size."""

    def __init__(self, rules: Voyage, width: int, height: int) -> None:
        self._rules, self._width, self._height = rules, width, height
        self.lane = sorted(rules.bodies(), key=rules.spot) if rules.free_flight else []
        self._light_years_per_pixel = 1.0
        self.largest_radius = max(2, min(width // 16, height // 12))
        for margin in range(self.largest_radius + 1, 0, -1):  # a crowded sky spreads out to the very edge
            wanted = self._along_lane() if self.lane else self._to_scale(margin)
            if not any(_collide(*pair) for pair in combinations(wanted.values(), 2)):
                break
        self.points: dict[int, Point] = {}
        for body, point in wanted.items():
            self.points[body] = self._free_point_near(point)
        room = {body: self._radius_of(body) for body in self.points}
        largest = min(room.values()) + 1  # or else a planet that is far from the rest would seem to matter more
        self.radii = {body: min(radius, largest) for body, radius in room.items()}

    def _along_lane(self) -> dict[int, Point]:
        radius = self.largest_radius
        across, down = range(radius + 2, self._width - radius - 2), range(radius + 1, self._height - radius - 3)
        points, last = {}, _BODIES_IN_A_ROW - 1
        for place, body in enumerate(self.lane):
            row, column = divmod(place, _BODIES_IN_A_ROW)
            share = (last - column if row % 2 else column) / last
            x, y = 0.08 + 0.84 * share, (row + 0.18 * column) / (last * 1.18)
            points[body] = across[round(x * (len(across) - 1))], down[round(y * (len(down) - 1))]
        return points

    def _to_scale(self, margin: int) -> dict[int, Point]:
        right, bottom = self._width - 1, self._height - 1
        xs, ys = zip(*map(self._rules.spot, self._rules.bodies()), strict=True)
        scale = max((max(xs) - min(xs)) / (right - 2 * margin), (max(ys) - min(ys)) / (bottom - 2 * margin))
        self._light_years_per_pixel = scale
        left = (right - (min(xs) + max(xs)) / scale) / 2
        top = (bottom + (min(ys) + max(ys)) / scale) / 2
        return {body: (round(left + xs[body] / scale), round(top - ys[body] / scale)) for body in self._rules.bodies()}

    def _free_point_near(self, point: Point) -> Point:
        """Returns the point itself, unless a body there would hide another however small they were."""

        def is_free(spot: Point) -> bool:
            return not any(_collide(spot, other) for other in self.points.values())

        if is_free(point):
            return point
        spots = product(range(1, self._width - 1), range(1, self._height - 1))
        return next(filter(is_free, sorted(spots, key=lambda spot: dist(spot, point))))

    def _radius_of(self, body: int) -> int:
        """Returns the largest radius that keeps a body clear of its neighbours and of the edges."""
        x, y = point = self.points[body]
        nearest = min(dist(point, self.points[other]) for other in self.points if other != body)
        to_edge = min(x, y, self._width - 1 - x, self._height - 1 - y)
        return max(1, min(self.largest_radius, to_edge, int(nearest - 1.5) // 2))

    def _route(self, start: int, end: int) -> list[Point]:
        if not self.lane:
            return [self.points[start], self.points[end]]
        first, last = self.lane.index(start), self.lane.index(end)
        step = 1 if first < last else -1
        return [self.points[self.lane[place]] for place in range(first, last + step, step)]

    def dots(self, start: int, end: int, apart: int = 1) -> list[Point]:
        """Returns points along a flight, about that many pixels apart."""
        dots = []
        for (x, y), (end_x, end_y) in pairwise(self._route(start, end)):
            steps = max(1, round(dist((x, y), (end_x, end_y)) / apart))
            dots += [(x + (end_x - x) * step // steps, y + (end_y - y) * step // steps) for step in range(steps)]
        return [*dots, self.points[end]]

    def ring(self, body: int, light_years: int, apart: int) -> list[Point]:
        """Returns points about that many pixels apart, on a ring that holds all within that distance of a body."""
        (x, y), true_radius = self.points[body], light_years / self._light_years_per_pixel
        count = round(tau * true_radius / apart) if true_radius < self._width + self._height else 0
        angles = [tau * dot / count for dot in range(count)]
        radii = [self.ring_radius(body, light_years, angle) for angle in angles]
        return [(round(x + r * cos(angle)), round(y + r * sin(angle))) for angle, r in zip(angles, radii, strict=True)]

    def ring_radius(self, body: int, light_years: int, angle: float) -> float:
        """Returns how far that ring is from its middle, in one direction."""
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
