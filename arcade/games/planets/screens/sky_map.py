"""A stage's sky: a map to scale, with the scanner's ring, beside a list of the planets."""

from functools import lru_cache
from math import cos, sin, tau

from arcade.engine.match import Beat
from arcade.games.planets.stage_words import in_range_after, numbers, planet_name, scanned_from, why_closed
from arcade.games.planets.words import VoyageNarrator, in_years, short_title
from arcade.rules.planets.bodies import EARTH
from arcade.rules.planets.voyage import Voyage, VoyageState
from arcade.rules.protocol import Move
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.moment import Moment
from arcade.ui.widgets import KeyHint, gauge
from arcade.width import clipped, padded

Cell = tuple[int, int]

_COLUMNS, _ROWS = range(3, 41), range(2, 18)  # that the bodies are placed in
_CELL_SHAPE = 2  # a cell is twice as tall as it is wide
_LABEL_WIDTH = 5
_PANEL, _LIST_ROW, _DETAIL_ROW = 46, 4, 14
_RING_DOTS = 72


class _Chart:
    """Where each body is drawn. Bodies that would overlap are moved apart."""

    def __init__(self, rules: Voyage) -> None:
        xs, ys = zip(*map(rules.spot, rules.bodies()), strict=True)
        across, down = (max(xs) - min(xs)) / (len(_COLUMNS) - 1), (max(ys) - min(ys)) / (len(_ROWS) - 2)
        self.per_column: float = max(across, down / _CELL_SHAPE)  # light years
        self.cells: dict[int, Cell] = {}
        for body, (x, y) in enumerate(zip(xs, ys, strict=True)):
            column = (_COLUMNS[0] + _COLUMNS[-1]) / 2 + (x - (min(xs) + max(xs)) / 2) / self.per_column
            row = (_ROWS[0] + _ROWS[-2]) / 2 - (y - (min(ys) + max(ys)) / 2) / self.per_column / _CELL_SHAPE
            self.cells[body] = self._free_cell_near(round(column), round(row))

    def _free_cell_near(self, x: int, y: int) -> Cell:
        def is_free(cell: Cell) -> bool:
            return all(abs(cell[0] - a) >= _LABEL_WIDTH or abs(cell[1] - b) > 1 for a, b in self.cells.values())

        free = filter(is_free, ((column, row) for row in _ROWS[:-1] for column in _COLUMNS))
        return min(free, key=lambda cell: (cell[0] - x) ** 2 + (_CELL_SHAPE * (cell[1] - y)) ** 2)

    def between(self, start: int, end: int, share: float) -> Cell:
        """The cell that far along a flight."""
        (x, y), (end_x, end_y) = self.cells[start], self.cells[end]
        return round(x + (end_x - x) * share), round(y + (end_y - y) * share)


_chart_of = lru_cache(maxsize=64)(_Chart)


