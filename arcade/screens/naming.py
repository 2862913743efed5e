"""Asks somebody with a new key what to call them."""

from collections.abc import Callable

from arcade.screens.posters import page_under_poster
from arcade.store.names import LONGEST_NAME
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.scene import Scene, Window
from arcade.ui.widgets import KeyHint, TextField

_ROWS = 12


class NamingScene(Scene):
    """A text field for the name."""

    takes_text = True

    def __init__(self, window: Window, chosen: Callable[[str | None], None], has_guests: bool, offered: str) -> None:
        """Will give `chosen` the name, or None to stay a guest or, where there are none, to leave."""
        super().__init__(window)
        self._chosen, self._has_guests = chosen, has_guests
        self._name = TextField(LONGEST_NAME)
        self._name.insert(offered)
        self._is_as_offered = bool(offered)

    def on_key(self, press: Press) -> bool:
        if press.action == "choose":
            self._chosen(self._name.text)
        elif press.action == "back":
            self._chosen(None)
        else:
            self._type_over_offer(press.text)
            self._name.on_key(press)
        return True

    def on_paste(self, text: str) -> None:
        self._type_over_offer(text)
        self._name.insert(text)

    def _type_over_offer(self, typed: str) -> None:
        if typed and self._is_as_offered:
            self._name.text = ""
        self._is_as_offered = False

    def keys(self) -> list[KeyHint]:
        return [("Enter", "keep this name"), ("Esc", "play as a guest" if self._has_guests else "leave")]

    def draw(self, canvas: Canvas) -> None:
        page = page_under_poster(canvas.split_rows(-1)[0], _ROWS)
        page.centre(1, "Your SSH key is new here. Choose a name, and it will keep")
        page.centre(2, "your games, scores and settings. Everyone here can see the name.")
        self._name.draw(page, 5, "Name", LONGEST_NAME)
        page.centre(8, "Been here before? Then ssh may have offered another of your keys.", "dim")
        page.centre(9, "Connect again with: -o IdentitiesOnly=yes -i YOUR_KEY", "dim")
