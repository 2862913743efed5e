"""A player's settings, and the TOML text that holds them."""

import math
import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from arcade.errors import BadInputError
from arcade.resources import asset_names
from arcade.text import one_of, printable, quoted, suggestion, with_toml_spelling

SLOWEST, FASTEST, MAX_SPEED = 0.25, 64.0, math.inf
SPEEDS = (SLOWEST, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0, FASTEST, MAX_SPEED)

# The arrows, Enter, Esc and the digits always work, and cannot be bound.
DEFAULT_KEYS: Mapping[str, str] = {
    "up": "k", "down": "j", "left": "h", "right": "l", "act": "space", "hint": "i", "heat_map": "m",
    "help": "?", "quit": "q", "pause": "p", "step": ".", "faster": "+", "slower": "-", "again": "r",
}  # fmt: skip


class Settings(NamedTuple):
    """The defaults."""

    theme: str = "default"
    pixels: bool = True
    ascii: bool = False
    speed: float = 1.0
    reduced_motion: bool = False
    words: bool = False
    mouse: bool = True
    bell: bool = False
    keys: Mapping[str, str] = DEFAULT_KEYS


Changes = Mapping[str, Any]


def speed_name(speed: float) -> str:
    """'2x', or 'max'."""
    return "max" if speed == MAX_SPEED else f"{speed:g}x"


def next_speed(speed: float, step: int) -> float:
    """One notch faster or slower."""
    if step > 0:
        return min((notch for notch in SPEEDS if notch > speed), default=speed)
    return max((notch for notch in SPEEDS if notch < speed), default=speed)


def parse_speed(value: object) -> float:
    """A speed as it was typed. Raises BadInputError for anything else."""
    text = str(value).strip().lower()
    if text == "max":
        return MAX_SPEED
    if re.fullmatch(r"(\d+\.?\d*|\.\d+)x?", text) and SLOWEST <= float(text.rstrip("x")) <= FASTEST:
        return float(text.rstrip("x"))
    raise BadInputError(f"speed must be a number from {SLOWEST:g} to {FASTEST:g}, or max, not {quoted(value)}")


def parse_theme(value: object) -> str:
    """A theme's name, however it was spelled. Raises BadInputError for anything else."""

    def squashed(name: str) -> str:
        return re.sub(r"[\s_-]|safe", "", name.lower()).replace("color", "colour")

    names = asset_names("themes")
    for name in names:
        if squashed(name) == squashed(str(value)):
            return name
    raise BadInputError(f"theme must be {one_of(names)}, not {quoted(value)}")


def parse_key(value: object) -> str:
    """A key that can be bound. Raises BadInputError for anything else."""
    key = "space" if value == " " else str(value).lower()
    if key in ("space", "tab") or (len(key) == 1 and key.isprintable() and not key.isdigit()):
        return key
    raise BadInputError(f'a key is one character other than a digit, or "space" or "tab", not {quoted(value)}')


def _parse_keys(table: object) -> Mapping[str, str]:
    if not isinstance(table, dict):
        raise BadInputError("keys must be a table: a [keys] line, with a line for each action under it")
    keys = dict(DEFAULT_KEYS)
    for name, key in table.items():
        action = _known(name, DEFAULT_KEYS, "action under [keys]")
        try:
            keys[action] = parse_key(key)
        except BadInputError as error:
            raise BadInputError(f"keys.{action}: {error}") from None
    actions: dict[str, str] = {}
    for action, key in keys.items():
        if actions.setdefault(key, action) != action:
            raise BadInputError(f"keys.{actions[key]} and keys.{action} are both {quoted(key)}")
    return keys


def _switch(name: str) -> Callable[[object], bool]:
    def parse(value: object) -> bool:
        if str(value).lower() not in ("true", "false"):
            raise BadInputError(f"{name} must be true or false, not {quoted(value)}")
        return str(value).lower() == "true"

    return parse


_PARSERS: dict[str, Callable[[object], Any]] = {
    "theme": parse_theme,
    "speed": parse_speed,
    "keys": _parse_keys,
    **{name: _switch(name) for name in ("pixels", "ascii", "reduced_motion", "words", "mouse", "bell")},
}


def _canonical(name: str) -> str:
    return name.lower().replace("-", "_")


def _known(name: str, known: Mapping[str, object], what: str) -> str:
    if _canonical(name) not in known:
        raise BadInputError(f"{quoted(name.lower())} is not a known {what}{suggestion(name, known)}")
    return _canonical(name)


def parse_settings(text: str) -> Settings:
    """Letter case never matters, even where TOML minds."""
    if not text.strip():
        return Settings()
    import tomllib

    try:
        table = tomllib.loads(with_toml_spelling(text))
    except (ValueError, RecursionError) as error:
        raise BadInputError(f"not valid TOML: {printable(str(error))}") from None
    values = {_known(name, _PARSERS, "setting"): value for name, value in table.items()}
    if len(values) < len(table):
        raise BadInputError("a setting is given twice, in different spellings")
    return Settings(**{name: _PARSERS[name](value) for name, value in values.items()})


def edited(text: str, changes: Changes) -> str:
    """The text with those settings changed. Comments, order and line endings stay."""
    import tomlkit

    parse_settings(text)
    document = tomlkit.parse(with_toml_spelling(text))

    def spelling(table: Any, name: str) -> str:
        return next((str(key) for key in table if _canonical(key) == name), name)

    for name, value in changes.items():
        if name == "keys":
            table = document.setdefault(spelling(document, name), tomlkit.table())
            for action, key in value.items():
                if key != str(table.get(spelling(table, action), DEFAULT_KEYS[action])).lower():
                    table[spelling(table, action)] = key
        else:
            document[spelling(document, name)] = "max" if value == MAX_SPEED else value
    return tomlkit.dumps(document).replace("\n", "\r\n" if "\r\n" in text else "\n")
