"""Cumulative Addition: a tank that must be filled exactly to the mark."""

from itertools import takewhile

from arcade.games.planets.screens.quest_screen import ButtonScreen, Sight
from arcade.rules.planets.addition import ADDENDS, TARGETS, Addition
from arcade.ui.canvas import Canvas


class AdditionScreen(ButtonScreen):
    """Shows the tank, and the sum so far."""

    def lingers(self, quest: Addition) -> bool:
        return quest.last is not None and quest.last.total > quest.last.target

    def draw(self, canvas: Canvas, sight: Sight) -> None:
        quest = sight.quest
        spilling = sight.lingering and self.lingers(quest)
        total, target = (quest.last.total, quest.last.target) if spilling else (quest.total, quest.target)
        unit = (canvas.width - 2) // min(TARGETS[-1] + 2, target + max(ADDENDS) - 1)
        board = canvas.middle(unit * target + 4, max(7, canvas.height * 2 // 3))
        board.fill("panel")
        board.spans(2, 0, ("Target ", "dim"), (str(target), "strong"))
        tank = board.inset(2, 2)
        for level in range(max(total, target)):
            drop = tank.part(level * unit, 0, unit - (unit > 2), tank.height)
            drop.fill(*(("dim", "·") if level >= total else ("good", "█") if level < target else ("bad", "▒")))
        board.put(1 + unit * target, 1, "▼", "key")
        if total < target:
            board.put(12, 0, f"{target - total} to go", "dim")
        if quest.last and total > quest.last.added:
            earlier = takewhile(lambda turn: turn.total < turn.target, reversed(sight.turns[:-1]))
            terms = [turn.added for turn in (*reversed(list(earlier)), sight.turns[-1])]
            board.centre(board.height - 1, f"{'+'.join(map(str, terms))} = {total}")
