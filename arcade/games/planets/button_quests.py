"""The screens of the quests that have a few answers, each on a button."""

from abc import abstractmethod
from itertools import takewhile
from typing import Any

from arcade.games.planets.quest_screen import QuestMoment, QuestScreen
from arcade.games.planets.quest_words import words_for
from arcade.rules.planets import quests
from arcade.rules.protocol import Move, number_in
from arcade.text import counted
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.sprites import art, die_face, draw_figure, stand
from arcade.ui.widgets import KeyHint, arrows, buttons


class ButtonScreen(QuestScreen):
    """Shows a quest's few choices as a row of buttons."""

    def __init__(self) -> None:
        self._move: Move | None = None

    def selected(self, quest: Any) -> Move:
        """Returns the move under the cursor."""
        return self._move if self._move and self._move in quest.choices() else str(quest.choices()[0])

    def label(self, move: Move, quest: Any) -> str:
        """Returns what a move's button says."""
        return move.capitalize()

    def typed(self, press: Press, quest: Any) -> Move | None:
        """Returns the move that a key makes at once, if any."""
        return None if press.digit() is None else words_for(quest).understand(press.key, quest)

    def on_key(self, press: Press, quest: Any) -> Move | None:
        moves = quest.choices()
        move = self.typed(press, quest) or (self.selected(quest) if press.action in ("choose", "act") else None)
        step = press.step("left", "right") or press.step("up", "down")
        self._move = move or moves[(moves.index(self.selected(quest)) + step) % len(moves)]
        return move

    def shortcuts(self, quest: Any) -> str:
        """Returns the keys that make a move at once, for the footer."""
        return " ".join(move[-1] for move in quest.choices())

    def keys(self, quest: Any) -> list[KeyHint]:
        return [("◄►", "move"), ("Enter", "choose"), (self.shortcuts(quest), "at once")]

    def draw_choices(self, canvas: Canvas, quest: Any) -> None:
        moves = quest.choices()
        cursor = moves.index(self.selected(quest))
        clicks = [[*arrows(index - cursor), "enter"] for index in range(len(moves))]
        buttons(canvas, [self.label(move, quest) for move in moves], cursor, clicks)


