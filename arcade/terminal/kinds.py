"""Makes every `blessed.Terminal`, so that none asks a terminal anything or is swayed by this process's environment."""

import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import IO

import blessed
from blessed.terminal import TermcapResponse  # type: ignore[attr-defined]

FALLBACK_KIND = "vt100"
_LONGEST_NAME = 32  # each part of an unknown name costs a millisecond
# For a name that blessed lacks: what it suggests that the terminal is like.
_LIKENESSES = {
    r"256col|direct|truecolor": "xterm-256color",
    r"^eterm": "linux",  # eight colours, and no alternate screen
    r"colou?r|^(vte|konsole|gnome|xfce|iterm|nsterm|mintty|ghostty)": "xterm",
}


class _QuietTerminal(blessed.Terminal):
    """blessed would send two queries, and wait ten seconds for a terminal that does not answer.

    It has no public way to skip the first of them, so pyproject.toml bounds its version.
    """

    def __init__(self, kind: str | None, stream: IO[str] | None) -> None:
        with _neutral_environment():
            super().__init__(kind, stream, True, FALLBACK_KIND, _xtgettcap_data=TermcapResponse(supported=False))

    def detect_term_program(self, timeout: float = 0, force: bool = False) -> str:
        return ""


@contextmanager
def _neutral_environment() -> Iterator[None]:
    """Hides variables that may describe another terminal. Under NO_COLOR, blessed would not even move the cursor."""
    hidden = {name: os.environ.pop(name) for name in ("NO_COLOR", "COLORTERM", "TERM") if name in os.environ}
    try:
        yield
    finally:
        os.environ.update(hidden)


def own_terminal() -> blessed.Terminal:
    """Returns this process's terminal, with its keyboard and size. On Windows, blessed finds the kind itself."""
    kind = None if sys.platform == "win32" else terminal_like(os.environ.get("TERM", "")).kind
    return _QuietTerminal(kind, None)


def terminal_like(term: str) -> blessed.Terminal:
    """Returns the nearest kind that blessed knows: one that the name starts with or suggests, or else a vt100.

    It is joined to no terminal, and only gives sequences. blessed itself would take any unknown name for an xterm.
    """
    name = term[:_LONGEST_NAME].lower()
    while name:
        with suppress(LookupError, AttributeError):  # the second, for a name that is a module of blessed's tables
            if re.fullmatch(r"[a-z][a-z0-9.+-]*", name):
                return _shared(name)
        name = re.sub(r"[-.+]?[^-.+]*$", "", name, count=1)
    return _shared(next((kind for sign, kind in _LIKENESSES.items() if re.search(sign, term.lower())), FALLBACK_KIND))


@cache
def _shared(kind: str) -> blessed.Terminal:
    """Returns one for each kind, so that players of one kind share their patches. An unknown name is not kept."""
    terminal = _QuietTerminal(kind, io.StringIO())
    if terminal.kind != kind or not terminal.move:
        raise LookupError(f"blessed cannot move the cursor of a {kind}")
    return terminal
