"""Somebody in plain mode on a server, as the lobby sees them."""

from collections.abc import Callable

from arcade.session.account import Account
from arcade.session.live import LiveMatch
from arcade.session.sitting import Sitting
from arcade.session.viewer import PlayerViewer, Viewer
from arcade.session.workers import Workers


class PlainPlayer:
    """Plain mode makes its own moves, so this table only shows them to spectators."""

    def __init__(self, account: Account, workers: Workers, changed: Callable[[], None]) -> None:
        self.account = account
        self.viewer: Viewer | None = None
        self._workers, self._changed = workers, changed

    def follow(self, sitting: Sitting | None) -> None:
        """Called as a game opens and after each move, and with None when it is left."""
        if self.viewer and sitting:
            self.viewer.live.catch_up()
            return
        if self.viewer:
            self.viewer.live.close()
        self.viewer = PlayerViewer(LiveMatch(sitting, self._workers)) if sitting else None
        self._changed()
