"""Cumulative Addition: a tank that must be filled exactly to the mark."""

from itertools import takewhile

from arcade.games.planets.screens.quest_screen import LEFT, TOP, ButtonScreen, Sight
from arcade.rules.planets.addition import Addition
from arcade.ui.canvas import Canvas


class AdditionScreen(ButtonScreen):
    """Shows the tank, and the sum so far."""

    def lingers(self, quest: Addition) -> bool:
        return quest.last is not None and quest.last.total > quest.last.target

    def draw(self, canvas: Canvas, sight: Sight) -> None:
        quest = sight.quest
        spilling = sight.lingering and self.lingers(quest)
        total, target = (quest.last.total, quest.last.target) if spilling else (quest.total, quest.target)
        canvas.spans(LEFT, TOP + 1, ("Target ", "dim"), (str(target), "strong"))
        canvas.put(LEFT + 2 * target, TOP + 2, "▼", "key")
        filled = min(total, target)
        canvas.put(LEFT, TOP + 3, f"┌{'──' * target}┐", "dim")
        x = canvas.spans(LEFT, TOP + 4, ("│", "dim"), ("██" * filled, "good"), (" ·" * (target - filled) + "│", "dim"))
        canvas.put(x, TOP + 4, "▒" * (total - filled), "bad")
        canvas.put(LEFT, TOP + 5, f"└{'──' * target}┘", "dim")
        if quest.last and total > quest.last.added:
            earlier = takewhile(lambda turn: turn.total < turn.target, reversed(sight.turns[:-1]))
            terms = [turn.added for turn in (*reversed(list(earlier)), sight.turns[-1])]
            canvas.put(LEFT, TOP + 6, f"{' + '.join(map(str, terms))} = {total}")
        if total < target:
            canvas.put(LEFT + 12, TOP + 1, f"{target - total} to go", "dim")
        self.draw_buttons(canvas, sight)
