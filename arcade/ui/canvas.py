"""What a scene draws into: a rectangle of the screen, which can be split into smaller ones."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache
from operator import add
from typing import Concatenate, ParamSpec

from arcade.ui.pixels import Picture, Strip
from arcade.width import columns

SMALLEST, LARGEST = (80, 24), (240, 68)  # in a larger window than that, the arcade is centred

P = ParamSpec("P")
Stroke = tuple[int, str | Strip, str]  # x, text or pixels, and for text a role that the theme gives a look
Strokes = tuple[Stroke, ...]

# A rectangle that can be clicked. A click does only what keys can, so it is given as those keys.
Target = tuple[int, int, int, int, Sequence[str]]


class Frame:
    """One whole screen. Each row is a tuple of strokes, later ones on top, so two rows compare in one step."""

    def __init__(self, width: int, height: int, has_pixels: bool = False) -> None:
        self.width, self.height = width, height
        self.has_pixels = has_pixels
        self.rows: list[Strokes] = [()] * height
        self.targets: list[Target] = []
        self.lost: list[str] = []  # text that had no row to go in, which the tests look for

    def canvas(self) -> "Canvas":
        """Returns all of it, to draw into."""
        return Canvas(self, 0, 0, self.width, self.height)

    def corner_in(self, window: tuple[int, int]) -> tuple[int, int]:
        """Returns where its top left cell is, in a window of that size."""
        return (window[0] - self.width) // 2, (window[1] - self.height) // 2

    def keys_at(self, x: int, y: int) -> Sequence[str]:
        """Returns what a click on that cell presses. Later targets are on top."""
        for left, top, width, height, keys in reversed(self.targets):
            if 0 <= x - left < width and 0 <= y - top < height:
                return keys
        return ()


class Canvas:
    """A rectangle of a frame. Every position is counted from its own top left corner."""

    __slots__ = ("_frame", "_left", "_top", "has_pixels", "height", "width")

    def __init__(self, frame: Frame, left: int, top: int, width: int, height: int) -> None:
        self._frame, self._left, self._top = frame, left, top
        self.width, self.height = width, height
        self.has_pixels = frame.has_pixels  # otherwise scenes use character art

    # Layout.

    def part(self, x: int, y: int, width: int, height: int) -> "Canvas":
        """Returns a rectangle inside this one."""
        return Canvas(self._frame, self._left + x, self._top + y, width, height)

    def split_rows(self, rows: int) -> tuple["Canvas", "Canvas"]:
        """Returns the parts above and below a cut, that many rows from the top, or if negative from the bottom."""
        cut = rows if rows >= 0 else self.height + rows
        return self.part(0, 0, self.width, cut), self.part(0, cut, self.width, self.height - cut)

    def split_columns(self, count: int) -> tuple["Canvas", "Canvas"]:
        """Returns the parts left and right of a cut, counted in the same way."""
        cut = count if count >= 0 else self.width + count
        return self.part(0, 0, cut, self.height), self.part(cut, 0, self.width - cut, self.height)

    def side_by_side(self, count: int, gap: int = 1) -> list["Canvas"]:
        """Returns that many equal parts."""
        step = (self.width + gap) // count
        return [self.part(index * step, 0, step - gap, self.height) for index in range(count)]

    def inset(self, across: int, down: int = 0) -> "Canvas":
        """Returns what is left inside a margin."""
        return self.part(across, down, self.width - 2 * across, self.height - 2 * down)

    def middle(self, width: int, height: int) -> "Canvas":
        """Returns a centred part, of at most that size."""
        width, height = min(width, self.width), min(height, self.height)
        return self.part((self.width - width) // 2, (self.height - height) // 2, width, height)

    # Drawing.

    def put(self, x: int, y: int, text: str, role: str = "text") -> None:
        """Puts text, on the surface that is under its first letter."""
        if 0 <= y < self.height:
            self._frame.rows[self._top + y] += ((self._left + x, text, role),)
        else:
            self._frame.lost.append(text)

    def spans(self, x: int, y: int, *spans: tuple[str, str]) -> int:
        """Puts (text, role) pairs one after another, and returns the column after them."""
        for text, role in spans:
            self.put(x, y, text, role)
            x += columns(text)
        return x

    def centre(self, y: int, text: str, role: str = "text") -> None:
        """Puts text in the middle of a row."""
        self.put(max(0, (self.width - columns(text)) // 2), y, text, role)

    def right(self, y: int, text: str, role: str = "text") -> None:
        """Puts text at the end of a row."""
        self.put(self.width - columns(text), y, text, role)

    def paragraph(self, x: int, y: int, lines: Iterable[str], role: str = "text") -> None:
        """Puts lines one under another."""
        for row, line in enumerate(lines, start=y):
            self.put(x, row, line, role)

    def fill(self, role: str, character: str = " ") -> None:
        """Covers the whole rectangle, usually with a surface such as 'panel'."""
        stroke = self._left, character * self.width, role
        self._add_to_rows([(stroke,)] * self.height)

    def paint(self, picture: Picture, x: int = 0, y: int = 0) -> None:
        """Puts pixels, clipped to the rectangle. `y` counts pixels, of which a row has two."""
        top, strips = y // 2, picture.strips[y % 2]
        if top < 0 or top + len(strips) > self.height:
            strips, top = strips[max(0, -top) : max(0, self.height - top)], max(0, top)
        if x < 0 or x + picture.width > self.width:
            shown, x = slice(max(0, -x), max(0, self.width - x)), max(0, x)
            strips = [Strip(upper[shown], lower[shown]) for upper, lower in strips]
        rows, x = self._frame.rows, self._left + x
        for y, strip in enumerate(strips, start=self._top + top):
            rows[y] += ((x, strip, ""),)

    def clickable(self, *keys: str) -> None:
        """Makes a click anywhere in the rectangle press those keys."""
        self._frame.targets.append((self._left, self._top, self.width, self.height, keys))

    def draw_remembered(
        self, draw: Callable[Concatenate["Canvas", P], None], *arguments: P.args, **_: P.kwargs
    ) -> None:
        """Does the same as `draw(self, *arguments)`, but that is called only once for all sessions and frames.

        So it must depend on nothing else, and its arguments must be hashable.
        """
        drawn = _drawn(draw, self._left, self._top, self.width, self.height, self.has_pixels, *arguments)
        self._add_to_rows(drawn.rows[self._top :])
        self._frame.targets += drawn.targets
        self._frame.lost += drawn.lost

    def _add_to_rows(self, additions: list[Strokes]) -> None:
        """Adds the first strokes to the top row, the second to the next, and so on."""
        rows, place = self._frame.rows, slice(self._top, self._top + len(additions))
        rows[place] = map(add, rows[place], additions)


@lru_cache(maxsize=512)
def _drawn(
    draw: Callable[..., None], left: int, top: int, width: int, height: int, has_pixels: bool, *arguments: Hashable
) -> Frame:
    frame = Frame(left + width, top + height, has_pixels)
    draw(Canvas(frame, left, top, width, height), *arguments)
    return frame
