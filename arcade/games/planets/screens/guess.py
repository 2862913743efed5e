"""Guess a Number: a number line, with tried guesses crossed off."""

from functools import cache

from arcade.games.planets.quest_words import words_for
from arcade.games.planets.screens.quest_screen import CHOICE_ROW, LEFT, TOP, QuestScreen, Sight
from arcade.rules.planets.guess import HIGHER, HIT, LOWER, EvilGuess, GuessANumber, answer
from arcade.rules.protocol import Move
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.widgets import KeyHint

_PER_ROW = 10
_MARKS = {HIGHER: "×►", LOWER: "◄×", HIT: "**"}


def _open_numbers(quest: GuessANumber) -> list[int]:
    if isinstance(quest, EvilGuess):
        tried = {clue.guess for clue in quest.clues}
        return [number for number in quest.numbers if number not in tried]
    return [n for n in quest.numbers if all(answer(n, clue.guess) == clue.answer for clue in quest.clues)]


def _place(number: int, numbers: range) -> tuple[int, int]:
    row, column = divmod(number - 1, _PER_ROW)
    return LEFT + 5 * column, TOP + (4 * row if len(numbers) > _PER_ROW else 2)


@cache
def _number_line(numbers: range) -> Canvas:
    """Before any guess."""
    canvas = Canvas()
    for first in numbers[::_PER_ROW]:
        x, y = _place(first, numbers)
        canvas.put(x, y, "".join(f" {number:>2}  " for number in range(first, first + _PER_ROW)), "strong")
        canvas.put(x, y + 1, "──|──" * _PER_ROW, "planet")
    return canvas


class GuessScreen(QuestScreen):
    """Shows the numbers, and takes one that is typed or aimed at."""

    def __init__(self) -> None:
        self._typed = ""
        self._cursor: int | None = None

    def _entry(self, quest: GuessANumber) -> str:
        return self._typed or str(self._cursor or _open_numbers(quest)[0])

    def on_key(self, press: Press, quest: GuessANumber) -> Move | None:
        if press.digit() is not None:
            self._typed = self._typed + press.key if len(self._typed) < 2 else press.key
        elif press.action == "erase":
            self._typed = self._typed[:-1]
        elif step := press.step("left", "right") + _PER_ROW * press.step("up", "down"):
            self._cursor, self._typed = (int(self._entry(quest)) - 1 + step) % len(quest.numbers) + 1, ""
        elif press.action in ("choose", "act"):
            entry, self._typed, self._cursor = self._entry(quest), "", None
            return words_for(quest).understand(entry, quest)
        return None

    def keys(self, quest: GuessANumber) -> list[KeyHint]:
        return [("0-9", "type"), ("◄►", "move"), ("Enter", "guess")]

    def draw(self, canvas: Canvas, sight: Sight) -> None:
        quest = sight.quest
        canvas.overlay(_number_line(quest.numbers))
        for number in sorted(set(quest.numbers).difference(_open_numbers(quest))):
            x, y = _place(number, quest.numbers)
            canvas.paragraph(x, y, [f" {number:>2} ", "·····"], "dim")
        answers = dict([*sorted(quest.clues), *([quest.last] if quest.last else [])])
        for number, told in answers.items():
            x, y = _place(number, quest.numbers)
            canvas.put(x + 1, y + 2, _MARKS[told], "good" if told == HIT else "bad")
            if told == HIT:
                canvas.put(x, y, f" {number:>2} ", "good")
        if sight.asking:
            for number in quest.numbers:
                canvas.clickable(
                    *_place(number, quest.numbers),
                    len("[10]"),
                    2,
                    *["backspace"] * len(self._typed),
                    *str(number),
                    "enter",
                )
            entry = self._entry(quest)
            if int(entry) in quest.numbers:
                canvas.put(*_place(int(entry), quest.numbers), f"[{int(entry):>2}]", "selected")
            canvas.spans(LEFT, CHOICE_ROW, ("Your guess ", "text"), (f" {entry:<2} ", "selected"))
