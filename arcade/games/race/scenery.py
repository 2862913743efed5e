"""The mountain in pixels: the sky, the far peaks, a slope with a lane for each animal, and a stage's hill."""

from functools import lru_cache
from typing import NamedTuple

from arcade.rules.race import HARE, TORTOISE
from arcade.ui.pixels import Easel, Picture, colours, scatter
from arcade.ui.sprites import sprite

_SKY = colours("#005fd7 #0087ff #5fafff #87d7ff #afd7ff")
_SUN, _HALO = colours("#ffffd7 #ffff87")
_LIT_ROCK, _SHADED_ROCK, _LIT_SNOW, _SHADED_SNOW = colours("#8787af #5f5f87 #ffffff #d7d7ff")
_VERGE, _MEADOW, _LOWER_MEADOW, _VALLEY = colours("#afd75f #87af5f #5f875f #008700")
_PATH, _PATH_EDGE = colours("#d7af87 #af875f")
_FLOWERS = colours("#ffffff #ffff5f #ffafd7")
_TERRACES = colours("#afafaf #87af87 #87af5f")  # pale, so that the tortoise shows against them
_PEAKS = ((0.33, 0.95), (0.13, 0.7), (0.55, 0.8), (0.8, 0.6), (0.0, 0.5))  # how far across, and how high
_ANY_WIDTH = 1000
# The pixels of sky that each needs. In less, they would be a muddle behind the animals.
_ROOM_FOR_WEATHER, _ROOM_FOR_PEAKS = 14, 8
_ROOM_FOR_FLOWERS = 36  # the height of a hill on which they would not be taken for marks


