"""Last Stone: the pile, with the stones that have just gone."""

from arcade.games.planets.screens.quest_screen import LEFT, TOP, ButtonScreen, Sight
from arcade.rules.planets.stones import LastStone
from arcade.rules.protocol import number_in
from arcade.text import counted
from arcade.ui.canvas import Canvas

_PER_ROW = 7  # not four, which would give the trick away


class StoneScreen(ButtonScreen):
    """Shows the pile."""

    def lingers(self, quest: LastStone) -> bool:
        return quest.last is not None and quest.last.taken + quest.last.reply == quest.last.pile

    def draw(self, canvas: Canvas, sight: Sight) -> None:
        quest, last = sight.quest, sight.quest.last
        pile = 0 if sight.lingering and self.lingers(quest) else quest.pile
        reaching = number_in(self.selected(quest)) if sight.asking else 0
        stones = [("(##)", "rock")] * (pile - reaching) + [("[##]", "key")] * reaching
        if last and pile == last.pile - last.taken - last.reply:
            stones += [("they", "bad")] * last.reply + [("you", "good")] * last.taken
        for index, (text, role) in enumerate(stones):
            row, column = divmod(index, _PER_ROW)
            canvas.put(LEFT + 6 * column + 2 * row, TOP + 6 - 2 * row, text, role)
        canvas.put(LEFT, TOP + 7, "▀" * 44, "dim")
        canvas.put(LEFT, TOP, f"{counted(pile, 'stone')} left", "strong")
        self.draw_buttons(canvas, sight)
