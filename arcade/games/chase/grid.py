"""The chase's board on screen: squares, trails, each side's reach, landings, the heat map and the pieces."""

from collections import defaultdict
from collections.abc import Mapping
from typing import TYPE_CHECKING, cast

from arcade.engine.game import Beat
from arcade.games.chase import scenery
from arcade.games.chase.prospects import in_either_throw, percentage, reach
from arcade.games.chase.squares import draw_footprints, draw_piece, draw_threat, draw_tile, label, tint
from arcade.rules.chase import (
    CHASER,
    FLOOR,
    GOAL,
    RUNNER,
    TILES,
    Board,
    Chase,
    ChaseState,
    Direction,
    Square,
    side_to_move,
    square_of,
)
from arcade.ui.canvas import Canvas
from arcade.ui.moment import Mark, Moment
from arcade.ui.sprites import shout

if TYPE_CHECKING:
    from arcade.games.chase.solver import ChaseCoach

ARROWS = {Direction.North: "▲", Direction.East: "►", Direction.South: "▼", Direction.West: "◄"}
_NARROWEST_GUTTER, _WIDEST_GUTTER = 1, 3  # in columns, for the rows' numbers
_LARGE = 3  # rows, from which a square has a corner to spare for its column's number
_TURNS_OF_TRAIL = 2
_CRIES = {RUNNER: ("HOME!", "c"), CHASER: ("CAUGHT!", "r"), None: ("TIME UP!", "y")}


def path(rules: Chase, beat: Beat[ChaseState]) -> list[Square]:
    """Returns the squares that a move covers, both ends included. Through a portal, the last is the twin."""
    side = side_to_move(beat.before.played)
    start, end = square_of(beat.before, side), square_of(beat.after, side)
    if beat.after.last is None or beat.after.played == beat.before.played:
        return [start]
    squares = rules.board.path(start, beat.after.last)
    return squares if squares[-1] == end else [*squares, end]


def rows_per_square(board: Board, width: int, height: int) -> int:
    """Returns the size of the largest squares that fit. Each is twice as many columns wide."""
    across, down = (width - _NARROWEST_GUTTER) // (2 * len(board.rows[0])), height // len(board.rows)
    if down < _LARGE:
        down = (height - 1) // len(board.rows)  # the columns' numbers need a row of their own
    return max(1, min(across, down))


def columns_for(board: Board, width: int, height: int) -> int:
    """Returns how much of that width the board takes, with its coordinates."""
    return min(width, _WIDEST_GUTTER + 2 * rows_per_square(board, width, height) * len(board.rows[0]))