class Slope(NamedTuple):
    """The shape of the hill, in pixels."""

    width: int
    height: int
    animal: int  # how tall the hare is
    gap: int  # between the two lanes
    climb: int

    def ground(self, lane: str, x: int) -> int:
        """Returns where an animal's feet are."""
        foot = self.height - max(2, self.height // 10)
        return foot - self.gap * (lane == HARE) - self.climb * max(0, min(x, self.width)) // self.width

    def sprite(self, name: str, frame: int = 0) -> Picture:
        """Returns one of the race's sprites, at the size that goes with the animals."""
        share = {"hare": 1, "flag": 1.1, "cloud": 0.4, "tree": 0.7}.get(name.partition("-")[0], 0.75)
        return sprite("race", name, _ANY_WIDTH, round(self.animal * share), frame)


def slope_for(width: int, height: int) -> Slope:
    """Returns the steepest slope that leaves room for both animals."""
    animal = sprite("race", "hare-sit", width // 7, height * 3 // 8).height
    gap = animal * 7 // 8
    flat = Slope(width, height, animal, gap, 0)
    return flat._replace(climb=max(0, min(height // 3, flat.ground(HARE, 0) - animal)))


def _paint_weather(easel: Easel, slope: Slope, horizon: int) -> None:
    sun = horizon // 7
    easel.oval(easel.width // 14, sun + 2, sun + 1, sun + 1, _HALO)
    easel.oval(easel.width // 14, sun + 2, sun, sun, _SUN)
    for x, y in scatter(easel.width // 30, easel.width, horizon // 3, seed=5):
        easel.paste(slope.sprite("cloud"), x, y)


def _paint_distance(easel: Easel, slope: Slope, horizon: int) -> None:
    easel.bands(_SKY, horizon)
    if horizon >= _ROOM_FOR_WEATHER:
        _paint_weather(easel, slope, horizon)
    if horizon >= _ROOM_FOR_PEAKS:
        _paint_peaks(easel, horizon)


def _paint_peaks(easel: Easel, horizon: int) -> None:
    for across, high in sorted(_PEAKS, key=lambda peak: -peak[1]):
        middle, summit = round(easel.width * across), round(horizon * (1 - high))
        reach = (horizon - summit) * 3 // 2
        for x in range(middle - reach, middle + reach):
            top = summit + abs(x - middle) * 2 // 3 + (x % 7 == 3)
            is_lit = x <= middle
            easel.column(x, top, easel.height, _LIT_ROCK if is_lit else _SHADED_ROCK)
            easel.column(x, top, horizon * 4 // 9 + x * 5 % 3, _LIT_SNOW if is_lit else _SHADED_SNOW)


def paint_hill(slope: Slope, lanes: tuple[str, ...] = (HARE, TORTOISE)) -> Easel:
    """Returns the whole backdrop, with those lanes."""
    easel, path = Easel(slope.width, slope.height), max(2, slope.animal // 4)
    _paint_distance(easel, slope, slope.ground(lanes[0], 0))
    for x in range(slope.width):
        for lane in lanes:
            y = slope.ground(lane, x)
            easel.column(x, y - 2, slope.height, _MEADOW if lane == lanes[0] else _LOWER_MEADOW)
            easel.dot(x, y - 2, _VERGE)
            easel.column(x, y - 1, y + path, _PATH_EDGE)
            easel.column(x, y - 1, y + path - 1, _PATH)
        easel.column(x, slope.ground(lanes[-1], x) + 3 * path + x // 9 % 2, slope.height, _VALLEY)
    for x, depth in scatter(slope.width // 7 * (len(lanes) - 1), slope.width, max(1, slope.gap - path - 3)):
        easel.dot(x, slope.ground(lanes[0], x) + path + depth, _FLOWERS[x % len(_FLOWERS)])
    tree = slope.sprite("tree")
    for x, depth in sorted(scatter(slope.width // 6, slope.width, slope.climb + 1, seed=3), key=lambda spot: spot[1]):
        easel.stand(tree, x, slope.ground(lanes[-1], x) + path + tree.height + 1 + depth)
    return easel


def paint_terraces(width: int, height: int, summit: int, trail_width: int) -> Easel:
    """Returns the backdrop of a stage: a hill that is as wide as the trail at its summit, and spreads below it."""
    easel, slope = Easel(width, height), slope_for(width, height // 2)
    _paint_distance(easel, slope, max(summit + 2, height // 2))
    margin, meadows = (width - trail_width) // 2, summit + (height - summit) // len(_TERRACES)
    for x in range(width):
        beyond = max(0, margin - x, x - margin - trail_width)
        top = summit + beyond * 2 // 3
        for band, ground in enumerate(_TERRACES):
            easel.column(x, max(top, summit + (height - summit) * band // len(_TERRACES)), height, ground)
        easel.dot(x, top, _LIT_SNOW if top < meadows else _VERGE)
    for x, y in scatter(width // 5 if height >= _ROOM_FOR_FLOWERS else 0, trail_width, height - meadows):
        easel.dot(margin + x, meadows + y, _FLOWERS[x % len(_FLOWERS)])
    tree = slope.sprite("tree")
    for x, y in sorted(scatter(width // 2, width, height, seed=3), key=lambda spot: spot[1]):
        beyond = max(margin - x, x - margin - trail_width)
        if beyond > tree.width // 2 and y > summit + beyond * 2 // 3 + 2:
            easel.stand(tree, x, y)
    return easel


def paint_edge(easel: Easel, foot: tuple[int, int], width: int) -> None:
    """Paints the bank of earth under a square of the trail."""
    easel.box(foot[0] - width // 2, foot[1] + 2, width, 1, _PATH_EDGE)


def paint_turn(easel: Easel, foot: tuple[int, int], width: int, height: int) -> None:
    """Paints the steps from the end of one ledge up to the next."""
    x, y = foot
    for step in range(height):
        easel.box(x - width // 2, y - step, width, 1, _PATH_EDGE if step % 2 else _PATH)


def paint_summit(easel: Easel, left: int, ground: int, width: int) -> None:
    """Paints the flag and the pail, on the last square of a trail, as far as there is sky for them."""
    flag, pail = (sprite("race", name, width * 2 // 3, ground) for name in ("flag", "pail"))
    if flag.height <= ground:
        easel.paste(flag, left, ground - flag.height)
    if pail.height <= ground:
        easel.paste(pail, left + width - pail.width + 1, ground - pail.height)


def paint_prize(easel: Easel, slope: Slope, x: int, lane: str = HARE) -> None:
    """Paints the flag at the finish, with the pail beyond it."""
    flag, pail, y = slope.sprite("flag"), slope.sprite("pail"), slope.ground(lane, x)
    if flag.height <= slope.height - 2:
        easel.paste(flag, x, max(0, y - flag.height))
    easel.paste(pail, slope.width - pail.width - 1, y - pail.height + 1)


@lru_cache(maxsize=16)
def poster(width: int, height: int, with_cast: bool) -> Picture:
    """Returns the two animals on one lane, with the prize ahead."""
    animal = sprite("race", "hare-sit", width // 4, height * 3 // 4).height
    slope = Slope(width, height, animal, gap=0, climb=max(0, min(height // 3, height - animal - 3)))
    easel = paint_hill(slope, lanes=(TORTOISE,))
    if with_cast:
        paint_prize(easel, slope, width - slope.sprite("pail").width - slope.sprite("flag").width, TORTOISE)
        for name, x in (("tortoise-1", width // 5), ("hare-sit" if height < 12 else "hare-hop", width * 4 // 7)):
            figure = slope.sprite(name)
            easel.stand(figure, x, max(figure.height, slope.ground(TORTOISE, x) + (height < 12)))
    return easel.picture()
