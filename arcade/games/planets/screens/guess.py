"""Guess a Number: a number line, with tried guesses crossed off."""

from arcade.games.planets.quest_words import words_for
from arcade.games.planets.screens.quest_screen import QuestScreen, Sight
from arcade.rules.planets.guess import HIGHER, HIT, LOWER, EvilGuess, GuessANumber, answer
from arcade.rules.protocol import Move
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.widgets import KeyHint, buttons, tile

_PER_ROW = 10
_MARKS = {HIGHER: "×►", LOWER: "◄×", HIT: "**"}


def _open_numbers(quest: GuessANumber) -> list[int]:
    if isinstance(quest, EvilGuess):
        tried = {clue.guess for clue in quest.clues}
        return [number for number in quest.numbers if number not in tried]
    return [n for n in quest.numbers if all(answer(n, clue.guess) == clue.answer for clue in quest.clues)]


def _place(canvas: Canvas, numbers: range, number: int) -> Canvas:
    rows, width = len(numbers) // _PER_ROW, canvas.width // _PER_ROW
    height = min(canvas.height // rows - 1, max(3, width // 2 | 1))
    row, column = divmod(number - 1, _PER_ROW)
    return canvas.middle(width * _PER_ROW, (height + 1) * rows).part(
        width * column, (height + 1) * row, width - 1, height
    )


def _draw_numbers(
    canvas: Canvas, numbers: range, still_open: tuple[int, ...], answers: tuple[tuple[int, str], ...]
) -> None:
    for number in numbers:
        tile(_place(canvas, numbers, number), str(number), "face" if number in still_open else "dim")
    for number, told in answers:
        place = _place(canvas, numbers, number)
        place.centre(place.height - 1, _MARKS[told], "good" if told == HIT else "bad")


def _make_clickable(canvas: Canvas, numbers: range, typed: int) -> None:
    for number in numbers:
        _place(canvas, numbers, number).clickable(*["backspace"] * typed, *str(number), "enter")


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
        answers = tuple(dict([*sorted(quest.clues), *([quest.last] if quest.last else [])]).items())
        canvas.draw_remembered(_draw_numbers, quest.numbers, tuple(_open_numbers(quest)), answers)
        if sight.asking and (aimed := int(self._entry(quest))) in quest.numbers:
            tile(_place(canvas, quest.numbers, aimed), f"[{aimed}]", "selected")
        if sight.asking:
            canvas.draw_remembered(_make_clickable, quest.numbers, len(self._typed))

    def draw_choices(self, canvas: Canvas, quest: GuessANumber) -> None:
        buttons(canvas, [f"Guess {self._entry(quest)}"], 0, [["enter"]])
