"""Keys, first as a terminal sends them and then as a scene sees them."""

from collections.abc import Mapping
from typing import NamedTuple

from arcade.store.settings import DEFAULT_KEYS

# No screen has one of these as a shortcut. Roshambo has r and p, so brackets make up the number: one for each action.
_SPARE_KEYS = (*(key for key in DEFAULT_KEYS.values() if key not in ("r", "p")), "[", "]")


class Key(NamedTuple):
    """A key, as the terminal names it."""

    name: str  # one character, or a word such as "up", "enter" or "ctrl-c"


class Paste(NamedTuple):
    """Text that was pasted, not typed."""

    text: str


class Click(NamedTuple):
    """A press of the mouse's first button, on a cell of the window."""

    x: int
    y: int


class Wheel(NamedTuple):
    """One notch of the mouse's wheel."""

    key: str  # the arrow that scrolls the same way


Input = Key | Paste | Click | Wheel


class Press(NamedTuple):
    """A key, with what it means to this player."""

    key: str = ""  # in lower case, so that Caps Lock changes nothing
    action: str = ""  # what the player's bindings make of it
    text: str = ""  # what it types into a text field

    def digit(self) -> int | None:
        """Returns the number on the key, if it is a digit."""
        return int(self.key) if self.key in _DIGITS else None

    def step(self, back: str, forward: str) -> int:
        """Returns -1 or 1 for one of two opposite actions, and 0 for any other."""
        return (self.action == forward) - (self.action == back)


_DIGITS = frozenset("0123456789")
_FIXED = {
    "enter": "choose", "escape": "back", "backspace": "erase", "delete": "erase", "home": "first", "end": "last",
    **{name: name for name in ("up", "down", "left", "right", "page-up", "page-down")},
}  # fmt: skip
_UNSHIFTED = {"=": "+"}
# The Latin key in the same place, on a Russian or Ukrainian keyboard.
_IN_THAT_PLACE = dict(zip("йцукенгшщзфыівапролдячсмитьбю", "qwertyuiopassdfghjklzxcvbnm,.", strict=True))


def press_of(key: Key, bindings: Mapping[str, str]) -> Press:
    """Returns what a key means with those bindings."""
    name = "space" if key.name == " " else key.name.lower()
    actions = {bound: action for action, bound in bindings.items()}
    if name not in actions:
        name = _IN_THAT_PLACE.get(name, name)
    action = _FIXED.get(name) or actions.get(name) or actions.get(_UNSHIFTED.get(name, ""), "")
    return Press(name, action, key.name if len(key.name) == 1 else "")


def moved_shortcuts(bindings: Mapping[str, str]) -> dict[str, str]:
    """Returns the key that stands in for each letter that a binding has taken.

    The binding wins, and a screen's own letter moves to a key that the player has given up: with `right = "d"`, the
    Daily is on l. A scene still tests `press.key == "d"` and lists "d" for the footer, and both are translated for it.
    """
    if bindings == DEFAULT_KEYS:
        return {}
    rebound = [bindings[action] for action, usual in DEFAULT_KEYS.items() if bindings[action] != usual]
    taken = [key for key in rebound if len(key) == 1 and key.isalpha() and key not in _SPARE_KEYS]
    free = [key for key in _SPARE_KEYS if key not in bindings.values()]
    return dict(zip(taken, free, strict=False))


def as_shortcut(press: Press, bindings: Mapping[str, str]) -> Press:
    """Returns the press as a scene should see it: a taken letter is only its action, and its stand-in is the letter."""
    for letter, stand_in in moved_shortcuts(bindings).items():
        if press.key == letter:
            return press._replace(key=press.action)
        if press.key == stand_in:
            return press._replace(key=letter)
    return press
