"""The ship under way, and its landing."""

from arcade.engine.match import Beat
from arcade.games.planets.screens.star_line import draw_fuel, draw_line
from arcade.games.planets.words import body_name
from arcade.rules.planets.voyage import Voyage, VoyageState
from arcade.text import counted
from arcade.ui.art import art
from arcade.ui.canvas import WIDTH, Canvas

_STARS = ((5, 8), (47, 9), (26, 10), (69, 11), (13, 15), (58, 16), (36, 17))
_PLANET_X = 56


def draw_flight(canvas: Canvas, rules: Voyage, beat: Beat[VoyageState], progress: float) -> None:
    """Draws a flight, that far through its motion."""
    before, _, after = beat
    flown, arrives = before.fuel - after.fuel, not after.short
    draw_line(canvas, rules, before, after.body, flown * progress)
    draw_fuel(canvas, round(before.fuel - flown * progress), rules.fuel)
    for x, y in _STARS:
        canvas.put(round(x - progress * 24 * (1 + y % 3)) % WIDTH, y, "-" if progress < 1 else "·", "dim")
    if arrives:
        nearness = min(1.0, max(0.0, progress * 2 - 0.8))
        art("planets", f"body-{after.body}").draw(canvas, round(WIDTH - (WIDTH - _PLANET_X) * nearness), 11)
    if progress < 1:
        art("planets", f"ship-{1 + round(progress * 16) % 2}").draw(canvas, round(2 + 44 * progress), 12)
        caption = f"To {body_name(after.body)}: day {round(flown * progress):,} of {flown:,}"
    elif arrives:
        art("planets", "lander").draw(canvas, _PLANET_X + 7, 8)
        caption = f"Touchdown on {body_name(after.body)}, after {counted(flown, 'day')}."
    else:
        art("planets", "adrift").draw(canvas, 40, 11)
        caption = "The engine coughs, and stops."
    canvas.centre(19, caption, "text" if progress < 1 else "strong")
