"""Codebreaker: a lock with three dials, and the answers so far."""

from arcade.errors import IllegalMoveError
from arcade.games.planets.quest_words import words_for
from arcade.games.planets.screens.quest_screen import QuestScreen, Sight
from arcade.rules.planets.codebreaker import CODE_LENGTH, DIGITS, Codebreaker
from arcade.rules.protocol import Move
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.sprites import draw_figure
from arcade.ui.widgets import KeyHint, buttons, card, tile

_ROWS = 7


class CodeScreen(QuestScreen):
    """Shows the lock, and takes three digits."""

    def __init__(self) -> None:
        self._typed = ""

    def on_key(self, press: Press, quest: Codebreaker) -> Move | None:
        if press.digit() is not None and len(self._typed) < CODE_LENGTH:
            if press.key not in DIGITS or press.key in self._typed:
                raise IllegalMoveError("The code has three different digits, from 1 to 5.")
            self._typed += press.key
        elif press.action in ("erase", "left"):
            self._typed = self._typed[:-1]
        elif press.action in ("choose", "act"):
            if len(self._typed) < CODE_LENGTH:
                raise IllegalMoveError("Type all three digits first.")
            code, self._typed = self._typed, ""
            return words_for(quest).understand(code, quest)
        return None

    def keys(self, quest: Codebreaker) -> list[KeyHint]:
        return [("1-5", "type"), ("Backspace", "erase"), ("Enter", "try")]

    def draw(self, canvas: Canvas, sight: Sight) -> None:
        quest = sight.quest
        left, right = canvas.split_columns(canvas.width // 2 - 2)
        lock, dials = left.split_rows(-(3 if canvas.height > _ROWS + 4 else 1))
        draw_figure(lock, "planets", "lock-open" if quest.done else "lock")
        digits = str(quest.last.guess) if quest.done else self._typed.ljust(CODE_LENGTH, "_")
        for place, dial in enumerate(dials.middle(17 + 3 * dials.height, dials.height).side_by_side(CODE_LENGTH)):
            tile(dial, f"[{digits[place]}]", "selected" if sight.asking and place == len(self._typed) else "face")
        table = card(right.middle(28, _ROWS + 1), "tried  in place  misplaced", False, "dim")
        for y, (guess, marks) in enumerate(quest.clues[-_ROWS:]):
            placed, misplaced = f"{marks.placed} {'•' * marks.placed:<8}", f"{marks.misplaced} {'?' * marks.misplaced}"
            table.spans(0, y, (f"{' '.join(str(guess))}  ", "strong"), (placed, "good"), (misplaced, "notice"))

    def draw_choices(self, canvas: Canvas, quest: Codebreaker) -> None:
        buttons(canvas, [*DIGITS, "Erase", "Try"], None, [*DIGITS, ["backspace"], ["enter"]])
