"""The first screen."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from arcade.narration.listings import mode_name
from arcade.store.library import Entry
from arcade.text import counted
from arcade.ui.art import art
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.form import Form
from arcade.ui.screens.intro import IntroScene
from arcade.ui.screens.scene import Scene
from arcade.ui.widgets import KeyHint, buttons

if TYPE_CHECKING:
    from arcade.ui.manager import ScreenManager

_GAMES_SHOWN = 3
_REMARKS = {
    "History": "Your games: continue, replay or export one.",
    "Scores": "The best results, and who makes the fewest mistakes.",
    "Settings": "Theme, speed, motion and keys.",
    "Lobby": "See who is here. Challenge them, or watch them play.",
}


class MenuScene(Scene):
    """The games, and a row of buttons for everything else. A screen is imported only when it is opened."""

    def __init__(self, manager: "ScreenManager") -> None:
        super().__init__(manager)
        self.forms = [Form(cabinet, manager.account.is_remote()) for cabinet in manager.account.catalog]
        self._others: dict[str, Callable[[], None]] = {
            "Continue": manager.resume,
            "History": self._open_history,
            "Scores": self._open_scores,
            "Settings": self._open_settings,
        }
        if manager.lobby:
            self._others["Lobby"] = self._open_lobby
        self._cursor = 0
        self._unfinished: Entry | None = None

    def _open_history(self) -> None:
        from arcade.ui.screens.history import HistoryScene

        self.manager.open(HistoryScene(self.manager))

    def _open_scores(self) -> None:
        from arcade.ui.screens.scores import ScoresScene

        self.manager.open(ScoresScene(self.manager))

    def _open_settings(self) -> None:
        from arcade.ui.screens.settings import SettingsScene

        self.manager.open(SettingsScene(self.manager))

    def _open_lobby(self) -> None:
        from arcade.ui.screens.lobby import LobbyScene

        self.manager.open(LobbyScene(self.manager))

    def on_enter(self) -> None:
        self.load(self.manager.account.library.latest_unfinished, self._loaded)

    def on_cover(self) -> None:
        self.discard()

    def _loaded(self, entry: Entry | None) -> None:
        self._unfinished = entry

    def on_key(self, press: Press) -> bool:
        games, items = len(self.forms), len(self.forms) + len(self._others)
        sideways, digit = press.step("left", "right"), press.digit()
        if sideways and self._cursor < games:
            self.forms[self._cursor].cycle_mode(sideways)
        elif step := sideways or press.step("up", "down"):
            self._cursor = (self._cursor + step) % items
        elif press.action == "choose" or (digit and digit <= items):
            self._cursor = digit - 1 if digit else self._cursor
            if self._cursor < games:
                self.manager.open(IntroScene(self.manager, self.forms[self._cursor]))
            else:
                list(self._others.values())[self._cursor - games]()
        else:
            return False
        return True

    def keys(self) -> list[KeyHint]:
        mode = [("◄►", "way to play")] if self._cursor < len(self.forms) else []
        return [("▲▼", "move"), *mode, ("Enter", "choose"), (f"1-{len(self.forms) + len(self._others)}", "jump")]

    def draw(self, canvas: Canvas) -> None:
        art("menu", "title").centre(canvas, 0)
        games = len(self.forms)
        first = max(0, min(self._cursor, games - 1) - _GAMES_SHOWN + 1)
        for row, index in enumerate(range(first, min(games, first + _GAMES_SHOWN))):
            self._draw_game(canvas, 7 + 4 * row, index)
        labels = [f"{number} {name}" for number, name in enumerate(self._others, start=games + 1)]
        buttons(
            canvas, (canvas.width + 2 - sum(len(label) + 4 for label in labels)) // 2, 19, labels, self._cursor - games
        )
        canvas.centre(21, self._remark(), "dim")

    def _draw_game(self, canvas: Canvas, y: int, index: int) -> None:
        form, selected = self.forms[index], index == self._cursor
        form.cabinet.picture().draw(canvas, 4, y)
        buttons(canvas, 30, y, [f"{index + 1} {form.cabinet.title}"], 0 if selected else None)
        canvas.put(33, y + 1, form.cabinet.tagline, "text" if selected else "dim")
        x = 32
        for label, chosen in form.modes():
            x = canvas.spans(
                x, y + 2, (f"[{label}]", "key" if selected else "dim") if chosen else (f" {label} ", "dim")
            )
        canvas.put(x + 1, y + 2, form.size_note()[: canvas.width - x - 1], "dim")

    def _remark(self) -> str:
        other = list(self._others)[self._cursor - len(self.forms)] if self._cursor >= len(self.forms) else None
        if other in _REMARKS:
            return _REMARKS[other]
        parked = self.manager.account.parked
        if parked and parked.is_only_in_memory():
            return f"Continue goes back to your game of {parked.setup.mode}."
        if entry := self._unfinished:
            made = f", {counted(entry.choices, 'choice')} in" if entry.choices else ""
            return f"Continue goes back to game {entry.id}: {mode_name(entry)}{made}."
        account = self.manager.account
        if other:
            return "There is no unfinished game."
        if account.is_guest():
            return f"You are {account.name}. Connect with an SSH key to keep games and scores."
        return f"Welcome, {account.name}." if account.name else ""
