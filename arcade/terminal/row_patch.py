"""The output that turns one row into another.

A painted row is never erased, only written over, since not every terminal erases with the colour in hand.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import compress
from operator import ne
from typing import NamedTuple

import blessed

from arcade.terminal.pens import BLANK, PLAIN, Cell, Pen, change_pen, pens_for, written
from arcade.terminal.profile import Profile
from arcade.terminal.raster import rasterise
from arcade.ui.canvas import Strokes

_LONGEST_REWRITE = 4  # writing a gap's cells again can be shorter than jumping over them
_SHORTEST_ERASE = 9

Point = tuple[int, int]  # x, y
_NO_WAY = "?" * 99  # longer than any real sequence, so it is never the shortest


class Motion:
    """Chooses the shortest of blessed's ways to move. Each is kept, since a frame asks for hundreds."""

    def __init__(self, terminal: blessed.Terminal) -> None:
        self._terminal = terminal
        self._to = lru_cache(maxsize=4096)(terminal.move_xy)
        self._across, self._down = cache(self._across_by), cache(self._down_by)
        self.between = lru_cache(maxsize=4096)(self._between)

    def _across_by(self, columns: int) -> str:
        if columns < 0:
            return _shortest(-columns, self._terminal.cub1, self._terminal.cub)
        return _shortest(columns, self._terminal.cuf1, self._terminal.cuf)

    def _down_by(self, lines: int) -> str:
        if lines < 0:
            return _shortest(-lines, self._terminal.cuu1, self._terminal.cuu)
        return _shortest(lines, self._terminal.cud1, self._terminal.cud)

    def _between(self, start: Point | None, end: Point) -> str:
        """Returns the shortest move. `start` is None when nobody knows where the cursor is."""
        x, y = end
        if start is None:
            return self._to(x, y)
        across = self._across(x - start[0]) if x or not start[0] else "\r"
        stepwise = across + self._down(y - start[1])
        # blessed is slow for each new place, and no jump to a line is shorter than the jump to its start.
        if len(stepwise) <= len(self._to(0, y)):
            return stepwise
        return min(self._to(x, y), stepwise, key=len)


def _shortest(distance: int, step: str, leap: Callable[..., str]) -> str:
    """Returns the shorter way. A terminal may lack either, and a step that is a space would rub out what it passes."""
    if not distance:
        return ""
    return min(step * distance if step.strip(" ") else _NO_WAY, leap(distance) or _NO_WAY, key=len)


motion_for = cache(Motion)


class Layout:
    """All that a row's output depends on, besides the row. Sessions with the same one share their patches."""

    def __init__(self, profile: Profile, window: tuple[int, int], width: int, theme: str, ascii_only: bool) -> None:
        """Takes the `width` of the frame, which is centred in the window."""
        self.kind, self.motion, self.pens = profile.kind, motion_for(profile.kind.terminal), pens_for(theme, profile)
        self.window, self.width, self.ascii_only = window, width, ascii_only
        self.left = (window[0] - width) // 2


layout_for = lru_cache(maxsize=64)(Layout)


class Patch(NamedTuple):
    """Its text takes the cursor from `start` to `end`, and leaves that pen in hand."""

    start: Point
    text: str
    end: Point | None  # None where terminals disagree, after the last column
    pen: Pen


@lru_cache(maxsize=2048)
def _cells(layout: Layout, strokes: Strokes | None) -> list[Cell]:
    if strokes is None:
        return [BLANK] * layout.width
    return rasterise(strokes, layout.width, layout.pens, layout.ascii_only)


# The players on a server, and one player's arrow keys, make the same changes again and again. With a quarter of
# this room, a crowd of races has to work out over twice as many rows.
@lru_cache(maxsize=16384)
def patch(layout: Layout, y: int, before: Strokes | None, after: Strokes, pen: Pen) -> Patch | None:
    """Returns what turns one row into the other, or None if they look the same. `before` is None for an erased row."""
    old, new = _cells(layout, before), _cells(layout, after)
    changed = list(compress(range(len(new)), map(ne, old, new)))
    return _Patcher(layout, y, pen).patch(old, new, changed) if changed else None