class AdditionScreen(ButtonScreen):
    """Shows the tank, and the sum so far."""

    def needs_pause(self, quest: quests.Addition) -> bool:
        return quest.last is not None and quest.last.total > quest.last.target

    def draw(self, canvas: Canvas, moment: QuestMoment) -> None:
        quest = moment.quest
        spilling = moment.in_pause and self.needs_pause(quest)
        total, target = (quest.last.total, quest.last.target) if spilling else (quest.total, quest.target)
        unit = (canvas.width - 2) // min(quests.TARGETS[-1] + 2, target + max(quests.ADDENDS) - 1)
        board = canvas.middle(unit * target + 4, max(7, canvas.height * 2 // 3))
        board.fill("panel")
        board.spans(2, 0, ("Target ", "dim"), (str(target), "strong"))
        tank = board.inset(2, 2)
        for level in range(max(total, target)):
            drop = tank.part(level * unit, 0, unit - (unit > 2), tank.height)
            if level >= total:
                drop.fill("dim", "·")
            elif level < target:
                drop.fill("good", "█")
            else:
                drop.fill("bad", "▒")
        board.put(1 + unit * target, 1, "▼", "key")
        if total < target:
            board.put(12, 0, f"{target - total} to go", "dim")
        if quest.last and total > quest.last.added:
            earlier = takewhile(lambda turn: turn.total < turn.target, reversed(moment.turns[:-1]))
            addends = [turn.added for turn in (*reversed(list(earlier)), moment.turns[-1])]
            board.centre(board.height - 1, f"{'+'.join(map(str, addends))} = {total}")


class ContestScreen(ButtonScreen):
    """Shows the score and the latest throws."""

    motion = 0.45

    @abstractmethod
    def draw_throw(self, canvas: Canvas, throw: int | None, shake: int) -> int:
        """Stands a throw at the bottom, and returns its rows.

        `throw` is None before the first round, and while `shake` counts the frames of the next.
        """

    def needs_pause(self, quest: quests.Contest) -> bool:
        return quest.last is not None and quest.last.lost == quests.ROUNDS_TO_WIN

    def draw(self, canvas: Canvas, moment: QuestMoment) -> None:
        shaking = moment.progress < 1
        turns = moment.turns[:-1] if shaking else moment.turns
        last = turns[-1] if turns else None
        afresh = last is None or (last.lost == quests.ROUNDS_TO_WIN and (shaking or not moment.in_pause))
        scores = (0, 0) if last is None or afresh else (last.won, last.lost)
        throws = (None, None) if last is None or shaking else (last.mine, last.theirs)
        halves = canvas.inset(canvas.width // 10).side_by_side(2, gap=6)
        tallest = 0
        for side, throw in enumerate(throws):
            shake = round(moment.progress * 6) + 1 + side if shaking else 0
            place = halves[side].part(0, 1 - shake % 2, halves[side].width, canvas.height - 1)  # it hops as it shakes
            tallest = max(tallest, self.draw_throw(place, throw, shake))
        for half, name, score in zip(halves, ("You", "They"), scores, strict=True):
            sign = f" {name} {'• ' * score}{'· ' * (quests.ROUNDS_TO_WIN - score)}"
            half.centre(max(0, canvas.height - tallest - 2), sign, "strong")
        canvas.centre(canvas.height - tallest // 2 - 1, " vs ", "dim")


class DiceScreen(ContestScreen):
    """Throws dice."""

    def draw_throw(self, canvas: Canvas, throw: int | None, shake: int) -> int:
        pips = throw or (quests.DIE[shake * 5 % len(quests.DIE)] if shake else 0)
        if canvas.has_pixels:
            return stand(canvas, die_face(pips, min(canvas.width, 2 * canvas.height - 2)))
        rows = draw_figure(canvas, "planets", "die")
        if pips:
            face = canvas.split_rows(-rows)[1].middle(art("planets", "die").width, rows)
            art("planets", f"die-{pips}").draw(face, 2, 1)
        return rows

    def typed(self, press: Press, quest: quests.Contest) -> Move | None:
        return None

    def keys(self, quest: quests.Contest) -> list[KeyHint]:
        return [("{act}", "roll")]


class RoshamboScreen(ContestScreen):
    """Throws hands."""

    def draw_throw(self, canvas: Canvas, throw: int | None, shake: int) -> int:
        return draw_figure(canvas, "planets", f"hand-{throw or quests.HANDS['rock']}")

    def label(self, move: Move, quest: quests.Contest) -> str:
        return f"{quests.HANDS[move]} {move.capitalize()}"

    def typed(self, press: Press, quest: quests.Contest) -> Move | None:
        is_initial = press.key in (hand[0] for hand in quests.HANDS)
        return words_for(quest).understand(press.key, quest) if is_initial else super().typed(press, quest)

    def shortcuts(self, quest: quests.Contest) -> str:
        return "r p s"


_STONES_IN_A_ROW, _STONE_ROWS = 7, 3  # not four in a row, which would give the trick away
_IN_PILE, _IN_REACH = ("(##)", "rock"), ("[##]", "key")


class StoneScreen(ButtonScreen):
    """Shows the pile."""

    def needs_pause(self, quest: quests.LastStone) -> bool:
        return quest.last is not None and quest.last.taken + quest.last.reply == quest.last.pile

    def draw(self, canvas: Canvas, moment: QuestMoment) -> None:
        quest, last = moment.quest, moment.quest.last
        pile = 0 if moment.in_pause and self.needs_pause(quest) else quest.pile
        reaching = number_in(self.selected(quest)) if moment.asking else 0
        stones = [_IN_PILE] * (pile - reaching) + [_IN_REACH] * reaching
        if last and pile == last.pile - last.taken - last.reply:
            stones += [("they", "bad")] * last.reply + [("you", "good")] * last.taken
        width, height = canvas.width // (_STONES_IN_A_ROW + 1), (canvas.height - 1) // _STONE_ROWS
        for index, stone in enumerate(stones):
            row, column = divmod(index, _STONES_IN_A_ROW)
            place = canvas.part(
                width * column + width * row // 2, canvas.height - height * (row + 1), width - 1, height
            )
            if canvas.has_pixels and stone in (_IN_PILE, _IN_REACH):
                # Those in reach are lifted, as well as lit.
                lift = 1 if stone == _IN_REACH else 0
                draw_figure(place.part(0, -lift, place.width, height), "planets", "stone", lift)
            else:
                place.centre(height - 1, *stone)
        canvas.put(0, 0, f" {counted(pile, 'stone')} left ", "strong")


class DoorScreen(ButtonScreen):
    """Shows the doors, shut and open."""

    def needs_pause(self, quest: quests.ThreeDoors) -> bool:
        return quest.last is not None and quest.picked is None

    def _door(self, move: Move, quest: quests.ThreeDoors) -> int | None:
        if move == quests.STAY:
            return quest.picked
        return quest.other_door() if move == quests.SWITCH else number_in(move)

    def label(self, move: Move, quest: quests.ThreeDoors) -> str:
        return {quests.STAY: "Stay with", quests.SWITCH: "Switch to"}.get(move, "Door") + f" {self._door(move, quest)}"

    def typed(self, press: Press, quest: quests.ThreeDoors) -> Move | None:
        """Takes a digit to name a door, also when the choice is to stay or switch."""
        if not quest.opened:
            return super().typed(press, quest)
        return next((move for move in quest.choices() if self._door(move, quest) == press.digit()), None)

    def shortcuts(self, quest: quests.ThreeDoors) -> str:
        return " ".join(str(self._door(move, quest)) for move in quest.choices())

    def draw(self, canvas: Canvas, moment: QuestMoment) -> None:
        quest = moment.quest
        reveal = quest.last if moment.in_pause and self.needs_pause(quest) else None
        mine = reveal.final if reveal else quest.picked
        parts = canvas.inset(canvas.width // 12).side_by_side(len(quests.DOORS))
        for door, part in zip(quests.DOORS, parts, strict=True):
            if reveal:
                state = "beacon" if door == reveal.beacon else "empty"
            else:
                state = "empty" if door == quest.opened else "closed"
            rows = draw_figure(part.split_rows(1)[1], "planets", f"door-{state}")
            is_aimed = moment.asking and self._door(self.selected(quest), quest) == door
            sign = f" {door} yours " if door == mine else f" {door} "
            part.centre(max(0, part.height - rows - 1), sign, "selected" if is_aimed else "strong")
            if moment.asking:
                part.clickable(str(door))
