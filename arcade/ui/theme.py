"""Themes: what each role looks like. They are read from assets/themes."""

import re
from functools import cache
from typing import NamedTuple

from arcade.errors import BadInputError
from arcade.resources import asset_text
from arcade.ui.pixels import Colour, colour

BASIC_COLOURS = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
BASE = "base"  # the role whose paper is behind everything else


class Look(NamedTuple):
    """How one role is drawn."""

    basic: int | None = None  # for a terminal with 8 or 16 colours
    ink: Colour | None = None
    paper: Colour | None = None  # None leaves whatever surface is behind the text
    bold: bool = False
    reverse: bool = False  # only where there is no paper to paint


def _look(words: list[str]) -> Look:
    look = Look()
    for word in words:
        if word in BASIC_COLOURS:
            look = look._replace(basic=BASIC_COLOURS.index(word))
        elif re.fullmatch("#[0-9a-f]{6}", word):
            look = look._replace(ink=colour(word))
        elif re.fullmatch("on#[0-9a-f]{6}", word):
            look = look._replace(paper=colour(word.removeprefix("on")))
        elif word == "bold":
            look = look._replace(bold=True)
        elif word == "reverse":
            look = look._replace(reverse=True)
        else:
            raise ValueError(word)
    return look


@cache
def load_theme(name: str) -> dict[str, Look]:
    """Returns the look of each role. A role that the theme leaves out is plain text."""
    theme = {}
    for number, line in enumerate(asset_text(f"themes/{name}.txt").lower().splitlines(), start=1):
        if line.strip() and not line.startswith("#"):
            role, *words = line.split()
            try:
                theme[role] = _look(words)
            except ValueError as word:
                raise BadInputError(f"theme {name}, line {number}: '{word}' is not a colour or a style") from None
    return theme
