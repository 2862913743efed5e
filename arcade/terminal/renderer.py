"""Compares a canvas with the last one, and returns the bytes that turn one into the other.

    canvas      rows of strokes; a row whose strokes are the same as before is skipped here
    raster      a changed row becomes cells, each a character and a pen
    row_patch   the cells that differ become text, with the shortest moves (motion) and changes of colour (pens)

A patch does not depend on where the cursor was, so it is cached and shared by every session. The renderer itself only
joins patches up. It never clears the screen: a whole frame erases each line just before drawing it, so nothing flashes.
"""

from arcade.terminal.motion import Point, motion_for
from arcade.terminal.pens import PLAIN, Pen, change_pen
from arcade.terminal.profile import Profile
from arcade.terminal.row_patch import Layout, patch
from arcade.ui.canvas import Canvas


class Renderer:
    """The canvas is centred in the window, so the cost of a frame does not depend on the window's size."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._between = motion_for(profile.kind).between
        self._layout: Layout | None = None
        self._last = Canvas(0, 0)
        self._cursor: Point | None = None
        self._pen = PLAIN

    def forget(self) -> None:
        """Makes the next frame a whole one."""
        self._layout = None

    def render(self, canvas: Canvas, window: tuple[int, int], theme: str, ascii_only: bool) -> bytes:
        """The bytes that turn the last frame into this one."""
        kind, out = self._profile.kind, []
        layout = Layout(self._profile, window, canvas.width, theme, ascii_only or not self._profile.unicode)
        top = (window[1] - canvas.height) // 2
        if whole := layout != self._layout or canvas.height != self._last.height:
            self._layout, self._last, self._cursor, self._pen = layout, Canvas(0, canvas.height), None, PLAIN
            out.append("\x1b[m" if kind.is_ansi else "")
        for line in range(window[1]) if whole else range(top, top + canvas.height):
            y = line - top
            if whole:  # each line is erased just before it is drawn, so the screen is never blank
                out.append(self._go((0, line), PLAIN if self._pen.reverse else self._pen) + kind.strings["el"])
            if not 0 <= y < canvas.height or canvas.rows[y] == self._last.rows[y]:
                continue
            if change := patch(layout, line, tuple(self._last.rows[y]), tuple(canvas.rows[y])):
                out.append(self._go(change.start, change.first_pen) + change.text)
                self._cursor, self._pen = change.end, change.last_pen
        self._last = canvas
        return "".join(out).encode("utf-8" if kind.is_ansi else "latin-1")

    def _go(self, point: Point, pen: Pen) -> str:
        text = self._between(self._cursor, point) + (change_pen(self._pen, pen) if pen != self._pen else "")
        self._cursor, self._pen = point, pen
        return text
