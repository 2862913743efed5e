"""Small pieces that many screens draw. Each takes the canvas that it is to fill."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from arcade.ui.canvas import SMALLEST, Canvas, Frame
from arcade.ui.events import Press, moved_shortcuts
from arcade.width import clipped, columns, padded, wrap

KeyHint = tuple[str, str]  # a key and what it does
Line = tuple[str, str]  # text, and its role

PAGE_WIDTH = 76  # of the instructions, and of any other text that is set in lines
_MOST_LINES = 5


def key_name(key: str) -> str:
    """Returns a key as the footer writes it."""
    return key.capitalize() if len(key) > 1 else key


def with_bindings(hints: Sequence[KeyHint], bindings: Mapping[str, str]) -> list[KeyHint]:
    """Puts the player's own keys in place of each {action}, and of each letter that a binding has taken."""
    names = {action: key_name(key) for action, key in bindings.items()}
    moved = moved_shortcuts(bindings)

    def named(word: str) -> str:
        return key_name(moved[word]) if word in moved else word.format_map(names)

    return [(" ".join(map(named, keys.split(" "))), label) for keys, label in hints]


def header(canvas: Canvas, title: str, status: str = "") -> Canvas:
    """Draws the top row, and returns the body: what lies between it and the row for notices."""
    canvas.put(0, 0, (" " if canvas.has_pixels else "─") * canvas.width, "panel" if canvas.has_pixels else "dim")
    if status:
        canvas.put(canvas.width - columns(status) - 3, 0, f" {status} ")
    canvas.put(1, 0, f" {clipped(title.upper(), max(3, canvas.width - columns(status) - 7))} ", "title")
    return canvas.inset(0, 1)


def notice(canvas: Canvas, text: str, role: str = "notice") -> None:
    """Puts a line in the row under a scene's body."""
    if text:
        canvas.centre(canvas.height - 1, text, role)


def footer(canvas: Canvas, hints: Sequence[KeyHint], always: Sequence[KeyHint], bindings: Mapping[str, str]) -> None:
    """Draws the hints that fit, in order of importance, and then those that are always shown."""
    canvas.draw_remembered(_draw_footer, tuple(hints), tuple(always), tuple(bindings.items()))


def _draw_footer(
    canvas: Canvas, hints: tuple[KeyHint, ...], always: tuple[KeyHint, ...], bindings: tuple[tuple[str, str], ...]
) -> None:
    shown = with_bindings((*hints, *always), dict(bindings))
    while len(shown) > len(always) and sum(columns(key) + columns(label) + 3 for key, label in shown) > canvas.width:
        del shown[-len(always) - 1]
    canvas.fill("panel")
    x = 1
    for key, label in shown:
        x = canvas.spans(x, 0, (key, "key"), (f" {label}", "dim")) + 2


def wrapped(text: str, width: int) -> list[str]:
    """Returns the text in lines of at most that width. Empty text is one empty line."""
    is_one_plain_line = text.isascii() and text.isprintable() and len(text) <= width and not text.endswith(" ")
    return [text] if is_one_plain_line else list(_wrapped(text, width))


@lru_cache(maxsize=1024)  # without it, wrapping is a third of the time from a key to its frame
def _wrapped(text: str, width: int) -> tuple[str, ...]:
    return tuple(wrap(text, width, break_on_hyphens=False)) or ("",)


def flow(canvas: Canvas, lines: Iterable[Line]) -> Canvas:
    """Sets lines from the top, wrapping each to the width, and returns what is left below them."""
    y = 0
    for text, role in lines:
        for part in wrapped(text, canvas.width):
            canvas.put(0, y, part, role)
            y += 1
    return canvas.split_rows(min(y, canvas.height))[1]


def facts(canvas: Canvas, rows: Sequence[tuple[str, str, str]]) -> Canvas:
    """Sets (label, value, role) rows with the values on the right, and returns what is left below them."""
    for y, (label, value, role) in enumerate(rows):
        canvas.put(0, y, label, "dim")
        canvas.right(y, value, role)
    return canvas.split_rows(len(rows))[1]


def card(canvas: Canvas, title: str, is_aimed: bool, role: str = "strong") -> Canvas:
    """Draws a choice's card, and returns the part under its title. The one that is aimed at is the brightest."""
    canvas.fill("card" if is_aimed else "panel")
    if is_aimed:
        canvas.put(0, 0, padded(f"►{title} ", canvas.width), "selected")
    else:
        canvas.put(0, 0, f" {title} ", role)
    return canvas.part(1, 1, canvas.width - 2, canvas.height - 1)


