"""A stage's text, and a reader for its keys that says where anything is wrong. docs/stages.md gives the format."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from arcade.errors import BadInputError
from arcade.rules.options import Number
from arcade.text import one_of, printable, quoted, suggestion, with_toml_spelling

MAX_STAGE_BYTES = 64 * 1024
COMMON_KEYS = ("game", "name", "about")


class Stage(NamedTuple):
    """A game's own ground. The rules that it stands for are in the set-up."""

    text: str  # the whole file, which a record keeps
    name: str
    about: str


def tidied(text: str) -> str:
    """Somebody's words, on one line and with nothing that a terminal would obey."""
    return printable(" ".join(text.split()))


class Fields:
    """One table of a stage file. Letter case makes no difference to its keys."""

    def __init__(self, table: Mapping[str, object], lines: list[str], first_line: int = 0, within: str = "") -> None:
        """The table starts at index `first_line` of the file's `lines`. `within` names it in errors."""
        self._lines, self._first_line, self._within = lines, first_line, within
        self.values: dict[str, object] = {}
        for spelling, value in table.items():
            key = tidied(spelling).lower()
            if key in self.values:
                raise self.refusal(spelling, f"{quoted(key)} is given twice")
            self.values[key] = value

    @classmethod
    def parse(cls, text: str) -> "Fields":
        """The top table of a stage's text. Raises BadInputError if it is not TOML."""
        import tomllib

        if len(text) > MAX_STAGE_BYTES:
            raise BadInputError("the stage is over 64 KiB")
        text = with_toml_spelling(text)
        try:
            table = tomllib.loads(text)
        except (ValueError, RecursionError) as error:
            raise BadInputError(f"not valid TOML: {printable(str(error))}") from None
        return cls(table, text.split("\n"))

    def line_of(self, key: str, occurrence: int = 0) -> int | None:
        """The index of the line on which a key is given, counting from the start of this table."""
        name = re.escape(key).replace("_", "[_-]")
        pattern = re.compile(rf"""(^|[{{,\[])\s*["']?{name}["']?\s*[=\]]""", re.IGNORECASE)
        found = [n for n in range(self._first_line, len(self._lines)) for _ in pattern.finditer(self._lines[n])]
        return found[occurrence] if occurrence < len(found) else None

    def line_with(self, text: str, start: int) -> int:
        """The index of the first line from `start` that holds that text, or else `start`."""
        return next((n for n in range(start, len(self._lines)) if text in self._lines[n].upper()), start)

    def refusal(self, key: str, cause: str, line: int | None = None) -> BadInputError:
        """An error that names the place: the key's own line, unless another is given."""
        line = self.line_of(key) if line is None else line
        place = [] if line is None else [f"line {line + 1}"]
        return BadInputError(": ".join([*place, *filter(None, [self._within]), cause]))

    def allow_only(self, known: Collection[str]) -> None:
        """Raises BadInputError for any other key, with the nearest known one. Hyphens count as underscores."""
        self.values = {key.replace("-", "_"): value for key, value in self.values.items()}
        for key in self.values:
            if key not in known:
                advice = suggestion(key, known) or f" (it takes {one_of(known)})"
                raise self.refusal(key, f"{quoted(key)} is not a key here{advice}")

    def required(self, key: str) -> object:
        """A key's value. Raises BadInputError if it is missing."""
        if key not in self.values:
            cause = f"'{key}' is missing"
            raise self.refusal(key, cause, self._first_line) if self._within else BadInputError(cause)
        return self.values[key]

    def text(self, key: str, default: str | None = None) -> str:
        """A key's text, as it stands. Without a default, the key must be there."""
        value = self.required(key) if default is None else self.values.get(key, default)
        if not isinstance(value, str):
            raise self.refusal(key, f"{key} must be text in quotes, not {quoted(value)}")
        return value

    def word(self, key: str, known: Collection[str], default: str | None = None) -> str:
        """A key's value, which must be one of those words."""
        word = tidied(self.text(key, default)).lower()
        if word not in known:
            raise self.refusal(key, f"{key} must be {one_of(known)}, not {quoted(word)}{suggestion(word, known)}")
        return word

    def number(self, option: Number) -> int:
        """The value of the key with that option's name. Without a default, the key must be there."""
        if option.default is None:
            self.required(option.name)
        return self.checked(option.name, option, self.values.get(option.name, option.default))

    def checked(self, key: str, option: Number, value: object) -> int:
        """A number that was found under a key, held to an option's range."""
        try:
            return option.parse(value) if isinstance(value, str) else option.check(value)
        except BadInputError as error:
            raise self.refusal(key, str(error)) from None

    def items(self, key: str, fewest: int, most: int, what: str) -> list[object]:
        """A key's list, which must be that long."""
        value = self.required(key)
        if not isinstance(value, list) or not fewest <= len(value) <= most:
            count = fewest if fewest == most else f"{fewest} to {most}"
            raise self.refusal(key, f"{key} must be a list of {count} {what}")
        return value

    def table(self, key: str) -> "Fields":
        """The table under a key. An empty one, if the key is not there."""
        return self.inner(key, self.values.get(key, {}), self.line_of(key), f"[{key}]")

    def inner(self, key: str, value: object, line: int | None, within: str) -> "Fields":
        """A table that was found under a key, starting on that line."""
        if not isinstance(value, dict):
            raise self.refusal(key, f"{within} must be a table of keys and values")
        return Fields(value, self._lines, line or 0, within)
