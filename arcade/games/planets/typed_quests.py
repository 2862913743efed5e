"""The screens of the quests whose answers are typed: a guess, or a code."""

from arcade.errors import IllegalMoveError
from arcade.games.planets.quest_screen import QuestMoment, QuestScreen
from arcade.games.planets.quest_words import words_for
from arcade.rules.planets import quests
from arcade.rules.protocol import Move
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.sprites import draw_figure
from arcade.ui.widgets import KeyHint, buttons, card, tile

_NUMBERS_IN_A_ROW = 10
_ANSWER_SIGNS = {quests.HIGHER: "×►", quests.LOWER: "◄×", quests.HIT: "**"}


def _tile_of(canvas: Canvas, numbers: range, number: int) -> Canvas:
    rows, width = len(numbers) // _NUMBERS_IN_A_ROW, canvas.width // _NUMBERS_IN_A_ROW
    height = min(canvas.height // rows - 1, max(3, width // 2 | 1))
    row, column = divmod(number - 1, _NUMBERS_IN_A_ROW)
    return canvas.middle(width * _NUMBERS_IN_A_ROW, (height + 1) * rows).part(
        width * column, (height + 1) * row, width - 1, height
    )


def _draw_numbers(
    canvas: Canvas, numbers: range, still_open: tuple[int, ...], answers: tuple[tuple[int, str], ...]
) -> None:
    for number in numbers:
        tile(_tile_of(canvas, numbers, number), str(number), "face" if number in still_open else "dim")
    for number, told in answers:
        place = _tile_of(canvas, numbers, number)
        place.centre(place.height - 1, _ANSWER_SIGNS[told], "good" if told == quests.HIT else "bad")


def _make_clickable(canvas: Canvas, numbers: range, typed: int) -> None:
    for number in numbers:
        _tile_of(canvas, numbers, number).clickable(*["backspace"] * typed, *str(number), "enter")


class GuessScreen(QuestScreen):
    """Shows the numbers, and takes one that is typed or aimed at."""

    def __init__(self) -> None:
        self._typed = ""
        self._cursor: int | None = None

    def _entry(self, quest: quests.GuessANumber) -> str:
        return self._typed or str(self._cursor or quest.possible()[0])

    def on_key(self, press: Press, quest: quests.GuessANumber) -> Move | None:
        if press.digit() is not None:
            self._typed = self._typed + press.key if len(self._typed) < 2 else press.key
        elif press.action == "erase":
            self._typed = self._typed[:-1]
        elif step := press.step("left", "right") + _NUMBERS_IN_A_ROW * press.step("up", "down"):
            self._cursor, self._typed = (int(self._entry(quest)) - 1 + step) % len(quest.numbers) + 1, ""
        elif press.action in ("choose", "act"):
            entry, self._typed, self._cursor = self._entry(quest), "", None
            return words_for(quest).understand(entry, quest)
        return None

    def keys(self, quest: quests.GuessANumber) -> list[KeyHint]:
        return [("0-9", "type"), ("◄►", "move"), ("Enter", "guess")]

    def draw(self, canvas: Canvas, moment: QuestMoment) -> None:
        quest = moment.quest
        answers = tuple(dict([*sorted(quest.clues), *([quest.last] if quest.last else [])]).items())
        canvas.draw_remembered(_draw_numbers, quest.numbers, tuple(quest.possible()), answers)
        if moment.asking and (aimed := int(self._entry(quest))) in quest.numbers:
            tile(_tile_of(canvas, quest.numbers, aimed), f"[{aimed}]", "selected")
        if moment.asking:
            canvas.draw_remembered(_make_clickable, quest.numbers, len(self._typed))

    def draw_choices(self, canvas: Canvas, quest: quests.GuessANumber) -> None:
        buttons(canvas, [f"Guess {self._entry(quest)}"], 0, [["enter"]])


_CLUES_SHOWN = 7


class CodeScreen(QuestScreen):
    """Shows the lock, and takes three digits."""

    def __init__(self) -> None:
        self._typed = ""

    def on_key(self, press: Press, quest: quests.Codebreaker) -> Move | None:
        if press.digit() is not None and len(self._typed) < quests.CODE_LENGTH:
            if press.key not in quests.DIGITS or press.key in self._typed:
                raise IllegalMoveError("The code has three different digits, from 1 to 5.")
            self._typed += press.key
        elif press.action in ("erase", "left"):
            self._typed = self._typed[:-1]
        elif press.action in ("choose", "act"):
            if len(self._typed) < quests.CODE_LENGTH:
                raise IllegalMoveError("Type all three digits first.")
            code, self._typed = self._typed, ""
            return words_for(quest).understand(code, quest)
        return None

    def keys(self, quest: quests.Codebreaker) -> list[KeyHint]:
        return [("1-5", "type"), ("Backspace", "erase"), ("Enter", "try")]

    def draw(self, canvas: Canvas, moment: QuestMoment) -> None:
        quest = moment.quest
        left, right = canvas.split_columns(canvas.width // 2 - 2)
        lock, dials = left.split_rows(-(3 if canvas.height > _CLUES_SHOWN + 4 else 1))
        draw_figure(lock, "planets", "lock-open" if quest.done else "lock")
        digits = str(quest.last.guess) if quest.done else self._typed.ljust(quests.CODE_LENGTH, "_")
        row = dials.middle(17 + 3 * dials.height, dials.height)
        for place, dial in enumerate(row.side_by_side(quests.CODE_LENGTH)):
            tile(dial, f"[{digits[place]}]", "selected" if moment.asking and place == len(self._typed) else "face")
        table = card(right.middle(28, _CLUES_SHOWN + 1), "tried  in place  misplaced", False, "dim")
        for y, (guess, marks) in enumerate(quest.clues[-_CLUES_SHOWN:]):
            placed, misplaced = f"{marks.placed} {'•' * marks.placed:<8}", f"{marks.misplaced} {'?' * marks.misplaced}"
            table.spans(0, y, (f"{' '.join(str(guess))}  ", "strong"), (placed, "good"), (misplaced, "notice"))

    def draw_choices(self, canvas: Canvas, quest: quests.Codebreaker) -> None:
        buttons(canvas, [*quests.DIGITS, "Erase", "Try"], None, [*quests.DIGITS, ["backspace"], ["enter"]])
