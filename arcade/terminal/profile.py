"""What one terminal can do: blessed's sequences for its kind, and the few things that blessed does not say."""

import locale
import os
import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import blessed
from blessed.keyboard import get_keyboard_codes, get_keyboard_sequences

from arcade.terminal.kinds import terminal_like

FULL_COLOUR = 256  # all that the arcade ever uses, so that it looks the same everywhere
# Locales that are UTF-8 without saying so, and for which Python's table gives some older encoding.
_UTF8_IN_GLIBC = {
    "az_AZ", "en_IN", "eo", "hi_IN", "iu_CA", "lo_LA", "nr_ZA", "nso_ZA", "rw_RW", "ss_ZA", "ta_IN", "tn_ZA", "ts_ZA",
    "tt_RU", "ur_PK", "vi_VN",
}  # fmt: skip

_KEY_NAMES = {
    "KEY_UP": "up", "KEY_DOWN": "down", "KEY_LEFT": "left", "KEY_RIGHT": "right", "KEY_ENTER": "enter",
    "KEY_HOME": "home", "KEY_END": "end", "KEY_PGUP": "page-up", "KEY_PGDOWN": "page-down",
    "KEY_DELETE": "delete", "KEY_BACKSPACE": "backspace",
}  # fmt: skip


class Kind:
    """A `blessed.Terminal`, and what the decoder and the renderer need to know about it."""

    def __init__(self, terminal: blessed.Terminal) -> None:
        self.terminal = terminal
        self.is_ansi = terminal.move.startswith("\x1b[")
        self.wraps_at_once = _wraps_at_once(terminal)
        self.key_names = _key_names(terminal)


_kind_of = cache(Kind)  # players with the same kind share their patches


def _wraps_at_once(terminal: blessed.Terminal) -> bool:
    """Returns whether writing the bottom right cell scrolls. blessed has no public way to read a terminal's flags."""
    has_flag = terminal._jinxed_term.tigetflag
    return bool(has_flag("am") == 1 and has_flag("xenl") != 1)


def _key_names(terminal: blessed.Terminal) -> dict[str, str]:
    """Returns the key that each escape sequence stands for."""
    codes = get_keyboard_codes()
    sequences = get_keyboard_sequences(terminal).items()
    return {sequence: _KEY_NAMES[codes[code]] for sequence, code in sequences if codes.get(code) in _KEY_NAMES}


def is_utf8(environment: Mapping[str, str]) -> bool:
    """Returns whether a terminal takes UTF-8. Many have no locale at all, and nearly all of those do."""
    name = next(filter(None, map(environment.get, ("LC_ALL", "LC_CTYPE", "LANG"))), "utf8")
    if name in ("C", "POSIX"):
        return False
    if "." not in name and name.partition("@")[0] in _UTF8_IN_GLIBC:
        return True
    # A name such as en_US implies an old encoding. One that is too new for Python's table, such as sah_RU, is UTF-8.
    encoding = (name if "." in name else locale.normalize(name)).partition(".")[2]
    return not encoding or "utf8" in encoding.lower().replace("-", "")


class Profile(NamedTuple):
    """One terminal: its kind, and what its environment allows."""

    kind: Kind
    colours: int
    unicode: bool

    def enter(self) -> str:
        """Returns the sequence that takes a remote terminal over."""
        terminal = self.kind.terminal
        return terminal.enter_fullscreen + terminal.hide_cursor + self.enter_modes()

    def leave(self, height: int) -> str:
        """Returns the sequence that gives a remote terminal back."""
        terminal = self.kind.terminal
        return self.leave_modes(height) + terminal.normal_cursor + terminal.exit_fullscreen

    def enter_modes(self) -> str:
        """Returns the sequence that has pastes marked."""
        return self._switch(blessed.Terminal.DecPrivateMode.BRACKETED_PASTE, True)

    def leave_modes(self, height: int) -> str:
        """Returns the sequence that ends colours, the mouse and marked pastes. It comes before the main screen is back.

        The cursor goes under the last frame, since GNU screen and mosh claim an alternate screen and have none.
        A terminal that does have one then puts the cursor back where it was.
        """
        terminal = self.kind.terminal
        modes = self.mouse(False) + self._switch(blessed.Terminal.DecPrivateMode.BRACKETED_PASTE, False)
        return terminal.normal + modes + terminal.move_xy(0, max(0, height - 1)) + "\r\n"

    def mouse(self, is_on: bool) -> str:
        """Returns the sequence that has clicks and the wheel reported, or not. It is empty if there is no mouse."""
        modes = blessed.Terminal.DecPrivateMode
        return self._switch(modes.MOUSE_REPORT_CLICK, is_on) + self._switch(modes.MOUSE_EXTENDED_SGR, is_on)

    def _switch(self, mode: int, is_on: bool) -> str:
        """Returns the sequence for a mode, if the terminal is like an xterm. blessed would first ask the terminal."""
        if not (self.kind.is_ansi and self.kind.terminal.enter_fullscreen):
            return ""
        return f"\x1b[?{mode}h" if is_on else f"\x1b[?{mode}l"


def profile_of(term: str, environment: Mapping[str, str], utf8: bool) -> Profile:
    """Returns the profile of a remote terminal with that TERM and environment."""
    return _profile(terminal_like(term), term, environment, utf8)


def own_profile(terminal: blessed.Terminal, utf8: bool) -> Profile:
    """Returns the profile of this process's own terminal."""
    return _profile(terminal, os.environ.get("TERM", ""), os.environ, utf8)


def _profile(terminal: blessed.Terminal, term: str, environment: Mapping[str, str], utf8: bool) -> Profile:
    """Returns a profile with the colours of the kind, unless the environment takes them away or promises more."""
    kind = _kind_of(terminal)
    colours = min(terminal.number_of_colors, FULL_COLOUR)
    claims_true_colour = environment.get("COLORTERM", "").lower() in ("truecolor", "24bit")
    if environment.get("NO_COLOR") or re.search(r"-(m|mono)$", term) or not kind.is_ansi:
        colours = 0
    elif colours and (term.endswith(("-direct", "256color")) or (claims_true_colour and terminal.kind != "linux")):
        colours = FULL_COLOUR
    return Profile(kind, colours, utf8 and bool(terminal.number_of_colors))
