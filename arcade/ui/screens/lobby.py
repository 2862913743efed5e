"""Who else is on the server."""

from typing import TYPE_CHECKING

from arcade.session.client import Client, game_of
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.screens.scene import Scene
from arcade.ui.widgets import KeyHint, header, window
from arcade.width import clipped, padded

if TYPE_CHECKING:
    from arcade.ui.manager import ScreenManager

_ROWS = 17


class LobbyScene(Scene):
    """Lists the others, to challenge or watch."""

    scrolls = True

    def __init__(self, manager: "ScreenManager") -> None:
        super().__init__(manager)
        assert manager.lobby is not None
        self._lobby = manager.lobby
        self._others: list[Client] = []
        self._selected: Client | None = None  # a person, not a row, because rows move as people come and go

    def on_enter(self) -> None:
        self._lobby.step_in(self.manager)

    def on_cover(self) -> None:
        self._lobby.step_out(self.manager)

    def on_tick(self, seconds: float) -> None:
        others = [client for client in self._lobby.activities() if client is not self.manager]
        self._others = sorted(others, key=lambda client: not self._challenges_me(client))
        self._select(self._cursor())

    def _cursor(self) -> int:
        return next((row for row, client in enumerate(self._others) if client is self._selected), 0)

    def _select(self, row: int) -> None:
        self._selected = self._others[row % len(self._others)] if self._others else None

    def _challenges_me(self, client: Client) -> bool:
        return self._lobby.challenged_by(client) is self.manager

    def on_key(self, press: Press) -> bool:
        other = self._selected
        if other is None:
            return False
        if step := press.step("up", "down") + _ROWS * press.step("left", "right"):
            self._select(self._cursor() + step)
        elif press.action == "choose" and game_of(other):
            self.expect(self._lobby.watch(self.manager, other), self.manager.show)
        elif press.action in ("choose", "act"):
            self._lobby.challenge(self.manager, other)
        elif press.action == "erase":
            self._lobby.decline(self.manager, other)
        else:
            return False
        return True

    def keys(self) -> list[KeyHint]:
        other, leave = self._selected, ("Esc", "menu")
        if other is None:
            return [leave]
        if self._challenges_me(other):
            return [("Enter", "accept"), ("Backspace", "decline"), ("▲▼", "move"), leave]
        verb = "withdraw" if self._lobby.challenged_by(self.manager) is other else "challenge"
        actions = [("Enter", "watch"), ("{act}", verb)] if game_of(other) else [("Enter", verb)]
        return [*actions, ("▲▼", "move"), leave]

    def draw(self, canvas: Canvas) -> None:
        header(canvas, "Lobby", f"you are {self.manager.account.name} · {len(self._others) + 1} here")
        if not self._others:
            canvas.centre(10, "Nobody else is here yet. They will appear as they connect.")
        for y, row in enumerate(window(self._cursor(), len(self._others), _ROWS), start=2):
            client = self._others[row]
            name, activity = str(client.account.name), self._lobby.activities().get(client, "")
            line = f"{padded(name, 18)} {padded(clipped(activity, 29), 29)}"
            x = canvas.spans(2, y, (f"►{line}", "selected") if client is self._selected else (f" {line}", "text"))
            if self._challenges_me(client):
                canvas.put(x + 2, y, "challenges you!", "notice")
            elif self._lobby.challenged_by(self.manager) is client:
                canvas.put(x + 2, y, "challenged; waiting ...", "dim")
        title = self.manager.account.catalog.series_cabinet().title
        canvas.centre(20, f"A match is two duels of {title}, with the sides swapped.", "dim")
