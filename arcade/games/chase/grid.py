"""The chase's board: squares, trails, landing marks, the heat map and the pieces."""

from typing import TYPE_CHECKING, cast

from arcade.engine.match import Beat
from arcade.rules.chase import (
    CHASER,
    GOAL,
    MUD,
    PORTALS,
    RUNNER,
    WALL,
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


def path(rules: Chase, beat: Beat[ChaseState]) -> list[Square]:
    """The squares that a move covers, both ends included. Through a portal, the last is the twin."""
    side = side_to_move(beat.before.played)
    start, end = square_of(beat.before, side), square_of(beat.after, side)
    if beat.after.last is None or beat.after.played == beat.before.played:
        return [start]
    squares = rules.board.path(start, beat.after.last)
    return squares if squares[-1] == end else [*squares, end]


class Grid:
    """Draws one board, in cells as large as fit."""

    def __init__(self, rules: Chase, side: str) -> None:
        self._rules = rules
        self.side = side  # whose chances the heat map shows
        width, height = len(rules.board.rows[0]), len(rules.board.rows)
        big = max(width, height) <= _LARGEST_WITH_BIG_CELLS
        self._cell_width, self._cell_height = (4, 2) if big else (2, 1)
        self._suffix, self.unit = ("", "in percent.") if big else ("-small", "in tenths.")
        self._left = 3 + (_ROOM[0] - width * self._cell_width) // 2
        self._top = 2 + (_ROOM[1] - height * self._cell_height) // 2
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

    def _is_bare(self, square: Square) -> bool:
        """Whether a trail may cover the square."""
        return self._rules.board.marks[square] not in MUD + PORTALS + GOAL or self._rules.board.is_open()

    def _empty_board(self) -> Canvas:
        canvas, board, width = Canvas(), self._rules.board, self._cell_width
        numbers = "".join(f"{x % 10:^{width}}" for x in range(len(board.rows[0])))
        canvas.put(self._left, self._top - 1, numbers, "dim")
        for y, marks in enumerate(board.rows):
            row = self._corner((0, y))[1]
            canvas.put(self._left - 3, row, f"{y:>2}", "dim")
            if board.is_open():
                canvas.put(self._left, row, f"{'·' if y else '▲':^{width}}" * len(marks), "dim" if y else "good")
            else:
                for x, mark in enumerate(marks):
                    self._draw_square(canvas, (x, y), mark)
        if self._cell_height > 1 and board.is_open():
            canvas.put(self._left, self._top + 1, f"{' GOAL ':─^{len(board.rows) * width}}", "good")
        return canvas

    def _draw_square(self, canvas: Canvas, square: Square, mark: str) -> None:
        x, y = self._corner(square)
        name = "portal" if mark in PORTALS else {WALL: "wall", MUD: "mud", GOAL: "goal"}.get(mark)
        if name is None:
            canvas.put(x, y, f"{'·':^{self._cell_width}}", "dim")
            return
        art("chase", name + self._suffix).draw(canvas, x, y)
        if mark in PORTALS:
            canvas.put(x + 1, y, mark * (self._cell_width // 2), "notice")

    def _draw_trails(self, canvas: Canvas, moment: Moment[ChaseState]) -> None:
        recent = moment.past[-len(_TRAIL) :]
        for shade, beat in zip(_TRAIL[len(_TRAIL) - len(recent) :], recent, strict=True):
            squares = path(self._rules, beat)
            passed = round((len(squares) - 1) * moment.progress) if beat is recent[-1] else len(squares) - 1
            for square in (square for square in squares[:passed] if self._is_bare(square)):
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
            route = path(self._rules, moment.past[-1])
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
            canvas.clickable(x, y, self._cell_width, self._cell_height, str(index + 1))
            label = f"{index + 1}{ARROWS[view.offers[index].direction]}"
            role = "selected" if index == selected else "key"
            if self._cell_height > 1:
                canvas.put(x, y + over_heat, f"[{label}]", role)  # under the square's figure, not on it
            elif over_heat:
                canvas.put(x + 1, y, label[-1], role)
            else:
                canvas.put(x, y, label[: 1 if square in (view.runner, view.chaser) else 2], role)
