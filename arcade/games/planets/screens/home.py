"""The family who are left behind, growing older, with the latest news of them."""

from bisect import bisect

from arcade.ui.canvas import Canvas
from arcade.ui.sprites import sprite
from arcade.ui.widgets import flow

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
    if canvas.height > 3 or words.width > 40:
        ages = [
            f"your {name} is {age + passed}" for name, (age, changes) in _FAMILY.items() if age + passed < changes[-1]
        ]
        words = flow(words, [(f"From home: {', '.join(ages)}"[: words.width].rstrip(": "), "dim")])
    flow(words, [(news, role)])
