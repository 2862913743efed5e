"""A game's instructions, with its options below them."""

from contextlib import suppress

from arcade.engine.setup import AnySetup
from arcade.errors import BadInputError
from arcade.play.stages import tour_setup
from arcade.rules.options import Number
from arcade.screens.form import Form, visit_to_play
from arcade.screens.manager import ScreenManager
from arcade.screens.posters import page_under_poster
from arcade.screens.stage_intro import StageIntroScene
from arcade.store.user_files import TourStop
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.scene import Scene, Window
from arcade.ui.widgets import KeyHint, arrows, header

_MOST_LINES, _ROWS, _LABEL_WIDTH = 15, 3, 10


def introduce(
    manager: ScreenManager, form: Form | None = None, setup: AnySetup | None = None, stop: TourStop | None = None
) -> Scene:
    """Returns a game's instructions: for the menu's form, a command's set-up, or a stage of the Tour."""
    if stop:
        setup = tour_setup(manager.account.catalog, stop)
    if setup and setup.stage:
        return StageIntroScene(manager, setup)
    if setup:
        form = manager.forms[setup.rules.name].filled(setup)
    assert form is not None
    return IntroScene(manager, form)


class IntroScene(Scene):
    """Shows the rules, and starts the game."""

    def __init__(self, window: Window, form: Form) -> None:
        super().__init__(window)
        self._form = form
        self._cursor = 0
        self._fresh = True  # the first digit typed replaces the number
        self._setup = form.game_type.setup()
        self._refresh()

    def _refresh(self) -> None:
        self._fields = self._form.fields()
        with suppress(BadInputError):  # a half-typed number leaves the instructions as they were
            self._setup = self._form.setup()

    def help_lines(self) -> list[str]:
        return self._form.game_type.narrator(self._setup).instructions()

    def on_key(self, press: Press) -> bool:
        field = self._fields[self._cursor] if self._fields else None
        if press.action == "choose":
            self.window.go_to(visit_to_play(self._form.setup()))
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
        body, lines = header(canvas, self._form.game_type.title, "Press Enter to start"), self.help_lines()
        body.clickable("enter")
        page = page_under_poster(body, _MOST_LINES + 1 + _ROWS + 1, self._form.game_type)
        page.paragraph(0, 0, lines)
        options = page.split_rows(-_ROWS - 1)[1]
        options.fill("panel")
        options.clickable()
        for index, field in enumerate(self._fields):
            part, y = options.side_by_side(2)[index // _ROWS], index % _ROWS
            value = self._form.text(field) or ("random" if field.name == "seed" else "default")
            part.put(1, y, field.name.replace("_", " ") if index or isinstance(field, Number) else "play", "dim")
            keys = ["right"] if index == self._cursor else arrows(index - self._cursor)
            part.part(0, y, part.width, 1).clickable(*keys)
            if index == self._cursor:
                part.put(_LABEL_WIDTH, y, f"◄ {value} ►", "selected")
                limits = f" (type {field.low:,} to {field.high:,})" if isinstance(field, Number) and field.low else ""
                options.put(0, _ROWS, f"{field.help.capitalize()}{limits}.".center(options.width), "dim")
            else:
                part.put(_LABEL_WIDTH + 2, y, value)
