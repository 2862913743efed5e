"""A row of numbered stops joined by a trail, as the Tour shows each game's stages."""

from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from arcade.narration.stages import star_marks
from arcade.ui.canvas import Canvas
from arcade.ui.pixels import Easel, Picture, colours
from arcade.ui.sprites import sprite
from arcade.ui.widgets import tile

_TRODDEN, _UNTRODDEN, _EDGE = colours("#ffd75f #8a8a8a #1c1c1c")
# A badge's rim and middle, by the role of its number.
_BADGE_INKS = {
    "selected": colours("#ffffff #5fd7ff"),
    "face": colours("#ffaf00 #eeeeee"),
    "card": colours("#6c6c6c #3a3a3a"),
}
_SMALL_BADGE, _BADGE, _LARGE_BADGE = (5, 3), (7, 3), (11, 5)  # in cells
_ROOM_TO_WIND, _ROOM_FOR_LARGE = 8, (16, 13)
_STAR_SIZE = 5  # in pixels


class Stop(NamedTuple):
    """One place on a trail."""

    is_open: bool
    is_chosen: bool
    stars: tuple[bool, ...]


def draw_trail(canvas: Canvas, stops: list[Stop]) -> list[Canvas]:
    """Draws the stops from left to right under a row that is kept for a title, and returns the place of each."""
    step = (canvas.width - 4) // len(stops)
    winds = canvas.has_pixels and canvas.height >= _ROOM_TO_WIND and step >= _BADGE[0] + 2
    is_large = winds and step >= _ROOM_FOR_LARGE[0] and canvas.height >= _ROOM_FOR_LARGE[1]
    if is_large:
        (width, height), rows_of_stars = _LARGE_BADGE, 3
    else:
        (width, height), rows_of_stars = _BADGE if winds else _SMALL_BADGE, 1
    sway = height - 1 if winds else 0
    left = (canvas.width - step * len(stops) + step - width) // 2
    top = (canvas.height + 1 - height - sway - rows_of_stars) // 2
    corners = tuple((left + index * step, top + sway * (index % 2)) for index in range(len(stops)))
    if canvas.has_pixels:
        middles = tuple((x + width // 2, 2 * y + height) for x, y in corners)
        canvas.paint(_trail(canvas.width, 2 * canvas.height, middles, tuple(stop.is_open for stop in stops)))
    else:
        for (x, _), following in zip(corners, stops[1:], strict=False):
            mark, role = ("─", "key") if following.is_open else ("·", "dim")
            canvas.put(x + width, top + height // 2, mark * (step - width), role)
    places = [canvas.part(x, y, width, height + rows_of_stars) for x, y in corners]
    for number, (place, stop) in enumerate(zip(places, stops, strict=True), start=1):
        badge, stars = place.split_rows(height)
        _draw_badge(badge, number, stop)
        if stop.is_open:
            _draw_stars(stars, stop.stars)
    return places


@lru_cache(maxsize=16)
def _trail(width: int, height: int, middles: tuple[tuple[int, int], ...], are_open: tuple[bool, ...]) -> Picture:
    """Returns a solid line as far as the stops are open, and a dotted one beyond."""
    easel = Easel(width - 2, height - 2)  # the outline adds a pixel all round
    for ((left, start), (right, end)), is_open in zip(pairwise(middles), are_open[1:], strict=True):
        for x in range(left, right):
            y = start + (end - start) * (x - left) // (right - left)
            if is_open:
                easel.box(x - 1, y - 2, 1, 2, _TRODDEN)
            elif x % 2:
                easel.dot(x - 1, y - 1, _UNTRODDEN)
    return easel.picture().outlined(_EDGE)


@lru_cache(maxsize=16)
def _badge(width: int, height: int, role: str) -> Picture:
    """Returns a block with a rim and cut corners."""
    easel, cut = Easel(width, height), width // 5
    for margin, ink in enumerate(_BADGE_INKS[role]):
        for step in range(cut + 1 - margin):
            across, down = margin + step, cut - step
            easel.box(across, down, width - 2 * across, height - 2 * down, ink)
    return easel.picture()


def _draw_badge(canvas: Canvas, number: int, stop: Stop) -> None:
    label = f"►{number}" if stop.is_chosen else str(number)
    if canvas.has_pixels:
        role = "selected" if stop.is_chosen else "face" if stop.is_open else "card"
        canvas.paint(_badge(canvas.width, 2 * canvas.height, role))
        tile(canvas.inset(1, 1), label, role)
    elif stop.is_chosen:
        tile(canvas.inset(0, 1), label, "selected")
    else:
        canvas.centre(canvas.height // 2, *((f"[{number:>2}]", "key") if stop.is_open else (label, "dim")))


@cache
def _star(is_earned: bool) -> Picture:
    return sprite("arcade", "star", _STAR_SIZE, _STAR_SIZE, frame=not is_earned).outlined(_EDGE)


def _draw_stars(canvas: Canvas, earned: tuple[bool, ...]) -> None:
    if canvas.height > 1:
        width = (_STAR_SIZE + 2) * len(earned)
        row = canvas.part((canvas.width - width) // 2, 0, width, canvas.height)
        for place, has in zip(row.side_by_side(len(earned), gap=0), earned, strict=True):
            place.paint(_star(has))
    else:
        canvas.centre(0, star_marks(earned), "notice")
