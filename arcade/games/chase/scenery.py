"""The chase's tiles in pixels, at any size."""

from functools import lru_cache

from arcade.rules.chase import FLOOR, TILES, Board, Tile
from arcade.ui.pixels import Colour, Easel, Picture, colours
from arcade.ui.sprites import sprite

_FLOOR = colours("#303030 #3a3a3a")
GROUND = _FLOOR[0]
_WALL_TOP, _BRICK, _MORTAR, _WALL_FOOT = colours("#d7d7ff #8787af #5f5f87 #1c1c1c")
_MUD, _RIPPLE, _FOOTPRINT = colours("#5f5f00 #1c1c1c #767676")
_ARCH = colours("#af5f00 #ffaf00 #ffffaf")
_SWIRL = colours("#5f00af #d787ff #1c1c1c")
HEAT = colours("#af0000 #875f00 #585858 #005f87 #0087d7")  # from a sure loss to a sure win
THREAT, _THREAT_MARK, AIMED, OFFERED, RUNNERS_REACH = colours("#5f0000 #d70000 #00afd7 #005f87 #00005f")
_WALL_WALK = ("###G", *"." * 20)
_POSTER_ROWS = ("..#.G..#.G", "....~.....", "#.....#...", "..1...#.~.", "...#....1.")


def _paint_wall(easel: Easel, size: int) -> None:
    easel.box(0, 0, size, size, _BRICK)
    course = max(2, size // 3)
    for row, y in enumerate(range(0, size, course) if size > 2 else ()):
        easel.box(0, y, size, 1, _MORTAR)
        easel.box((size // 4 + row * size // 2) % size, y, 1, course, _MORTAR)
    easel.box(0, 0, size, 1, _WALL_TOP)
    if size > 4:
        easel.box(0, size - 1, size, 1, _WALL_FOOT)


def _paint_goal(easel: Easel, size: int) -> None:
    for depth, ink in enumerate(_ARCH):
        margin = depth * size // 6 + (size == 4 and depth == 1)
        rounding = 1 if size > 4 else 0
        easel.box(margin + rounding, margin, size - 2 * (margin + rounding), size, ink)
        easel.box(margin, margin + 1, size - 2 * margin, size, ink)


def _paint_portal(easel: Easel, size: int) -> None:
    for depth, ink in enumerate(_SWIRL):
        margin = depth * max(1, size // 6)
        easel.box(margin + 1, margin, size - 2 * margin - 2, size - 2 * margin, ink)
        easel.box(margin, margin + 1, size - 2 * margin, size - 2 * margin - 2, ink)


def _paint_mud(easel: Easel, size: int) -> None:
    rounding = 1 if size > 4 else 0
    easel.box(rounding, 0, size - 2 * rounding, size, _MUD)
    easel.box(0, rounding, size, size - 2 * rounding, _MUD)
    for row, y in enumerate(range(rounding, size - 1, max(2, size // 3))):
        easel.box(1 + row % 2 * size // 3, y, size // 3 + 1, 1, _RIPPLE)


_PAINTERS = {"wall": _paint_wall, "goal": _paint_goal, "portal": _paint_portal, "mud": _paint_mud}


@lru_cache(maxsize=256)
def tile_picture(tile: Tile, size: int, ground: Colour) -> Picture:
    """Returns the picture of one square, on that colour of floor."""
    easel = Easel(size, size, ground)
    if tile != FLOOR:
        _PAINTERS[tile.name](easel, size)
    return easel.picture()


@lru_cache(maxsize=64)
def corners(size: int, ink: Colour) -> Picture:
    """Returns four marks that frame a square, so that colour alone never has to tell what it is."""
    easel, arm = Easel(size, size), max(1, size // 5)
    for x in (0, size - arm):
        for y in (0, size - arm):
            easel.box(x, 0 if y == 0 else size - 1, arm, 1, ink)
            easel.box(0 if x == 0 else size - 1, y, 1, arm, ink)
    return easel.picture()


@lru_cache(maxsize=16)
def cross(size: int) -> Picture:
    """Returns the mark of a square that the Chaser threatens."""
    easel, middle, arm = Easel(size, size), (size - 1) // 2, max(1, size // 4)
    for step in range(-arm, arm + 1):
        easel.dot(middle + step, middle + step, _THREAT_MARK)
        easel.dot(middle - step, middle + step, _THREAT_MARK)
    return easel.picture()


@lru_cache(maxsize=32)
def footprints(size: int) -> Picture:
    """Returns the mark of a square that a piece has just passed over."""
    easel, foot = Easel(size, size), max(1, size // 6)
    easel.box(size // 2 - foot, size // 2 - foot, foot, foot, _FOOTPRINT)
    easel.box(size // 2, size // 2, foot, foot, _FOOTPRINT)
    return easel.picture()


def _paint_tiles(easel: Easel, rows: tuple[str, ...], size: int) -> None:
    for y in range(-(-easel.height // size)):
        marks = rows[y % len(rows)]
        for x in range(-(-easel.width // size)):
            easel.paste(tile_picture(TILES[marks[x % len(marks)]], size, _FLOOR[(x + y) % 2]), x * size, y * size)


@lru_cache(maxsize=32)
def board_picture(board: Board, size: int) -> Picture:
    """Returns the empty board, with squares of that many pixels."""
    easel = Easel(len(board.rows[0]) * size, len(board.rows) * size)
    _paint_tiles(easel, board.rows, size)
    return easel.picture()


@lru_cache(maxsize=16)
def poster(width: int, height: int, with_cast: bool) -> Picture:
    """Returns the Chaser after the Runner, across a yard."""
    easel, size = Easel(width, height), sprite("chase", "runner", width // 5, max(8, height // 2)).height
    _paint_tiles(easel, *((_POSTER_ROWS, size) if with_cast else (_WALL_WALK, 4)))
    if with_cast:
        y = size if height >= 2 * size else 0
        for name, column in (("chaser", 1), ("runner", 3)):
            easel.paste(sprite("chase", name, size, size, frame=1), column * size, y)
    return easel.picture()
