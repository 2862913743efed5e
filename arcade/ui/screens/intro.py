"""A game's instructions, with its options below them."""

from contextlib import suppress
from typing import TYPE_CHECKING

from arcade.errors import BadInputError
from arcade.rules.options import Number
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.form import Form
from arcade.ui.screens.scene import Scene
from arcade.ui.widgets import KeyHint, header

if TYPE_CHECKING:
    from arcade.ui.manager import ScreenManager

_FIRST_ROW, _ROWS = 18, 3


class IntroScene(Scene):
    """Shows the rules, and starts the game."""

    def __init__(self, manager: "ScreenManager", form: Form) -> None:
        super().__init__(manager)
        self._form = form
        self._cursor = 0
        self._fresh = True  # the first digit typed replaces the number
        self._setup = form.cabinet.setup()
        self._refresh()

    def _refresh(self) -> None:
        self._fields = self._form.fields()
        with suppress(BadInputError):  # a half-typed number leaves the instructions as they were
            self._setup = self._form.setup()

    def help_lines(self) -> list[str]:
        return self._form.cabinet.narrator(self._setup).instructions()

    def on_key(self, press: Press) -> bool:
        field = self._fields[self._cursor] if self._fields else None
        if press.action == "choose":
            self.manager.start(self._form.setup())
        elif field and (step := press.step("up", "down")):
            self._cursor, self._fresh = (self._cursor + step) % len(self._fields), True
        elif field and (step := press.step("left", "right")):
            self._form.nudge(field, step)
        elif press.digit() is not None:
            self.on_paste(press.key)
        elif press.action == "erase" and isinstance(field, Number):
            self._form.type_into(field, self._form.text(field)[:-1])
            self._fresh = False
        else:
            return False
        self._refresh()
        return True

    def on_paste(self, text: str) -> None:
        field, digits = self._fields[self._cursor] if self._fields else None, text.strip().replace(",", "")
        if isinstance(field, Number) and digits.isascii() and digits.isdigit():
            self._form.type_into(field, ("" if self._fresh else self._form.text(field)) + digits)
            self._fresh = False
            self._refresh()

    def keys(self) -> list[KeyHint]:
        return [("Enter", "start"), ("▲▼", "option"), ("◄►", "change"), ("Esc", "menu")]

    def draw(self, canvas: Canvas) -> None:
        header(canvas, self._form.cabinet.title, "Press Enter to start")
        canvas.clickable(0, 0, canvas.width, _FIRST_ROW - 1, "enter")
        canvas.paragraph(2, 2, self.help_lines())
        canvas.put(0, _FIRST_ROW - 1, "─" * canvas.width, "dim")
        for index, field in enumerate(self._fields):
            x, y = 2 + 34 * (index // _ROWS), _FIRST_ROW + index % _ROWS
            value = self._form.text(field) or ("random" if field.name == "seed" else "default")
            canvas.put(x, y, field.name.replace("_", " ") if index or isinstance(field, Number) else "play", "dim")
            if index == self._cursor:
                canvas.put(x + 9, y, f"◄ {value} ►", "selected")
                limits = f" (type {field.low:,} to {field.high:,})" if isinstance(field, Number) and field.low else ""
                canvas.put(2, _FIRST_ROW + _ROWS, f"{field.help.capitalize()}{limits}.", "dim")
            else:
                canvas.put(x + 11, y, value)
