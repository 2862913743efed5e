"""Compares a frame with the last one, and returns the bytes that turn one into the other.

    frame       rows of strokes; a row whose strokes are the same as before is skipped here
    raster      a changed row becomes cells, each a character and a pen
    row_patch   the cells that differ become text, with the shortest moves and changes of colour (pens)

A patch does not depend on where the cursor was, so it is cached and shared by every session. The renderer itself only
joins patches up. It never clears the screen: a whole frame goes line by line, so nothing flashes.
"""

from arcade.terminal.pens import PLAIN, change_pen, is_painted
from arcade.terminal.profile import Profile
from arcade.terminal.row_patch import Layout, Point, layout_for, patch
from arcade.ui.canvas import Frame, Strokes


class Renderer:
    """One terminal's screen."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._layout: Layout | None = None
        self._last = Frame(0, 0)
        self._cursor: Point | None = None
        self._pen = PLAIN
        self._out: list[str] = []

    def forget(self) -> None:
        """Makes the next frame a whole one."""
        self._layout = None

    def render(self, frame: Frame, window: tuple[int, int], theme: str, ascii_only: bool) -> bytes:
        """Returns the bytes that turn the last frame into this one."""
        layout = layout_for(self._profile, window, frame.width, theme, ascii_only or not self._profile.unicode)
        top, self._out = frame.corner_in(window)[1], []
        if layout is not self._layout or frame.height != self._last.height:
            self._draw_whole(layout, frame, top, is_painted(theme, self._profile))
        else:
            for line, (before, after) in enumerate(zip(self._last.rows, frame.rows, strict=True), start=top):
                if before != after:
                    self._patch(layout, line, before, after)
        self._layout, self._last = layout, frame
        return "".join(self._out).encode("utf-8" if layout.kind.is_ansi else "latin-1")

    def _draw_whole(self, layout: Layout, frame: Frame, top: int, covers_its_cells: bool) -> None:
        self._cursor, self._pen = None, PLAIN
        self._out.append(layout.kind.terminal.normal)
        for line in range(layout.window[1]):
            is_in_frame = 0 <= line - top < frame.height
            if not (is_in_frame and covers_its_cells and frame.width == layout.window[0]):
                move = layout.motion.between(self._cursor, (0, line))
                self._out.append(move + change_pen(self._pen, PLAIN) + layout.kind.terminal.clear_eol)
                self._cursor, self._pen = (0, line), PLAIN
            if is_in_frame:
                self._patch(layout, line, None, frame.rows[line - top])

    def _patch(self, layout: Layout, line: int, before: Strokes | None, after: Strokes) -> None:
        if change := patch(layout, line, before, after, self._pen):
            self._out.append(layout.motion.between(self._cursor, change.start) + change.text)
            self._cursor, self._pen = change.end, change.pen
