"""One line of typed or pasted text."""

from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.width import padded


class TextField:
    """Holds the text, up to a limit."""

    def __init__(self, longest: int) -> None:
        self.text = ""
        self._longest = longest

    def on_key(self, press: Press) -> None:
        """Types or erases."""
        if press.action == "erase":
            self.text = self.text[:-1]
        else:
            self.insert(press.text)

    def insert(self, text: str) -> None:
        """Adds text at the end, without its control characters."""
        typed = "".join(" " if c.isspace() else c for c in text if c.isprintable() or c.isspace())
        self.text = (self.text + typed)[: self._longest]

    def draw(self, canvas: Canvas, y: int, label: str, width: int) -> None:
        """Centred. Of a long text, the end shows."""
        x = (canvas.width - len(label) - width - 4) // 2
        canvas.spans(x, y, (f"{label} ", "strong"), (f" {padded(self.text[-width:] + '_', width + 2)}", "selected"))