class Grid:
    """Draws one frame's board, as large as fits in a canvas."""

    def __init__(self, canvas: Canvas, rules: Chase) -> None:
        self._canvas, self._rules, self._board = canvas, rules, rules.board
        self._size = size = rows_per_square(rules.board, canvas.width, canvas.height)
        width, height = 2 * size * len(rules.board.rows[0]), size * len(rules.board.rows)
        self._whole = canvas.middle(_WIDEST_GUTTER + width, 1 + height)
        self._squares = self._whole.split_rows(-height)[1].split_columns(-width)[1]
        self._gutter = self._whole.width - self._squares.width

    def _at(self, square: Square) -> Canvas:
        size = self._size
        return self._squares.part(square[0] * 2 * size, square[1] * size, 2 * size, size)

    def draw(self, moment: Moment[ChaseState], aimed: int | None = None, side: str = RUNNER) -> None:
        """Draws the board, with the choice at index `aimed` lit up. A heat map shows that side's chances."""
        view, is_still = moment.view, moment.progress == 1
        is_choice = bool(view.offers) and is_still and (moment.asking or not moment.playing)
        self._canvas.draw_remembered(_draw_ground, self._rules)
        if moment.heat_map and moment.coach:
            self._draw_heat(cast("ChaseCoach", moment.coach).heat(moment.settled_view(), side))
        else:
            self._draw_trails(moment)
        marks = self._marks(moment, aimed) if view.offers and is_still else {}
        if is_choice and not moment.heat_map:
            self._canvas.draw_remembered(
                _draw_choice, self._rules, view, aimed, tuple(marks.items()), bool(moment.marks)
            )
            return
        self._draw_pieces(moment)
        self._draw_marks(view, marks, moment.heat_map)
        if self._rules.outcome(view) and is_still and moment.playing:
            top, bottom = self._squares.split_rows(self._squares.height // 2)
            shout(bottom if view.runner[1] < len(self._board.rows) / 2 else top, *_CRIES[view.winner])

    def draw_ground(self) -> None:
        """Draws the empty board, with its coordinates."""
        board, size = self._board, self._size
        gutter, rows_above = self._gutter, self._whole.height - self._squares.height
        if self._squares.has_pixels:
            self._squares.paint(scenery.board_picture(board, 2 * size))
        for y, marks in enumerate(board.rows):
            row, number = y * size + (size - 1) // 2, f"{y:>2}"
            self._whole.put(0, rows_above + row, number[-gutter:], "dim")
            if not self._squares.has_pixels:
                self._squares.put(0, row, f"{'·':^{2 * size}}" * len(marks), "dim")
        for square, mark in board.marks.items():
            is_drawn = TILES[mark] == FLOOR or (self._squares.has_pixels and not TILES[mark].has_twin)
            if not is_drawn and TILES[mark] == GOAL and board.is_open():
                label(self._at(square), "▲ ", "good")
            elif not is_drawn:
                draw_tile(self._at(square), mark)
        for x in range(len(board.rows[0])):
            self._whole.put(gutter + 2 * size * x + (size - 1 if rows_above else 0), 0, str(x % 10), "dim")

    def draw_choice(self, view: ChaseState, aimed: int | None, marks: Mapping[Square, Mark], is_coached: bool) -> None:
        """Draws the pieces, where each offer lands, and what the other side's dice could do in reply.

        Beside the coach's working, the dice's figures are left out: it has its own, for where the Runner really goes.
        """
        tiles, is_chaser = self._board.tiles, side_to_move(view.played) == CHASER
        throws = reach(self._rules, RUNNER, view.runner) if is_chaser else {}
        threats = self._threats(view, aimed)
        for square in throws:
            tint(self._at(square), tiles[square], scenery.RUNNERS_REACH)
        if aimed is not None and not is_chaser:
            self._draw_onward(self._rules.landing(view, view.offers[aimed]), threats)
        for square in threats:
            draw_threat(self._at(square), tiles[square])
        for square, mark in marks.items():
            self._light(square, mark, square in threats)
        self._draw_pieces(Moment(view, ()))
        for square, chance in throws.items():
            has_room = self._size > 1 or square not in (view.runner, view.chaser)
            if has_room and not is_coached:
                self._draw_chance(square, percentage(in_either_throw(chance)), square in threats)
        self._draw_marks(view, marks, figures=() if is_coached else tuple(throws))

    def _draw_chance(self, square: Square, figure: str, is_threatened: bool) -> None:
        cell, role = self._at(square), "bad" if is_threatened else RUNNER
        if self._size == 1:  # every other figure is plain, or a row of them would read as one number
            label(cell, figure[:2], role if is_threatened or sum(square) % 2 else "text")
        else:
            label(cell, (f"×{figure}" if is_threatened else figure)[-cell.width :], role, cell.height - 1)

    def _draw_onward(self, landing: Square, threats: list[Square]) -> None:
        """Marks the clear floor that the Runner's next throws could reach from a landing."""
        if self._board.tiles[landing].winner:
            return
        for square in reach(self._rules, RUNNER, landing):
            if self._board.tiles[square] == FLOOR and square != landing and square not in threats:
                tint(self._at(square), FLOOR, scenery.RUNNERS_REACH)
                label(self._at(square), "+", RUNNER)

    def _threats(self, view: ChaseState, aimed: int | None) -> list[Square]:
        """Returns where the Chaser could catch the Runner next. While it chooses, that is after the move it aims at."""
        chaser = view.chaser
        if side_to_move(view.played) == CHASER:
            if aimed is None:
                return []
            chaser = self._rules.landing(view, view.offers[aimed])
        return [square for square in reach(self._rules, CHASER, chaser) if not self._board.tiles[square].winner]

    def _light(self, square: Square, mark: Mark, is_threatened: bool) -> None:
        """Frames a landing. One that is under threat keeps the colour that says so."""
        cell, is_aimed = self._at(square), mark.role in ("selected", "good")
        if not is_threatened:
            tint(cell, self._board.tiles[square], scenery.AIMED if is_aimed else scenery.OFFERED)
        if cell.has_pixels and self._size > 1 and (is_aimed or self._size > 2):
            cell.paint(scenery.corners(cell.width, scenery.AIMED))

    def _draw_trails(self, moment: Moment[ChaseState]) -> None:
        recent = moment.past[-_TURNS_OF_TRAIL:]
        for beat in recent:
            squares = path(self._rules, beat)
            passed = round((len(squares) - 1) * moment.progress) if beat is recent[-1] else len(squares) - 1
            for square in squares[:passed]:
                if self._board.tiles[square] == FLOOR:
                    draw_footprints(self._at(square))

    def _draw_heat(self, heat: Mapping[Square, float]) -> None:
        for square, chance in heat.items():
            cell, role = self._at(square), "good" if chance >= 0.6 else "bad" if chance < 0.4 else "notice"
            if cell.has_pixels:
                tint(cell, self._board.tiles[square], scenery.HEAT[round(chance * 4)])
            else:
                cell.fill(role, " ░▒▓█"[round(chance * 4)])
            label(cell, f"{chance * 100:.0f}" if self._size > 1 else str(min(9, int(chance * 10))), role)

    def _draw_pieces(self, moment: Moment[ChaseState]) -> None:
        view = moment.view
        squares, frames = {CHASER: view.chaser, RUNNER: view.runner}, {}
        if moment.past and moment.progress < 1:
            route, mover = path(self._rules, moment.past[-1]), side_to_move(moment.past[-1].before.played)
            step = round((len(route) - 1) * moment.progress)
            squares[mover], frames[mover] = route[step], 1 - step % 2
        if squares[RUNNER] == squares[CHASER]:
            squares = {"caught" if view.winner == CHASER and moment.progress == 1 else "both": squares[RUNNER]}
        for name, square in squares.items():
            draw_piece(self._at(square), name, frames.get(name, 0), "selected" if moment.heat_map else None)

    def _marks(self, moment: Moment[ChaseState], aimed: int | None) -> dict[Square, Mark]:
        """Returns a review's marks, or else each choice's number and way. Choices that land together share a mark.

        A choice that goes nowhere is marked only while it is aimed at, since its mark hides part of the piece.
        """
        view, offered = moment.view, self._rules.offered(moment.view)
        if moment.marks:
            return {self._rules.landing(view, offered[move]): mark for move, mark in moment.marks.items()}
        arrivals, marks = defaultdict(list), {}
        for index, stride in enumerate(view.offers):
            arrivals[self._rules.landing(view, stride)].append(index)
        for square, indices in arrivals.items():
            if square == square_of(view, side_to_move(view.played)) and aimed not in indices:
                continue
            numbers = [str(index + 1) for index in indices]
            text = ",".join(numbers) if len(indices) > 1 else numbers[0] + ARROWS[view.offers[indices[0]].direction]
            if len(text) > 2 * self._size:
                text = "".join(numbers)
            marks[square] = Mark(text, "selected" if aimed in indices else "key")
        return marks

    def _draw_marks(
        self, view: ChaseState, marks: Mapping[Square, Mark], over_heat: bool = False, figures: tuple[Square, ...] = ()
    ) -> None:
        """Labels each landing, clear of a piece's face, a row's number, and any figure that is on the square."""
        landings = [self._rules.landing(view, stride) for stride in view.offers]
        for square, (text, role) in marks.items():
            cell, word = self._at(square), text.split()[0][: 2 * self._size]
            cell.clickable(str(landings.index(square) + 1))
            is_shared = over_heat or square in (view.runner, view.chaser)
            if self._size == 1 and is_shared:
                word = word[-1 if over_heat else 0]
            elif self._size > 1 and not cell.has_pixels and len(word) == 2:
                word = f"[{word}]"
            touches_number = square[0] == 0 and self._gutter < _WIDEST_GUTTER
            is_low = (is_shared or touches_number or self._board.tiles[square].has_twin) and square not in figures
            label(cell, word, role, self._size - 1 if is_low else None)


def _draw_ground(canvas: Canvas, rules: Chase) -> None:
    Grid(canvas, rules).draw_ground()


def _draw_choice(
    canvas: Canvas,
    rules: Chase,
    view: ChaseState,
    aimed: int | None,
    marks: tuple[tuple[Square, Mark], ...],
    is_coached: bool,
) -> None:
    Grid(canvas, rules).draw_choice(view, aimed, dict(marks), is_coached)