class SkyMap:
    """Aims at the planets in range. Nothing needs confirming, since no flight can run dry."""

    confirming = None

    def __init__(self, narrator: VoyageNarrator) -> None:
        self._narrator, self._rules = narrator, narrator.rules
        self._chart = _chart_of(self._rules)
        self._aimed = EARTH

    def _target(self, view: VoyageState) -> int:
        in_range = self._rules.in_range(view)
        return self._aimed if self._aimed in in_range else in_range[0]

    def on_key(self, press: Press, view: VoyageState) -> Move | None:
        """The flight that a key makes, if any."""
        in_range = self._rules.in_range(view)
        if step := press.step("up", "down") or press.step("left", "right"):
            self._aimed = in_range[(in_range.index(self._target(view)) + step) % len(in_range)]
        elif press.digit() is not None:
            return self._narrator.understand(press.key, view)
        return f"fly {self._target(view)}" if press.action == "choose" else None

    def keys(self, view: VoyageState) -> list[KeyHint]:
        """For the footer."""
        return [("▲▼", "aim"), ("Enter", "fly"), (f"1-{len(self._rules.planets)}", "fly at once")]

    def draw(self, canvas: Canvas, moment: Moment[VoyageState]) -> None:
        """Draws the sky between flights."""
        view = moment.view
        target = self._target(view) if moment.asking else None
        if target:
            self._draw_course(canvas, view.body, target)
            self._draw_details(canvas, view, target)
            for planet in self._rules.bodies()[1:]:
                x, y = self._chart.cells[planet]
                canvas.clickable(x - 1, y, len("(1)"), 2, str(planet))
                canvas.clickable(_PANEL, _LIST_ROW - 1 + planet, canvas.width - _PANEL, 1, str(planet))
        self._draw_sky(canvas, view, target, view.fuel)
        x, y = self._chart.cells[view.body]
        canvas.put(x - 1, y + 1, "you", "ship")

    def draw_flight(self, canvas: Canvas, beat: Beat[VoyageState], progress: float) -> None:
        """Draws the ship that far through a flight."""
        before, _, after = beat
        self._draw_course(canvas, before.body, after.body)
        self._draw_sky(canvas, before, after.body, round(before.fuel + (after.fuel - before.fuel) * progress))
        x, y = self._chart.between(before.body, after.body, progress)
        heads_right = self._chart.cells[after.body][0] >= self._chart.cells[before.body][0]
        canvas.put(x - 1, y - (progress == 1), "=#>" if heads_right else "<#=", "ship")

    def _draw_course(self, canvas: Canvas, start: int, target: int) -> None:
        x, y = self._chart.cells[target]
        radius = self._rules.scan / self._chart.per_column
        for dot in range(_RING_DOTS if self._rules.scan else 0):
            angle = tau * dot / _RING_DOTS
            column, row = round(x + radius * cos(angle)), round(y + radius * sin(angle) / _CELL_SHAPE)
            if column < _PANEL - 2 and _ROWS[0] - 1 <= row <= _ROWS[-1] + 1:
                canvas.put(column, row, "·", "planet")
        steps = max(abs(a - b) for a, b in zip(self._chart.cells[start], (x, y), strict=True))
        for step in range(0, steps, 2):
            canvas.put(*self._chart.between(start, target, step / steps), "•", "key")

    def _draw_sky(self, canvas: Canvas, view: VoyageState, target: int | None, fuel: int) -> None:
        rules = self._rules
        chances = rules.life_chances(view.candidates)
        canvas.put(_PANEL, 2, "Fuel", "dim")
        gauge(canvas, _PANEL + 5, 2, 16, fuel / rules.fuel, "good")
        canvas.put(_PANEL + 22, 2, f"{fuel:,} ly")
        canvas.put(_PANEL, _LIST_ROW - 1, f"{'life':>22}{'flight':>11}", "dim")
        for body, (x, y) in self._chart.cells.items():
            if body == EARTH:
                canvas.put(x - 1, y, "(E)", "planet")
                continue
            why = why_closed(rules, view, body)
            role = "selected" if body == target else "dim" if why else "strong"
            life = f"{float(chances[body]):.0%}" if body in chances else ""
            canvas.put(x - 1, y, f"({body})" if life else f"×{body}×", role)
            canvas.put(x - 1, y + 1, life, "dim" if why else "good")
            flight = why or f"{rules.distance(view.body, body):,} ly"
            line = f"{body} {padded(clipped(planet_name(rules, body), 15), 15)}{life:>4}{flight:>11}"
            canvas.put(
                _PANEL,
                _LIST_ROW - 1 + body,
                f"{'►' if body == target else ' '}{line}",
                role if why or body == target else "text",
            )

    def _draw_details(self, canvas: Canvas, view: VoyageState, target: int) -> None:
        rules, planet = self._rules, self._rules.planet(target)
        later = in_range_after(rules, view, target)
        lost = [other for other in rules.in_range(view) if other != target and other not in later]
        details = [
            ("Quest", short_title(planet.quest), "text"),
            ("An hour there", in_years(planet.factor, 1), "text"),
            ("Then in reach", numbers(later), "text"),
            ("Lost for good", numbers(lost), "bad" if lost else "text"),
        ]
        if rules.scan:
            details.append(("Scanner covers", numbers(scanned_from(rules, view, target)), "planet"))
        for y, (label, value, role) in enumerate(details, start=_DETAIL_ROW):
            canvas.put(_PANEL + 1, y, label, "dim")
            canvas.put(canvas.width - 1 - len(value), y, value, role)
