"""A theme's looks as a terminal's pens, and the fewest bytes that write a cell with the pen in hand."""

from functools import cache, lru_cache
from typing import NamedTuple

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


def is_painted(theme: str, profile: Profile) -> bool:
    """Whether the arcade paints its own background, as pixels need."""
    return profile.colours >= FULL_COLOUR and BASE in load_theme(theme)


@cache
def pens_for(theme: str, profile: Profile) -> dict[str, Pen]:
    """The pen for each of a theme's roles."""
    has_bold, has_reverse = (bool(profile.kind.is_ansi and profile.kind.strings[cap]) for cap in ("bold", "rev"))
    looks = load_theme(theme)

    def pen(look: Look) -> Pen:
        if is_painted(theme, profile):
            return Pen(look.ink or looks[BASE].ink, look.paper, look.bold)
        return Pen(look.basic if profile.colours else None, None, look.bold and has_bold, look.reverse and has_reverse)

    return {role: pen(look) for role, look in {"text": Look(), **looks}.items()}


@lru_cache(maxsize=8192)
def change_pen(old: Pen, new: Pen) -> str:
    """The sequence that goes from one pen to another."""
    if new == old:
        return ""
    if new == PLAIN:
        return "\x1b[m"
    codes = []
    if old.bold and not new.bold and new.paper:
        codes, old = ["22"], old._replace(bold=False)  # which every terminal with so many colours knows
    if any(had != unset and has == unset for had, has, unset in zip(old, new, PLAIN, strict=True)):
        codes, old = ["0"], PLAIN
    if new.ink is not None and new.ink != old.ink:
        codes.append(f"3{new.ink}" if new.ink < len(BASIC_COLOURS) else f"38;5;{new.ink}")
    if new.paper != old.paper:
        codes.append(f"48;5;{new.paper}")
    codes += ["1"] * (new.bold and not old.bold) + ["7"] * (new.reverse and not old.reverse)
    return f"\x1b[{';'.join(codes)}m"


@lru_cache(maxsize=16384)
def written(cell: Cell, pen: Pen) -> tuple[str, Pen]:
    """The shortest text that writes a cell, and the pen that is in hand afterwards."""
    character, wanted = cell
    are_pixels = character == UPPER_HALF and wanted.paper is not None
    if (character == " " and not wanted.reverse) or (are_pixels and wanted.ink == wanted.paper):
        ways = [(" ", pen._replace(paper=wanted.paper, reverse=False))]  # a space shows no ink
    elif are_pixels:
        ways = [cell, (LOWER_HALF, Pen(wanted.paper, wanted.ink))]
    else:
        ways = [cell]
    return min(((change_pen(pen, new) + text, new) for text, new in ways), key=lambda way: len(way[0]))
