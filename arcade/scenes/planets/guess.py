"""Guess a Number: a number line, with tried guesses crossed off."""

from arcade.narration.quests import words_for
from arcade.rules.game import Move
from arcade.rules.planets.guess import HIGHER, HIT, LOWER, EvilGuess, GuessANumber, answer
from arcade.scenes.planets.quest_screen import CHOICE_ROW, LEFT, TOP, QuestScreen, Sight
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


class GuessScreen(QuestScreen):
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
        answers, possible = dict(sorted(quest.clues)), _open_numbers(quest)
        answers |= dict([quest.last] if quest.last else [])
        top = TOP + (0 if len(quest.numbers) > _PER_ROW else 2)
        entry = self._entry(quest) if sight.asking else "0"
        for number in quest.numbers:
            row, column = divmod(number - 1, _PER_ROW)
            x, y = LEFT + 5 * column, top + 4 * row
            chosen = int(entry) == number
            role = "good" if answers.get(number) == HIT else "strong" if number in possible else "dim"
            canvas.put(x, y, f"[{number:>2}]" if chosen else f" {number:>2} ", "selected" if chosen else role)
            canvas.put(x, y + 1, "──|──" if number in possible else "·····", "planet" if number in possible else "dim")
            if number in answers:
                canvas.put(x + 1, y + 2, _MARKS[answers[number]], "good" if answers[number] == HIT else "bad")
        if sight.asking:
            canvas.spans(LEFT, CHOICE_ROW, ("Your guess ", "text"), (f" {entry:<2} ", "selected"))
