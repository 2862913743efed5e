"""The live chance bar that the race and the chase share."""

from typing import Any

from arcade.analysis.coach import WinCoach
from arcade.ui.board import Moment
from arcade.ui.canvas import Canvas
from arcade.ui.widgets import chance_bar


def percent(chance: float) -> str:
    """Never 0% or 100% for something that is not certain."""
    if 1e-9 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-9 else f"{abs(chance):.0%}"


def draw_odds(canvas: Canvas, x: int, y: int, width: int, moment: Moment[Any]) -> None:
    """Two rows: the figures, and the bar under them."""
    coach = moment.coach
    if not isinstance(coach, WinCoach):
        if moment.solving is not None:
            canvas.put(x, y, f"Working out the odds ... {moment.solving:.0%}", "dim")
        return
    chances = coach.chances(moment.settled_view())
    first, second = (
        f"{side.capitalize()} {percent(chance)}" for side, chance in zip(coach.sides, chances, strict=True)
    )
    canvas.put(x, y, first, coach.sides[0])
    canvas.put(x + width - len(second), y, second, coach.sides[1])
    if width > 50:
        canvas.put(x + width // 2 - 8, y, "chance of winning", "dim")
    chance_bar(canvas, x, y + 1, width, coach.sides, chances)
