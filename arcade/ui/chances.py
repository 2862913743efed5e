"""The chances on screen: the live bar, and the graph of how they have swung."""

from collections.abc import Sequence
from functools import lru_cache

from arcade.analysis.coach import TOLERANCE
from arcade.rules.protocol import State
from arcade.ui.canvas import Canvas
from arcade.ui.moment import Moment

_ROUNDS_TO_NOTHING = 0.005
_ROOM_FOR_FIGURE = len(" 100% ")


def percent(chance: float) -> str:
    """Returns a chance in whole percent, but never 0% or 100% for something that is not certain."""
    if TOLERANCE < chance < _ROUNDS_TO_NOTHING:
        return "<1%"
    return ">99%" if TOLERANCE < 1 - chance <= _ROUNDS_TO_NOTHING else f"{abs(chance):.0%}"


def chance_bar(canvas: Canvas, roles: Sequence[str], chances: Sequence[float]) -> None:
    """Draws each side's chance from its own end. What is left in the middle is the chance of a draw."""
    first = round(canvas.width * chances[0])
    second = round(canvas.width * (chances[0] + chances[1])) - first
    drawn = canvas.width - first - second
    shade = "█" if canvas.has_pixels else "▒"
    canvas.spans(0, 0, ("█" * first, roles[0]), ("░" * drawn, "dim"), (shade * second, roles[1]))


def draw_odds(canvas: Canvas, moment: Moment[State], draw_name: str = "") -> None:
    """Draws each seat's chance of winning, with the bar between them, or in two rows under them.

    Given a name for a draw, a third row says how likely that is, under its part of the bar.
    """
    chances = moment.chances
    if chances is None:
        if moment.solving is not None:
            canvas.put(0, 0, f"Working out the odds ... {moment.solving:.0%}", "dim")
        return
    first, second = seats = list(chances)
    canvas.put(0, 0, f"{first.capitalize()} {percent(chances[first])}", first)
    canvas.right(0, f"{second.capitalize()} {percent(chances[second])}", second)
    left, right = (len(seat) + _ROOM_FOR_FIGURE for seat in seats)
    bar = canvas.split_rows(1)[1] if canvas.height > 1 else canvas.part(left, 0, canvas.width - left - right, 1)
    chance_bar(bar, seats, list(chances.values()))
    if draw_name and (drawn := 1 - sum(chances.values())) >= _ROUNDS_TO_NOTHING:
        words = f"{draw_name.capitalize()} {percent(drawn)}"
        x = round(canvas.width * (chances[first] + drawn / 2) - len(words) / 2)
        canvas.put(max(0, min(x, canvas.width - len(words))), 2, words, "dim")


def graph_column(width: int, count: int, index: int) -> int:
    """Returns where a graph of that width shows one of its values."""
    return (2 * index + 1) * width // (2 * count)


def _glyph_tables(half: int) -> list[dict[int, str]]:
    """Returns a table for each row of a graph, from a column's height in pixels to its character in that row."""

    def table(sign: int, level: int, part: str) -> dict[int, str]:
        return {top: f" {part}█"[max(0, min(2, sign * (top - 2 * half) - 2 * level))] for top in range(4 * half + 1)}

    return [table(1, level, "▄") for level in reversed(range(half))] + [table(-1, level, "▀") for level in range(half)]


@lru_cache(maxsize=64)
def _graph_rows(values: tuple[float, ...], width: int, half: int) -> list[str]:
    tops = [chr(max(0, min(4 * half, round(value * 4 * half)))) for value in values]
    columns = "".join([tops[((column + 1) * len(values) - 1) // width] for column in range(width)])
    return [columns.translate(table) for table in _glyph_tables(half)]


def swing_graph(canvas: Canvas, roles: Sequence[str], values: Sequence[float]) -> None:
    """Draws the first seat's chance over a game: up from the middle when it leads, and down when it trails."""
    half = canvas.height // 2
    canvas.split_rows(2 * half)[0].fill("panel")
    for y, row in enumerate(_graph_rows(tuple(values), canvas.width, half)):
        canvas.put(0, y, row, roles[y >= half])
