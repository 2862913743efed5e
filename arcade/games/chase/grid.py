"""The chase's board: squares, trails, landing marks, the heat map and the pieces."""

from typing import TYPE_CHECKING, cast

from arcade.engine.match import Beat
from arcade.rules.chase import (
    CHASER,
    RUNNER,
    Chase,
    ChaseState,
    Direction,
    Square,
    side_to_move,
    square_of,
)
from arcade.ui.art import art
from arcade.ui.canvas import Canvas
from arcade.ui.moment import Moment

if TYPE_CHECKING:
    from arcade.games.chase.solver import ChaseCoach

ARROWS = {Direction.North: "▲", Direction.East: "►", Direction.South: "▼", Direction.West: "◄"}
_TRAIL = "░░░░▒▒"  # oldest first, a character for each turn
_ROOM = 40, 20
_LARGEST_WITH_BIG_CELLS = 10


def path(beat: Beat[ChaseState]) -> list[Square]:
    """The squares that a move covers, both ends included."""
    side = side_to_move(beat.before.played)
    (x, y), (end_x, end_y) = square_of(beat.before, side), square_of(beat.after, side)
    steps = max(abs(end_x - x), abs(end_y - y))
    return [(x, y), *((x + (end_x - x) * n // steps, y + (end_y - y) * n // steps) for n in range(1, steps + 1))]


class Grid:
    """Draws one board, in cells as large as fit."""

    def __init__(self, rules: Chase, side: str) -> None:
        self._rules = rules
        self.side = side  # whose chances the heat map shows
        size = len(rules.board.rows)
        big = size <= _LARGEST_WITH_BIG_CELLS
        self._cell_width, self._cell_height = (4, 2) if big else (2, 1)
        self._suffix, self.unit = ("", "in percent.") if big else ("-small", "in tenths.")
        self._left = 3 + (_ROOM[0] - size * self._cell_width) // 2
        self._top = 2 + (_ROOM[1] - size * self._cell_height) // 2
        self._board = self._empty_board()

    def _corner(self, square: Square) -> tuple[int, int]:
        return self._left + square[0] * self._cell_width, self._top + square[1] * self._cell_height

    def _fill(self, canvas: Canvas, square: Square, text: str, role: str) -> None:
        x, y = self._corner(square)
        for row in range(self._cell_height):
            canvas.put(x, y + row, text, role)

    def draw(self, canvas: Canvas, moment: Moment[ChaseState], selected: int | None) -> None:
        """Draws the board, with the choice at index `selected` marked."""
        canvas.overlay(self._board)
        if moment.heat_map and moment.coach:
            self._draw_heat(canvas, cast("ChaseCoach", moment.coach), moment.settled_view())
        else:
            self._draw_trails(canvas, moment)
        self._draw_pieces(canvas, moment)
        if moment.view.offers and moment.progress == 1:
            self._draw_landings(canvas, moment.view, selected, moment.heat_map)

    def _empty_board(self) -> Canvas:
        canvas = Canvas()
        size, width = len(self._rules.board.rows), self._cell_width
        numbers = "".join(f"{x % 10:^{width}}" for x in range(size))
        canvas.put(self._left, self._top - 1, numbers, "dim")
        for y in range(size):
            row = self._corner((0, y))[1]
            canvas.put(self._left - 3, row, f"{y:>2}", "dim")
            canvas.put(self._left, row, f"{'▲' if y == 0 else '·':^{width}}" * size, "dim" if y else "good")
        if self._cell_height > 1:
            canvas.put(self._left, self._top + 1, f"{' GOAL ':─^{size * width}}", "good")
        return canvas

    def _draw_trails(self, canvas: Canvas, moment: Moment[ChaseState]) -> None:
        recent = moment.past[-len(_TRAIL) :]
        for shade, beat in zip(_TRAIL[len(_TRAIL) - len(recent) :], recent, strict=True):
            squares = path(beat)
            passed = round((len(squares) - 1) * moment.progress) if beat is recent[-1] else len(squares) - 1
            for square in squares[:passed]:
                self._fill(canvas, square, shade * self._cell_width, side_to_move(beat.before.played))

    def _draw_heat(self, canvas: Canvas, coach: "ChaseCoach", view: ChaseState) -> None:
        for square, chance in coach.heat(view, self.side).items():
            x, y = self._corner(square)
            role = "good" if chance >= 0.6 else "bad" if chance < 0.4 else "notice"
            shade = " ░▒▓█"[round(chance * 4)]
            if self._cell_height > 1:
                canvas.put(x, y, f"{chance * 100:^4.0f}", role)
                canvas.put(x, y + 1, shade * self._cell_width, role)
            else:
                canvas.put(x, y, f"{min(9, int(chance * 10))}{shade}", role)

    def _draw_pieces(self, canvas: Canvas, moment: Moment[ChaseState]) -> None:
        view = moment.view
        squares = {RUNNER: view.runner, CHASER: view.chaser}
        if moment.past and moment.progress < 1:
            route = path(moment.past[-1])
            squares[side_to_move(moment.past[-1].before.played)] = route[round((len(route) - 1) * moment.progress)]
        if squares[RUNNER] == squares[CHASER]:
            squares = {"caught" if view.winner == CHASER and moment.progress == 1 else "both": squares[RUNNER]}
        role = "selected" if moment.heat_map else None  # or they would be lost in its colours
        for name, square in squares.items():
            art("chase", name + self._suffix).draw(canvas, *self._corner(square), role)

    def _draw_landings(self, canvas: Canvas, view: ChaseState, selected: int | None, over_heat: bool) -> None:
        """Each is marked with the number of its choice. Where two coincide, the selected one shows."""
        order = sorted(range(len(view.offers)), key=lambda index: index == selected)
        for index in order:
            square = self._rules.landing(view, view.offers[index])
            x, y = self._corner(square)
            label = f"{index + 1}{ARROWS[view.offers[index].direction]}"
            role = "selected" if index == selected else "key"
            if self._cell_height > 1:
                canvas.put(x, y + over_heat, f"[{label}]", role)  # under the square's figure, not on it
            elif over_heat:
                canvas.put(x + 1, y, label[-1], role)
            else:
                canvas.put(x, y, label[: 1 if square in (view.runner, view.chaser) else 2], role)
