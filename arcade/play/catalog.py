"""The types of game that an arcade offers."""

from collections.abc import Iterator

from arcade.engine.game import AnyGame
from arcade.engine.record import Record
from arcade.errors import BadInputError
from arcade.play.game_type import AnyGameType
from arcade.text import quoted


class Catalog:
    """The games, by name. Everybody in a process shares one, and so shares its solutions."""

    def __init__(self, *game_types: AnyGameType) -> None:
        self._game_types = {game_type.name: game_type for game_type in game_types}
        self.names = list(self._game_types)

    def __iter__(self) -> Iterator[AnyGameType]:
        return iter(self._game_types.values())

    def __getitem__(self, name: str) -> AnyGameType:
        if name not in self._game_types:
            raise BadInputError(f"there is no game called {quoted(name)}")
        return self._game_types[name]

    def rebuild(self, record: Record, mode: str | None = None) -> AnyGame:
        """Returns a recorded game, in the mode that it was stored with. Raises BadInputError if it breaks the rules."""
        return self[record.game].rebuild(record, mode)

    def rebuild_finished(self, record: Record) -> AnyGame:
        """Returns a recorded game. Raises BadInputError if it breaks the rules, or is not over."""
        game = self.rebuild(record)
        if not game.is_over():
            raise BadInputError(f"the game is not over after its {len(game.moves)} moves")
        return game

    def game_for_two(self) -> AnyGameType:
        """Returns the game that two people play a match of."""
        return next(game_type for game_type in self if game_type.options_for_two)
