"""Small pieces that many screens draw."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from arcade.ui.canvas import HEIGHT, Canvas, Stroke
from arcade.width import columns

NOTICE_ROW, FOOTER_ROW = HEIGHT - 2, HEIGHT - 1

KeyHint = tuple[str, str]  # a key and what it does


def key_name(key: str) -> str:
    """A key as the footer writes it."""
    return key.capitalize() if len(key) > 1 else key


def with_bindings(hints: Sequence[KeyHint], bindings: Mapping[str, str]) -> list[KeyHint]:
    """Puts the player's own keys in place of each {action}."""
    names = {action: key_name(key) for action, key in bindings.items()}
    return [(key.format_map(names), label) for key, label in hints]


def header(canvas: Canvas, title: str, status: str = "") -> None:
    """Draws the top row."""
    canvas.put(0, 0, "─" * canvas.width, "dim")
    canvas.put(1, 0, f" {title.upper()} ", "title")
    if status:
        canvas.put(canvas.width - columns(status) - 3, 0, f" {status} ")


def footer(canvas: Canvas, hints: Sequence[KeyHint], always: Sequence[KeyHint], bindings: Mapping[str, str]) -> None:
    """The hints that fit, in order of importance, and then those that are always shown."""
    for x, text, role in _footer_strokes(tuple(hints), tuple(always), tuple(bindings.items()), canvas.width):
        canvas.put(x, FOOTER_ROW, text, role)


@lru_cache(maxsize=64)
def _footer_strokes(
    hints: tuple[KeyHint, ...], always: tuple[KeyHint, ...], bindings: tuple[tuple[str, str], ...], width: int
) -> list[Stroke]:
    shown = with_bindings((*hints, *always), dict(bindings))
    while len(shown) > len(always) and sum(columns(key) + len(label) + 3 for key, label in shown) > width:
        del shown[-len(always) - 1]
    strokes, x = [], 1
    for key, label in shown:
        strokes += [(x, key, "key"), (x + columns(key) + 1, label, "dim")]
        x += columns(key) + len(label) + 3
    return strokes


def gauge(canvas: Canvas, x: int, y: int, width: int, share: float, role: str) -> None:
    """Anything above nothing shows as at least one cell."""
    filled = max(round(width * share), share > 0)
    canvas.spans(x, y, ("█" * filled, role), ("░" * (width - filled), "dim"))


def buttons(
    canvas: Canvas, x: int, y: int, labels: Sequence[str], selected: int | None, clicks: Sequence[Sequence[str]] = ()
) -> None:
    """Draws labels in a row, with a pointer at the selected one. `clicks` has the keys that a click on each presses."""
    for index, label in enumerate(labels):
        end = canvas.spans(x, y, (f"►{label} ", "selected") if index == selected else (f" {label} ", "text"))
        if clicks:
            canvas.clickable(x, y, end - x, 1, *clicks[index])
        x = end + 2


def arrows(steps: int, back: str = "up", forward: str = "down") -> list[str]:
    """The keys that move a cursor that many steps."""
    return [forward if steps > 0 else back] * abs(steps)


def chance_bar(canvas: Canvas, x: int, y: int, width: int, sides: Sequence[str], chances: Sequence[float]) -> None:
    """Each side's chance from its own end. What is left in the middle is the chance of a draw."""
    first = round(width * chances[0])
    second = min(width - first, round(width * chances[1]))
    canvas.spans(x, y, ("█" * first, sides[0]), ("·" * (width - first - second), "dim"), ("▒" * second, sides[1]))


def swing_graph(canvas: Canvas, y: int, sides: Sequence[str], values: Sequence[float]) -> None:
    """Six rows. The first side's chance over the game: up from the middle when it leads, down when it trails."""
    x, width, half = 11, 66, 3
    leads = [round((values[column * len(values) // width] - 0.5) * 4 * half) for column in range(width - 1)]
    leads.append(round((values[-1] - 0.5) * 4 * half))
    for level in range(half):
        for sign, side, part, row in ((1, sides[0], "▄", half - 1 - level), (-1, sides[1], "▀", half + level)):
            cells = f" {part}█"
            canvas.put(x, y + row, "".join(cells[max(0, min(2, sign * lead - 2 * level))] for lead in leads), side)
    for row, label, role in ((0, sides[0], sides[0]), (half - 1, "even", "dim"), (2 * half - 1, sides[1], sides[1])):
        canvas.put(x - 2 - len(label), y + row, label, role)
    for row in range(2 * half):
        canvas.put(x - 1, y + row, "│", "dim")


def window(selected: int, total: int, rows: int) -> range:
    """The page of a list that holds the selected item."""
    first = selected // rows * rows
    return range(first, min(total, first + rows))
