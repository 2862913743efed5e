"""The row of cabinets that makes an arcade."""

from collections.abc import Iterator

from arcade.engine.match import AnyMatch
from arcade.engine.record import Record
from arcade.errors import BadInputError
from arcade.session.cabinet import AnyCabinet
from arcade.text import quoted


class Catalog:
    """The games, by name. Everybody in a process shares one, and so shares its solutions."""

    def __init__(self, *cabinets: AnyCabinet) -> None:
        self._cabinets = {cabinet.name: cabinet for cabinet in cabinets}
        self.names = list(self._cabinets)

    def __iter__(self) -> Iterator[AnyCabinet]:
        return iter(self._cabinets.values())

    def __getitem__(self, name: str) -> AnyCabinet:
        if name not in self._cabinets:
            raise BadInputError(f"there is no game called {quoted(name)}")
        return self._cabinets[name]

    def rebuild(self, record: Record, mode: str | None = None) -> AnyMatch:
        """A recorded match again, in the mode that it was stored with. Raises BadInputError if it breaks the rules."""
        return self[record.game].rebuild(record, mode)

    def rebuild_finished(self, record: Record) -> AnyMatch:
        """The same, but it also refuses a game that is not over."""
        match = self.rebuild(record)
        if not match.is_over():
            raise BadInputError(f"the game is not over after its {len(match.moves)} moves")
        return match

    def series_cabinet(self) -> AnyCabinet:
        """The game that two people play a match of."""
        return next(cabinet for cabinet in self if cabinet.series_options)
