"""The record of a match, and the replay file that carries one. docs/formats.md gives the format."""

import json
import re
from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from arcade.engine.dice import SEED
from arcade.engine.match import AnyMatch, Match
from arcade.errors import BadInputError
from arcade.rules.protocol import AnyRules, Move
from arcade.text import encoding_of, quoted

FORMAT = "ouch-arcade-replay"
FORMAT_VERSION = 1
MAX_BYTES = 5_000_000
MAX_DEPTH = 8

GameTypes = Mapping[str, type[AnyRules]]

_FIELDS = {"game": str, "rules_version": int, "options": dict, "seed": str, "moves": list}
_TYPE_NAMES = {str: "text", int: "a whole number", dict: "an object", list: "a list"}
_STRINGS_AND_BRACKETS = re.compile(r'"(?:[^"\\]|\\.)*+"?|[\[\]{}]', re.DOTALL)


class Record(NamedTuple):
    """Holds every throw as well as every choice, so it never depends on how dice come from seeds."""

    game: str
    rules_version: int
    options: Mapping[str, object]
    seed: int
    moves: tuple[Move, ...]

    @classmethod
    def of(cls, match: AnyMatch) -> Self:
        game = match.game
        return cls(game.name, game.version, game.option_values(), match.seed, tuple(match.moves))

    def rebuild(self, games: GameTypes) -> AnyMatch:
        """The match again, with each move checked against the rules."""
        if self.game not in games:
            raise BadInputError(f"there is no game called {quoted(self.game)}")
        rules = games[self.game]
        if self.rules_version != rules.version:
            theirs = quoted(self.rules_version)
            raise BadInputError(f"it uses version {theirs} of the rules, and this arcade has {rules.version}")
        return Match(rules.with_options(self.options), self.seed, self.moves)


def write_replay(record: Record) -> str:
    # The seed is text because many JSON readers round numbers above 2**53.
    fields = {"format": FORMAT, "version": FORMAT_VERSION, **record._asdict(), "seed": str(record.seed)}
    return json.dumps(fields, indent=1) + "\n"


def read_replay(data: bytes, games: GameTypes) -> AnyMatch:
    """The finished match in a replay file. Anything else raises BadInputError, with the cause."""
    match = _record_in(_parsed(data)).rebuild(games)
    if not match.is_over():
        raise BadInputError(f"the game is not over after its {len(match.moves)} moves")
    return match


def _parsed(data: bytes) -> Any:
    if len(data) > MAX_BYTES:
        raise BadInputError("the file is over 5 MB, which is too big for a replay")
    try:
        text = data.decode(encoding_of(data))
    except UnicodeDecodeError:
        raise BadInputError("the file is cut short, or is not text") from None
    if not text.strip():
        raise BadInputError("the file is empty")
    _refuse_deep_nesting(text)
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        if text.lstrip().startswith("{") and not text.rstrip().endswith("}"):
            raise BadInputError(f"the file is cut short at line {error.lineno}") from None
        raise BadInputError(f"not a replay: bad JSON at line {error.lineno}, column {error.colno}") from None
    except ValueError:
        raise BadInputError("not a replay: it holds a number too long to read") from None


def _refuse_deep_nesting(text: str) -> None:
    depth = 0
    for token in _STRINGS_AND_BRACKETS.finditer(text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > MAX_DEPTH:
            raise BadInputError("not a replay: it is nested too deeply")


def _record_in(fields: Any) -> Record:
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise BadInputError(f'not a replay: it lacks "format": "{FORMAT}"')
    version = _field(fields, "version", int)
    if version != FORMAT_VERSION:
        raise BadInputError(f"it is in format version {quoted(version)}, and this arcade reads {FORMAT_VERSION}")
    game, rules_version, options, seed, moves = (_field(fields, *field) for field in _FIELDS.items())
    for number, move in enumerate(moves, start=1):
        if not isinstance(move, str):
            raise BadInputError(f"move {number}: {quoted(move)} is not text")
    return Record(game, rules_version, options, SEED.parse(seed), tuple(moves))


def _field(fields: dict[str, Any], name: str, kind: type) -> Any:
    if type(fields.get(name)) is not kind:
        raise BadInputError(f'"{name}" must be there, as {_TYPE_NAMES[kind]}')
    return fields[name]
