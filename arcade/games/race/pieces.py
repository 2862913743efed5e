"""The two animals on a stage's trail: where each is at any instant of a tick, and what it is doing."""

from math import pi, sin
from typing import NamedTuple

from arcade.engine.game import Beat
from arcade.games.race.stage_words import bite_square
from arcade.games.race.trail import Trail
from arcade.games.race.words import last_gaits
from arcade.rules.race import HARE, START, TORTOISE, Race, RaceState
from arcade.ui.canvas import Canvas
from arcade.ui.pixels import Picture
from arcade.ui.sprites import art, palette, sprite

_WIDTH_FOR_POSES = 10  # on a narrower square, an animal is a playing piece with one pose
_ROOM_BEHIND = 4  # columns before the first square, in which the tortoise can wait
_AT_REST = {TORTOISE: "1", HARE: "sit"}
_ON_THE_MOVE = {TORTOISE: "1", HARE: "hop"}
_MIRROR = str.maketrans("/\\()<>`'", "\\/)(><'`")


class Leg(NamedTuple):
    """One part of a move: hops along the trail, or a straight line through mud or up a rope."""

    start: int
    end: int
    pose: str
    hops: bool = False


def standing(animal: str, square: int) -> Leg:
    """Returns a leg that goes nowhere."""
    return Leg(square, square, _AT_REST[animal])


def legs_of(race: Race, tick: Beat[RaceState]) -> dict[str, list[Leg]]:
    """Returns each animal's legs in a tick. Both have as many, so that a bite comes after both have landed."""
    legs = {}
    starts, gaits = (tick.before.tortoise, tick.before.hare), last_gaits(race, tick.after)
    for animal, start, gait in zip((TORTOISE, HARE), starts, gaits, strict=True):
        step, landing = race.step(start, gait), race.landing(start, gait)
        pose = "sleep" if animal == HARE and not gait.squares else _ON_THE_MOVE[animal]
        onwards = Leg(step, landing, "slip" if landing < step else _AT_REST[animal])
        legs[animal] = [Leg(start, step, pose, hops=True), onwards]
    if all(onwards.start == onwards.end for _, onwards in legs.values()):
        legs = {animal: both[:1] for animal, both in legs.items()}
    if bitten := bite_square(race, tick):
        legs[TORTOISE].append(Leg(bitten, bitten, "bite"))
        legs[HARE].append(Leg(bitten, tick.after.hare, "bitten"))
    return legs


def _between(start: tuple[int, int], end: tuple[int, int], share: float) -> tuple[int, int]:
    return round(start[0] + (end[0] - start[0]) * share), round(start[1] + (end[1] - start[1]) * share)


def _whereabouts(trail: Trail, leg: Leg, share: float) -> tuple[int, int, bool]:
    """Returns the pixel under an animal's feet, that far through a leg, and whether it faces left."""
    if not leg.hops or leg.start == leg.end:
        return *_between(trail.feet(leg.start), trail.feet(leg.end), share), trail.runs_left(leg.end)
    way = 1 if leg.end > leg.start else -1
    hops, of_hop = divmod(abs(leg.end - leg.start) * share, 1)
    square = leg.start + way * int(hops)
    x, y = _between(trail.feet(square), trail.feet(square + way), of_hop)
    lift = round(sin(pi * of_hop) * trail.ledge_height / 2)
    return x, y - lift, trail.runs_left(square) == (way > 0)


def _picture(trail: Trail, animal: str, pose: str, frame: int) -> Picture:
    room = trail.square_width, 2 * (trail.ledge_height - 1)
    if trail.square_width >= _WIDTH_FOR_POSES:
        return sprite("race", f"{animal}-{pose}", *room, frame)
    piece = sprite("race", f"{animal}-piece", *room)
    if pose == "bitten":
        return piece.tinted(palette()["r"])
    return Picture(piece.rows[::-1]) if pose == "slip" else piece


def draw_piece(
    canvas: Canvas, trail: Trail, animal: str, leg: Leg, share: float = 1, shares_square: bool = False
) -> None:
    """Draws an animal that far through a leg.

    On a square that they share, the tortoise is at the hare's tail. If there is no room for that, both are letters.
    """
    x, y, faces_left = _whereabouts(trail, leg, share)
    if y > 2 * canvas.height or y <= 0:
        return
    is_wide = trail.square_width >= _WIDTH_FOR_POSES
    left = trail.place(leg.end)[0]
    is_crowded = shares_square and not is_wide and not (leg.end == START and left >= _ROOM_BEHIND)
    if canvas.has_pixels and not is_crowded:
        picture = _picture(trail, animal, leg.pose, x % 2 if share < 1 else 0)
        if shares_square and animal == TORTOISE:
            behind = trail.square_width // 2 if is_wide else picture.width
            x = x + behind if faces_left else max(x - behind, picture.width // 2)
        if shares_square and leg.end != START:  # so that it covers nothing on the square behind
            canvas, x = canvas.part(left, 0, trail.square_width, canvas.height), x - left
        canvas.paint(picture.mirrored if faces_left else picture, x - picture.width // 2, y - picture.height)
    elif is_wide and not shares_square:
        _draw_art(canvas, f"{animal}-{leg.pose}", x, y // 2, faces_left)
    else:
        letter = animal[0].upper()
        row = y // 2 - 1 - (shares_square and animal == HARE)
        canvas.put(x - 1, max(0, row), "    ", "base")
        canvas.put(x - 1, max(0, row), f"<({letter})" if faces_left else f"({letter})>", animal)


def _draw_art(canvas: Canvas, name: str, x: int, below: int, faces_left: bool) -> None:
    drawing = art("race", name)
    if faces_left:
        strokes = tuple(
            (drawing.width - left - len(text), y, text[::-1].translate(_MIRROR), role)
            for left, y, text, role in drawing.strokes
        )
        drawing = drawing._replace(strokes=strokes)
    left, top = x + 1 - (drawing.width + 1) // 2, below - drawing.height
    blank = tuple((dx, dy, " " * len(text), "base") for dx, dy, text, _ in drawing.strokes)
    drawing._replace(strokes=blank + drawing.strokes).draw(canvas, left, top)
