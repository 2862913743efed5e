"""A game's options, described once for the command line, the menu and replay files."""

from collections.abc import Mapping
from typing import NamedTuple

from arcade.errors import BadInputError
from arcade.text import one_of, quoted, whole_number

Value = int | bool | str | None


class Number(NamedTuple):
    """An option that resizes the game. Only games at its default are ranked."""

    name: str
    low: int
    high: int
    help: str

    def check(self, value: object) -> None:
        if type(value) is not int or not self.low <= value <= self.high:
            raise self._refusal(value)

    def parse(self, text: str) -> int:
        number = whole_number(text)
        if number is None or not self.low <= number <= self.high:
            raise self._refusal(text)
        return number

    def _refusal(self, value: object) -> BadInputError:
        wanted = f"a whole number from {self.low:,} to {self.high:,}"
        return BadInputError(f"{self.name.replace('_', ' ')} must be {wanted}, not {quoted(value)}")


class Choice(NamedTuple):
    """An option that picks a way to play. `labels` holds what the menu calls each value."""

    name: str
    labels: Mapping[Value, str]
    help: str

    def check(self, value: object) -> None:
        if not any(type(value) is type(known) and value == known for known in self.labels):
            known_values = one_of(str(known).lower() for known in self.labels if known is not None)
            raise BadInputError(f"{self.name} must be {known_values}, not {quoted(value)}")


Option = Number | Choice
