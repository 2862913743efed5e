"""The voyage's pictures: the stars, the planets, the ground of each, and the family at home."""

from bisect import bisect
from functools import lru_cache
from math import sin, sqrt

from arcade.rules.planets.voyage import EARTH
from arcade.ui.canvas import Canvas
from arcade.ui.pixels import Colour, Easel, Picture, colours, scatter
from arcade.ui.sprites import palette, sprite
from arcade.ui.widgets import flow, wrapped

_VOID, _HAZE, _NEBULA = colours("#080808 #121212 #00005f")
_STARS = colours("#3a3a3a #3a3a3a #5f5f87 #afafd7")
# Each ramp goes from shadow to full light. The first is Earth's sea, and the others are the planets' by number.
_RAMPS = [
    colours(codes)
    for codes in (
        "#00005f #005faf #0087ff #5fafff",
        "#5f0000 #af5f00 #d78700 #ffd787",
        "#5f0000 #af0000 #ff5f5f #ffafaf",
        "#5f005f #8700af #af5fd7 #ffafff",
        "#875f00 #d7af00 #ffd700 #ffffaf",
        "#5f5f00 #878700 #afaf5f #d7d7af",
        "#005f5f #008787 #00d7d7 #afffff",
        "#5f0000 #875f5f #d78787 #ffd7d7",
        "#000087 #5f5fd7 #87afff #d7d7ff",
        "#005f00 #00875f #00d787 #afffd7",
    )
]
_LAND, _ASH = colours("#005f00 #008700 #5faf00 #afd75f"), colours("#262626 #3a3a3a #585858 #808080")
_RINGED = (5, 9)
_PIXELS_PER_STAR = 90


@lru_cache(maxsize=16)
def space(width: int, height: int) -> Picture:
    """Returns a picture of stars and a few faint clouds."""
    easel, reach = Easel(width, height, _VOID), max(3, height // 6)
    clouds = list(scatter(3, width, height, seed=11))
    for x, y in clouds:
        easel.oval(x, y, 3 * reach, reach, _HAZE)
    specks = reach * reach * 2 // 3 if reach > 6 else 0  # in a small cloud they would pass for stars
    for x, y in clouds:
        for dx, dy in scatter(specks, 2 * reach, reach, seed=x):
            easel.dot(x + (dx - reach) * (1 + dy % 2), y + dy - reach // 2, _NEBULA)
    for x, y in scatter(width * height // _PIXELS_PER_STAR, width, height):
        easel.dot(x, y, _STARS[(x + y) % len(_STARS)])
    return easel.picture()


def _shade(body: int, across: float, down: float, is_ash: bool) -> Colour:
    """Returns the colour at a point of a planet's face, lit from the top left. Both distances run from -1 to 1."""
    facing = sqrt(max(0.0, 1 - across**2 - down**2))
    light = 1.3 + 1.3 * facing - 1.1 * across - 0.7 * down
    ramp = _ASH if is_ash else _RAMPS[body]
    if body == EARTH:
        ramp = _LAND if sin(4 * across + 1) + sin(4 * down + 3 * across) > 0.5 else ramp
    elif body % 2:
        light -= 0.8 * (sin(8 * down + 1.5 * across + body) > 0.3)  # bands
    else:
        light -= 0.9 * (sin(6 * across + body) * sin(6 * down + body) > 0.45)  # craters
    return ramp[max(0, min(len(ramp) - 1, int(light)))]


@lru_cache(maxsize=128)
def globe(body: int, radius: int, is_ash: bool = False) -> Picture:
    """Returns a planet from space. One that cannot hold life is ash grey."""
    has_ring = body in _RINGED and radius > 2
    half = radius * 3 // 2 + 1 if has_ring else radius
    easel = Easel(2 * half + 1, 2 * radius + 1)
    for y in range(-radius, radius + 1):
        for x in range(-radius, radius + 1):
            if x * x + y * y <= radius * radius + radius:
                easel.dot(half + x, radius + y, _shade(body, x / (radius + 0.5), y / (radius + 0.5), is_ash))
    for x in range(-half, half + 1) if has_ring else ():
        easel.box(half + x, radius - round(x / 4), 1, 1 + radius // 8, _ASH[-1] if is_ash else palette()["s"])
    return easel.picture()


@lru_cache(maxsize=16)
def portrait(body: int, width: int, height: int, is_ash: bool) -> Picture:
    """Returns a picture of one planet, as large as fits among the stars."""
    easel = Easel(width, height)
    easel.paste(space(width, height), 0, 0)
    planet = globe(body, max(1, min(width // 3, height // 2) - 1), is_ash)
    easel.stand(planet, width // 2, (height + planet.height) // 2)
    return easel.picture()


@lru_cache(maxsize=32)
def surface(body: int, width: int, height: int, margin: int) -> Picture:
    """Returns a planet's ground under its night sky, with the lander in one margin and the keeper in the other."""
    shadow, dusk, soil, _ = _RAMPS[body]
    easel, ground = Easel(width, height), height - 2
    easel.paste(space(width, height), 0, 0)
    for x in range(width):
        hill = height / 5 + height / 12 * (sin(x / 7 + body) + sin(x / 3.1) / 2)
        easel.column(x, ground - round(hill), height, shadow)
    easel.box(0, ground, width, 1, soil)
    easel.box(0, ground + 1, width, 1, dusk)
    for name, x in (("lander", margin // 2), ("keeper", width - margin // 2)) if margin else ():
        easel.stand(sprite("planets", name, margin - 1, height // 2), x, ground)
    return easel.picture()


@lru_cache(maxsize=16)
def poster(width: int, height: int, with_cast: bool) -> Picture:
    """Returns the ship, on its way from Earth to the planets."""
    easel, radius = Easel(width, height), max(2, min(height * 2 // 5, width // 8))
    easel.paste(space(width, height), 0, 0)
    if with_cast:
        for body, x, y, size in ((EARTH, 0.06, 0.8, radius), (5, 0.78, 0.5, radius), (3, 0.55, 0.2, radius // 2)):
            easel.stand(globe(body, size), round(width * x), round(height * y) + size + 1)
        ship = sprite("planets", "ship", width // 4, max(6, height // 3))
        easel.stand(ship, width // 3, (height + ship.height) // 2)
    return easel.picture()


# Each one's age at the launch, and the ages at which the portrait changes. The last is a picture in a frame.
_FAMILY = {"son": (5, (16, 45, 70, 100)), "dad": (62, (75, 100))}


def draw_home(canvas: Canvas, passed: int, news: str, is_fresh: bool) -> None:
    """Draws the two portraits after that many years, and beside them the news."""
    canvas.fill("panel")
    x = 1
    for name, (age, changes) in _FAMILY.items() if canvas.has_pixels else ():
        portrait = sprite("planets", name, canvas.width // 6, 2 * canvas.height, bisect(changes, age + passed))
        canvas.paint(portrait, x, 2 * canvas.height - portrait.height)
        x += portrait.width + 1
    words, role = canvas.part(x, 0, canvas.width - x - 1, canvas.height), "notice" if is_fresh else "text"
    ages = [f"your {name} is {age + passed}" for name, (age, changes) in _FAMILY.items() if age + passed < changes[-1]]
    heading = f"From home: {', '.join(ages)}" if ages else "From home"
    if len(heading) <= words.width and len(wrapped(news, words.width)) < words.height:
        words = flow(words, [(heading, "dim")])
    flow(words, [(news, role)])
