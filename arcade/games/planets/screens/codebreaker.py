"""Codebreaker: a lock with three dials, and the answers so far."""

from arcade.errors import IllegalMoveError
from arcade.games.planets.quest_words import words_for
from arcade.games.planets.screens.quest_screen import CHOICE_ROW, LEFT, TOP, QuestScreen, Sight
from arcade.rules.planets.codebreaker import CODE_LENGTH, DIGITS, Codebreaker
from arcade.rules.protocol import Move
from arcade.ui.art import art
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.widgets import KeyHint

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
        art("planets", "lock-open" if quest.done else "lock").draw(canvas, LEFT, TOP)
        for place, digit in enumerate(str(quest.last.guess) if quest.done else self._typed.ljust(CODE_LENGTH, "_")):
            role = "selected" if sight.asking and place == len(self._typed) else "strong"
            canvas.put(LEFT + 2 + 4 * place, TOP + 5, f"[{digit}]", role)
        canvas.put(LEFT + 22, TOP, "tried  in place  misplaced", "dim")
        for y, (guess, marks) in enumerate(quest.clues[-_ROWS:], start=TOP + 1):
            placed, misplaced = f"{marks.placed} {'•' * marks.placed:<8}", f"{marks.misplaced} {'?' * marks.misplaced}"
            canvas.spans(LEFT + 22, y, (f"{' '.join(str(guess))}  ", "strong"), (placed, "good"), (misplaced, "notice"))
        if sight.asking:
            canvas.put(LEFT, CHOICE_ROW, "Type three digits, then press Enter.", "dim")