def tile(canvas: Canvas, text: str, role: str) -> None:
    """Draws a block, such as a die's face, with a few characters in its middle."""
    canvas.fill(role)
    canvas.centre((canvas.height - 1) // 2, text, role)


def gauge(canvas: Canvas, share: float, role: str) -> None:
    """Draws a bar that is that full. Anything above nothing shows as at least one cell."""
    full, empty = canvas.split_columns(max(round(canvas.width * share), share > 0))
    full.fill(role, "█")
    if canvas.has_pixels:
        empty.fill("card")
    else:
        empty.fill("dim", "░")


def buttons(canvas: Canvas, labels: Sequence[str], selected: int | None, clicks: Sequence[Sequence[str]]) -> None:
    """Centres labels in a row, with a pointer at the selected one. `clicks` has the keys that each presses."""
    x = (canvas.width + 2 - sum(columns(label) + 4 for label in labels)) // 2
    for index, label in enumerate(labels):
        button = canvas.part(x, 0, columns(label) + 2, canvas.height)
        if index == selected:
            tile(button, f"►{label} ", "selected")
        else:
            tile(button, f" {label} ", "card")
        button.clickable(*clicks[index])
        x += button.width + 2


def list_row(canvas: Canvas, y: int, text: str, is_selected: bool, clicks: Sequence[str], role: str = "text") -> None:
    """Draws one row of a list, with a bar across it if it is selected."""
    if is_selected:
        canvas.put(0, y, padded(f"►{text}", canvas.width), "selected")
    else:
        canvas.put(0, y, f" {text}", role)
    canvas.part(0, y, canvas.width, 1).clickable(*clicks)


def arrows(steps: int, back: str = "up", forward: str = "down") -> list[str]:
    """Returns the keys that move a cursor that many steps."""
    return [forward if steps > 0 else back] * abs(steps)


def window(selected: int, total: int, rows: int) -> range:
    """Returns the page of a list that holds the selected item."""
    first = selected // rows * rows
    return range(first, min(total, first + rows))


def draw_notice(canvas: Canvas, text: str) -> None:
    """Covers the last rows of a scene with some text, if there is any."""
    if not text:
        return
    lines = wrap(text, canvas.width - 2, break_on_hyphens=False, max_lines=_MOST_LINES)
    rows = canvas.split_rows(-len(lines))[1]
    rows.fill("base")
    for y, line in enumerate(lines):
        rows.centre(y, line, "notice")


def size_note(window: tuple[int, int]) -> Frame:
    """Returns a frame that fits a window that is too small, and says so."""
    width, height = window
    note = f"Need {SMALLEST[0]}x{SMALLEST[1]}, have {width}x{height}. Paused until the window grows."
    lines = wrap(note, max(1, width))[:height]
    frame = Frame(min(width, SMALLEST[0]), len(lines))
    for y, line in enumerate(lines):
        frame.canvas().centre(y, line)
    return frame


def edited(line: str, key: str) -> str:
    """Returns a line after one key. Backspace takes a character, Ctrl-W a word, and Ctrl-U all of it."""
    if key == "backspace":
        return line[:-1]
    if key == "ctrl-w":
        return line[: line.rstrip().rfind(" ") + 1]
    if key == "ctrl-u":
        return ""
    return line + key if len(key) == 1 else line


class TextField:
    """Holds the text, up to a limit."""

    def __init__(self, longest: int) -> None:
        self.text = ""
        self._longest = longest

    def on_key(self, press: Press) -> None:
        """Types or erases."""
        key = "backspace" if press.action == "erase" else press.text or press.key
        self.text = edited(self.text, key)[: self._longest]

    def insert(self, text: str) -> None:
        """Adds text at the end, without its control characters."""
        typed = "".join(" " if c.isspace() else c for c in text if c.isprintable() or c.isspace())
        self.text = (self.text + typed)[: self._longest]

    def draw(self, canvas: Canvas, y: int, label: str, width: int) -> None:
        """Draws the field in the middle of a row. Of a long text, the end shows."""
        x = (canvas.width - len(label) - width - 4) // 2
        shown = self.text[-width:]
        while columns(shown) > width:
            shown = shown[1:]
        canvas.spans(x, y, (f"{label} ", "strong"), (f" {padded(shown + '_', width + 2)}", "selected"))
