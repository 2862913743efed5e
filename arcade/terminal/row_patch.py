"""The output that turns one row into another."""

from functools import lru_cache
from itertools import compress
from operator import ne
from typing import NamedTuple

from arcade.terminal.motion import Point, motion_for
from arcade.terminal.pens import PLAIN, Pen, change_pen, pens_for
from arcade.terminal.profile import Profile
from arcade.terminal.raster import BLANK, Cell, rasterise
from arcade.ui.canvas import Stroke

_LONGEST_REWRITE = 4  # writing a gap's cells again can be shorter than jumping over them
_SHORTEST_ERASE = 9


class Layout(NamedTuple):
    """All that a row's output depends on, besides the row."""

    profile: Profile
    window: tuple[int, int]
    width: int  # of the canvas, which is centred
    theme: str
    ascii_only: bool


class Patch(NamedTuple):
    """Its text takes the cursor and pen from the first pair to the second."""

    start: Point
    first_pen: Pen
    text: str
    end: Point | None  # None where terminals disagree, after the last column
    last_pen: Pen


@lru_cache(maxsize=1024)  # the players on a server, and one player's arrow keys, make the same changes again and again
def patch(layout: Layout, y: int, before: tuple[Stroke, ...], after: tuple[Stroke, ...]) -> Patch | None:
    """What turns one row into the other, or None if they look the same."""
    pens = pens_for(layout.theme, layout.profile)
    old, new = (rasterise(strokes, layout.width, pens, layout.ascii_only) for strokes in (before, after))
    changed = list(compress(range(len(new)), map(ne, old, new)))
    return _Patcher(layout, y).patch(old, new, changed) if changed else None


class _Patcher:
    """Builds one patch, keeping track of the cursor and the pen."""

    def __init__(self, layout: Layout, y: int) -> None:
        self._kind, (window_width, window_height) = layout.profile.kind, layout.window
        self._between, self._erase = motion_for(self._kind).between, motion_for(self._kind).erase
        self._left, self._y = (window_width - layout.width) // 2, y
        self._edge = window_width - self._left
        self._scrolls = self._kind.wraps_at_once and y == window_height - 1
        self._cursor: Point | None = None
        self._pen = PLAIN
        self._out: list[str] = []

    def patch(self, old: list[Cell], new: list[Cell], changed: list[int]) -> Patch:
        """Goes through the changed columns from left to right."""
        start = self._cursor = self._left + changed[0] - (not new[changed[0]][0]), self._y
        pens = (pen for x in changed if (pen := new[x][1]) and (x == changed[0] or not pen.reverse))
        first_pen = self._pen = next(pens, PLAIN)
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
        return Patch(start, first_pen, "".join(self._out), self._cursor, self._pen)

    def _reach(self, row: list[Cell], done: int, x: int) -> None:
        move = self._between(self._cursor, (self._left + x, self._y))
        if 0 < x - done <= _LONGEST_REWRITE and self._cursor == (self._left + done, self._y) and not self._pen.reverse:
            gap = row[done:x]
            text = "".join([character for character, pen in gap if pen is None or pen == self._pen])
            if len(text) == len(gap) and text.isascii() and len(text) < len(move):
                move = text
        self._out.append(move)
        self._cursor = self._left + x, self._y

    def _erase_blanks(self, old: list[Cell], new: list[Cell], x: int) -> int:
        """Erases a long run in one go, and returns its end. Returns 0 for a run too short to be worth it."""
        end = stop = x
        while stop < len(new) and new[stop] is BLANK:
            stop += 1
            end = stop if old[stop - 1] is not BLANK else end
        if not self._erase or end - x < _SHORTEST_ERASE:
            return 0
        self._use(None)
        self._out.append(self._erase(end - x))
        return end

    def _write(self, old: list[Cell], new: list[Cell], x: int) -> int:
        """Writes at the cursor for as long as cells have changed and one pen serves. Returns the next cell."""
        text, pen = new[x]
        after, width = x + 1, len(new)
        while after < width:
            character, next_pen = cell = new[after]
            if character and (next_pen != pen or pen is None or self._scrolls or cell == old[after]):
                break
            text += character
            after += 1
        if self._scrolls and after == self._edge:
            self._write_corner(new, x)
            return after
        if pen is not self._pen:
            self._use(pen)
        self._out.append(text)
        has_marks = len(text) > after - x  # terminals disagree on how wide those are
        self._cursor = None if after == self._edge or has_marks else (self._left + after, self._y)
        return after

    def _write_corner(self, row: list[Cell], x: int) -> None:
        """Writing here would scroll. So the character goes one to the left, and an insertion pushes it in."""
        insert = self._kind.sequence("ich")
        if row[x] is BLANK:
            self._erase_line_from(x)
        elif insert and x:
            previous = x - 1 - (not row[x - 1][0])
            for (character, pen), opening in ((row[x], ""), (row[previous], insert(x - previous))):
                self._out.append(self._between(None, (self._left + previous, self._y)))
                self._use(pen)
                self._out.append(opening + character)
            self._cursor = None

    def _erase_line_from(self, x: int) -> None:
        self._use(None)
        self._out.append(self._between(self._cursor, (self._left + x, self._y)) + self._kind.strings["el"])
        self._cursor = self._left + x, self._y

    def _use(self, pen: Pen | None) -> None:
        """None asks for any pen under which a space is blank."""
        if pen is None:
            pen = PLAIN if self._pen.reverse else self._pen
        if pen != self._pen:
            self._out.append(change_pen(self._pen, pen))
            self._pen = pen
