"""A theme's looks, in as few bytes as a terminal needs for them."""

from functools import cache
from typing import NamedTuple

from arcade.terminal.profile import TRUE_COLOUR, Profile
from arcade.ui.theme import Look, load_theme

_CUBE = (0, 95, 135, 175, 215, 255)
_PALETTE = {
    16 + 36 * r + 6 * g + b: (_CUBE[r], _CUBE[g], _CUBE[b]) for r in range(6) for g in range(6) for b in range(6)
}
_PALETTE |= {232 + step: (8 + 10 * step,) * 3 for step in range(24)}
_NUMBERS = {rgb: number for number, rgb in _PALETTE.items()}


class Pen(NamedTuple):
    """Each field is an SGR parameter, or empty."""

    colour: str = ""
    bold: str = ""
    reverse: str = ""


PLAIN = Pen()


def _colour(look: Look, colours: int) -> str:
    rgb = look.rgb
    if rgb and colours >= TRUE_COLOUR:
        return "38;2;{};{};{}".format(*rgb)
    if rgb and colours >= 256:
        nearest = _NUMBERS.get(rgb) or min(
            _PALETTE, key=lambda number: sum((a - b) ** 2 for a, b in zip(_PALETTE[number], rgb, strict=True))
        )
        return f"38;5;{nearest}"
    return f"3{look.basic}" if colours and look.basic is not None else ""


@cache
def pens_for(theme: str, profile: Profile) -> dict[str, Pen]:
    """The pen for each of a theme's roles."""
    bold, reverse = (profile.kind.is_ansi and profile.kind.strings[cap] for cap in ("bold", "rev"))
    return {
        role: Pen(
            _colour(look, profile.colours), "1" if look.bold and bold else "", "7" if look.reverse and reverse else ""
        )
        for role, look in load_theme(theme).items()
    }


@cache
def change_pen(old: Pen, new: Pen) -> str:
    """The sequence that goes from one pen to another."""
    if new == PLAIN:
        return "\x1b[m"
    if any(had and not has for had, has in zip(old, new, strict=True)):
        return f"\x1b[0;{';'.join(filter(None, new))}m"
    return f"\x1b[{';'.join(has for had, has in zip(old, new, strict=True) if has != had)}m"
