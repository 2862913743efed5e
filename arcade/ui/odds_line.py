"""The live chance bar, for any game of two seats."""

from arcade.analysis.coach import TOLERANCE
from arcade.rules.protocol import State
from arcade.ui.canvas import Canvas
from arcade.ui.moment import Moment
from arcade.ui.widgets import chance_bar

_CAPTION, _ROOM_FOR_CAPTION = "chance of winning", 50
_ROUNDS_TO_NOTHING = 0.005


def percent(chance: float) -> str:
    """A chance in whole percent, but never 0% or 100% for something that is not certain."""
    if TOLERANCE < chance < _ROUNDS_TO_NOTHING:
        return "<1%"
    return ">99%" if TOLERANCE < 1 - chance <= _ROUNDS_TO_NOTHING else f"{abs(chance):.0%}"


def draw_odds(canvas: Canvas, x: int, y: int, width: int, moment: Moment[State]) -> None:
    """Draws two rows: each seat's chance, and the bar under them."""
    if moment.coach is None:
        if moment.solving is not None:
            canvas.put(x, y, f"Working out the odds ... {moment.solving:.0%}", "dim")
        return
    chances = moment.coach.chances(moment.settled_view())
    seats = list(chances)
    first, second = (f"{seat.capitalize()} {percent(chance)}" for seat, chance in chances.items())
    canvas.put(x, y, first, seats[0])
    canvas.put(x + width - len(second), y, second, seats[1])
    if width > _ROOM_FOR_CAPTION:
        canvas.put(x + (width - len(_CAPTION) + 1) // 2, y, _CAPTION, "dim")
    chance_bar(canvas, x, y + 1, width, seats, list(chances.values()))
