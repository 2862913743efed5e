"""The family who are left behind, growing older, with the latest news of them."""

from bisect import bisect

from arcade.games.planets.words import news_from_home
from arcade.rules.planets.bodies import years
from arcade.rules.planets.voyage import VoyageState
from arcade.ui.canvas import Canvas
from arcade.ui.sprites import sprite
from arcade.ui.widgets import flow

# Each one's age at the launch, and the ages at which the portrait changes. The last is a picture in a frame.
_FAMILY = {"son": (5, (16, 45, 70, 100)), "dad": (62, (75, 100))}


def draw_home(canvas: Canvas, view: VoyageState, is_fresh: bool) -> None:
    """Draws the two portraits, and beside them the news."""
    canvas.fill("panel")
    passed, x = int(years(view.earth_hours)), 1
    for name, (age, changes) in _FAMILY.items() if canvas.has_pixels else ():
        portrait = sprite("planets", name, canvas.width // 6, 2 * canvas.height, bisect(changes, age + passed))
        canvas.paint(portrait, x, 2 * canvas.height - portrait.height)
        x += portrait.width + 1
    words, role = canvas.part(x, 0, canvas.width - x - 1, canvas.height), "notice" if is_fresh else "text"
    if canvas.height > 3 or words.width > 40:
        ages = [
            f"your {name} is {age + passed}" for name, (age, changes) in _FAMILY.items() if age + passed < changes[-1]
        ]
        words = flow(words, [(f"From home: {', '.join(ages)}"[: words.width].rstrip(": "), "dim")])
    flow(words, [(news_from_home(view), role)])