class _Patcher:
    """Builds one patch, keeping track of the cursor and the pen."""

    def __init__(self, layout: Layout, y: int, pen: Pen) -> None:
        self._terminal, self._between = layout.kind.terminal, layout.motion.between
        self._left, self._y = layout.left, y
        self._edge = layout.window[0] - layout.left
        self._scrolls = layout.kind.wraps_at_once and y == layout.window[1] - 1
        self._cursor: Point | None = None
        self._pen = pen
        self._out: list[str] = []

    def patch(self, old: list[Cell], new: list[Cell], changed: list[int]) -> Patch:
        """Goes through the changed columns from left to right."""
        start = self._cursor = self._left + changed[0] - (not new[changed[0]][0]), self._y
        end = len(new)
        while end and new[end - 1] is BLANK:
            end -= 1
        done = -1  # the cells before this are on screen
        for x in changed:
            if x < done:
                continue
            if x >= end and changed[-1] - x >= 3:
                self._erase_line_from(x)
                break
            x -= not new[x][0]  # half of a wide character cannot be written
            if self._cursor != (self._left + x, self._y):
                self._reach(new, done, x)
            done = (new[x] is BLANK and self._erase_blanks(old, new, x)) or self._write(old, new, x)
        return Patch(start, "".join(self._out), self._cursor, self._pen)

    def _reach(self, row: list[Cell], done: int, x: int) -> None:
        move = self._between(self._cursor, (self._left + x, self._y))
        if 0 < x - done <= _LONGEST_REWRITE and self._cursor == (self._left + done, self._y):
            text = "".join([written(cell, self._pen)[0] for cell in row[done:x]])
            if text.isascii() and len(text) == x - done < len(move):
                move = text
        self._out.append(move)
        self._cursor = self._left + x, self._y

    def _erase_blanks(self, old: list[Cell], new: list[Cell], x: int) -> int:
        """Erases a long run in one go, and returns its end. Returns 0 for a run too short to be worth it."""
        end = stop = x
        while stop < len(new) and new[stop] is BLANK:
            stop += 1
            end = stop if old[stop - 1] is not BLANK else end
        erase: Callable[..., str] = self._terminal.ech
        if end - x < _SHORTEST_ERASE or not self._terminal.ech:
            return 0
        self._prepare_to_erase()
        self._out.append(erase(end - x))
        return end

    def _write(self, old: list[Cell], new: list[Cell], x: int) -> int:
        """Writes at the cursor for as long as cells have changed. Returns the next cell."""
        after, width = x + 1, len(new)
        if len(new[x][0]) > 1 and not self._scrolls:
            return self._write_cluster(new, x)
        while after < width:
            cell = new[after]
            if cell[0] and (cell == old[after] or cell is BLANK or len(cell[0]) > 1 or self._scrolls):
                break
            after += 1
        if self._scrolls and after == self._edge:
            self._write_corner(new, x)
            return after
        self._write_cells(new[x:after])
        self._cursor = None if after == self._edge or len(new[x][0]) > 1 else (self._left + after, self._y)
        return after

    def _write_cluster(self, row: list[Cell], x: int) -> int:
        """Writes a letter with marks, or a compound emoji. Returns the next cell.

        Terminals disagree on how wide those are. So its cells are blanked first, and what follows is placed afresh.
        """
        width = 2 if x + 1 < len(row) and not row[x + 1][0] else 1
        self._write_cells([(" ", row[x][1])] * width)
        self._out.append(self._between(None, (self._left + x, self._y)))
        self._write_cells([row[x]])
        self._cursor = None
        return x + width

    def _write_cells(self, cells: list[Cell]) -> None:
        pen, out = self._pen, self._out
        previous, character = None, ""
        for cell in cells:
            if cell is previous:
                out.append(character)
                continue
            text, pen = written(cell, pen)
            out.append(text)
            previous, character = cell, text[len(text) - len(cell[0]) :]
        self._pen = pen

    def _write_corner(self, row: list[Cell], x: int) -> None:
        """Writes the last cell, which would scroll. So it goes one to the left, and an insertion pushes it in."""
        insert: Callable[..., str] = self._terminal.ich
        if row[x] is BLANK:
            self._erase_line_from(x)
        elif self._terminal.ich and x:
            previous = x - 1 - (not row[x - 1][0])
            for cell, opening in ((row[x], ""), (row[previous], insert(x - previous))):
                self._out.append(self._between(None, (self._left + previous, self._y)) + opening)
                self._write_cells([cell])
            self._cursor = None

    def _erase_line_from(self, x: int) -> None:
        self._prepare_to_erase()
        self._out.append(self._between(self._cursor, (self._left + x, self._y)) + self._terminal.clear_eol)
        self._cursor = self._left + x, self._y

    def _prepare_to_erase(self) -> None:
        if self._pen.reverse:
            self._out.append(change_pen(self._pen, PLAIN))
            self._pen = PLAIN
