"""Who else is on the server."""

from typing import TYPE_CHECKING

from arcade.session.client import Client, game_of
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.posters import list_beside_poster
from arcade.ui.screens.scene import Scene
from arcade.ui.widgets import KeyHint, arrows, header, list_row, window
from arcade.width import clipped, padded

if TYPE_CHECKING:
    from arcade.ui.manager import ScreenManager

_WIDTH = 80


class LobbyScene(Scene):
    """Lists the others, to challenge or watch."""

    scrolls = True

    def __init__(self, manager: "ScreenManager") -> None:
        super().__init__(manager)
        assert manager.lobby is not None
        self._lobby = manager.lobby
        self._rows = 1  # on a page, as last drawn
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
        if step := press.step("up", "down") + self._rows * press.step("left", "right"):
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
        cabinet = self.manager.account.catalog.series_cabinet()
        body = header(canvas, "Lobby", f"you are {self.manager.account.name} · {len(self._others) + 1} here")
        page = list_beside_poster(body, _WIDTH, cabinet)
        if not self._others:
            page.centre(page.height // 2, "Nobody else is here yet. They will appear as they connect.")
        self._rows = page.height - 3
        for y, row in enumerate(window(self._cursor(), len(self._others), self._rows), start=1):
            client = self._others[row]
            name, activity = str(client.account.name), self._lobby.activities().get(client, "")
            line = f"{padded(name, 18)} {padded(clipped(activity, 29), 29)}  {self._note_on(client)}"
            clicks = [*arrows(row - self._cursor()), "enter"]
            list_row(
                page, y, line, client is self._selected, clicks, "notice" if self._challenges_me(client) else "text"
            )
        page.centre(page.height - 1, f"A match is two duels of {cabinet.title}, with the sides swapped.", "dim")

    def _note_on(self, client: Client) -> str:
        if self._challenges_me(client):
            return "challenges you!"
        return "challenged; waiting ..." if self._lobby.challenged_by(self.manager) is client else ""
