"""Asks somebody with a new key what to call them."""

from collections.abc import Callable

from arcade.scenes.scene import Scene, Stage
from arcade.store.players import LONGEST_NAME
from arcade.ui.art import art
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.widgets import KeyHint
from arcade.width import padded


class NamingScene(Scene):
    takes_text = True

    def __init__(self, stage: Stage, chosen: Callable[[str | None], None]) -> None:
        """`chosen` gets the name, or None to stay a guest."""
        super().__init__(stage)
        self._chosen = chosen
        self._name = ""

    def on_key(self, press: Press) -> bool:
        if press.action == "choose":
            self._chosen(self._name)
        elif press.action == "back":
            self._chosen(None)
        elif press.action == "erase":
            self._name = self._name[:-1]
        else:
            self.on_paste(press.text)
        return True

    def on_paste(self, text: str) -> None:
        typed = "".join(" " if c.isspace() else c for c in text if c.isprintable() or c.isspace())
        self._name = (self._name + typed)[:LONGEST_NAME]

    def keys(self) -> list[KeyHint]:
        return [("Enter", "keep this name"), ("Esc", "play as a guest")]

    def draw(self, canvas: Canvas) -> None:
        art("menu", "title").centre(canvas, 2)
        canvas.centre(10, "Your SSH key is new here. Choose a name, and it will keep")
        canvas.centre(11, "your games, scores and settings. Everyone here can see the name.")
        canvas.spans(27, 14, ("Name ", "strong"), (f" {padded(self._name + '_', LONGEST_NAME + 2)}", "selected"))
