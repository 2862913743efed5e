"""A theme's looks as a terminal's pens, and the fewest bytes that write a cell with the pen in hand."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from arcade.terminal.kinds import terminal_like
from arcade.terminal.profile import FULL_COLOUR, Profile
from arcade.ui.theme import BASE, BASIC_COLOURS, Look, load_theme


class Pen(NamedTuple):
    """None is the terminal's own colour."""

    ink: int | None = None
    paper: int | None = None
    bold: bool = False
    reverse: bool = False


PLAIN = Pen()

# A character and its pen. Two pixels are always an upper half, whatever is sent: ink above, and paper below.
Cell = tuple[str, Pen]
BLANK: Cell = (" ", PLAIN)
UPPER_HALF, LOWER_HALF = "▀", "▄"

_XTERM = terminal_like("xterm-256color")
_INK, _PAPER = cache(_XTERM.color), cache(_XTERM.on_color)
_NOT_BOLD = "\x1b[22m"  # blessed can only end bold along with the colours, which would have to be sent again


def is_painted(theme: str, profile: Profile) -> bool:
    """Returns whether the arcade paints its own background, as pixels need."""
    return profile.colours >= FULL_COLOUR and BASE in load_theme(theme)


@cache
def pens_for(theme: str, profile: Profile) -> dict[str, Pen]:
    """Returns the pen for each of a theme's roles."""
    kind = profile.kind
    has_bold = kind.is_ansi and bool(kind.terminal.bold)
    has_reverse = kind.is_ansi and bool(kind.terminal.reverse)
    looks = load_theme(theme)

    def pen(look: Look) -> Pen:
        if is_painted(theme, profile):
            return Pen(look.ink or looks[BASE].ink, look.paper, look.bold)
        return Pen(look.basic if profile.colours else None, None, look.bold and has_bold, look.reverse and has_reverse)

    return {role: pen(look) for role, look in {"text": Look(), **looks}.items()}


@lru_cache(maxsize=8192)
def change_pen(old: Pen, new: Pen) -> str:
    """Returns the sequence that goes from one pen to another.

    It is an xterm's, which every terminal that is given such pens understands. blessed's sequences for the terminal's
    own kind would be invalid where COLORTERM promises more colours than the kind has, and for mlterm and xterm-16color.
    """
    if new == old:
        return ""
    if new == PLAIN:
        return _XTERM.normal
    steps: list[str] = []
    if old.bold and not new.bold and new.paper:
        steps, old = [_NOT_BOLD], old._replace(bold=False)
    if any(had != unset and has == unset for had, has, unset in zip(old, new, PLAIN, strict=True)):
        steps, old = [_XTERM.normal], PLAIN
    if new.ink is not None and new.ink != old.ink:
        steps.append(_colour(_INK, new.ink))
    if new.paper is not None and new.paper != old.paper:
        steps.append(_colour(_PAPER, new.paper))
    if new.bold and not old.bold:
        steps.append(_XTERM.bold)
    if new.reverse and not old.reverse:
        steps.append(_XTERM.reverse)
    return _joined(steps)


def _colour(sequence_for: Callable[..., str], colour: int) -> str:
    """Returns the sequence for a colour. blessed takes 0.3 ms for each new one, and a first frame has ninety.

    Past the basic colours the sequences differ only in their number, so the one for the last colour serves for all.
    """
    if colour < len(BASIC_COLOURS):
        return sequence_for(colour)
    last = FULL_COLOUR - 1
    return sequence_for(last).replace(str(last), str(colour))


def _joined(steps: list[str]) -> str:
    """Makes one sequence of several, which blessed does not do. It saves two bytes on most pairs of pixels."""
    codes = [step.removeprefix("\x1b[").removesuffix("m") or "0" for step in steps]
    return f"\x1b[{';'.join(codes)}m"


@lru_cache(maxsize=16384)
def written(cell: Cell, pen: Pen) -> tuple[str, Pen]:
    """Returns the shortest text that writes a cell, and the pen that is in hand afterwards."""
    character, wanted = cell
    are_pixels = character == UPPER_HALF and wanted.paper is not None
    if (character == " " and not wanted.reverse) or (are_pixels and wanted.ink == wanted.paper):
        ways = [(" ", pen._replace(paper=wanted.paper, reverse=False))]  # a space shows no ink
    elif are_pixels:
        ways = [cell, (LOWER_HALF, Pen(wanted.paper, wanted.ink))]
    else:
        ways = [cell]
    return min(((change_pen(pen, new) + text, new) for text, new in ways), key=lambda way: len(way[0]))
