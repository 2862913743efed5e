"""Somebody in plain mode on a server, as the lobby sees them."""

from collections.abc import Callable

from arcade.play.chair import Chair, PlayerChair
from arcade.play.sitting import Sitting
from arcade.play.table import Table
from arcade.play.visitor import Visitor
from arcade.play.workers import Workers


class PlainPlayer:
    """Plain mode makes its own moves, so this table only shows them to spectators."""

    def __init__(self, visitor: Visitor, workers: Workers, changed: Callable[[], None]) -> None:
        self.visitor = visitor
        self.chair: Chair | None = None
        self._workers, self._changed = workers, changed

    def follow(self, sitting: Sitting | None) -> None:
        """Called as a game opens and after each move, and with None when it is left."""
        if self.chair and sitting:
            self.chair.table.catch_up()
            return
        if self.chair:
            self.chair.table.close()
        self.chair = PlayerChair(Table(sitting, self._workers)) if sitting else None
        self._changed()
