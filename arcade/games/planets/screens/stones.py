"""Last Stone: the pile, with the stones that have just gone."""

from arcade.games.planets.screens.quest_screen import ButtonScreen, Sight
from arcade.rules.planets.stones import LastStone
from arcade.rules.protocol import number_in
from arcade.text import counted
from arcade.ui.canvas import Canvas
from arcade.ui.sprites import draw_figure

_PER_ROW, _ROWS = 7, 3  # not four in a row, which would give the trick away
_IN_PILE, _IN_REACH = ("(##)", "rock"), ("[##]", "key")


class StoneScreen(ButtonScreen):
    """Shows the pile."""

    def lingers(self, quest: LastStone) -> bool:
        return quest.last is not None and quest.last.taken + quest.last.reply == quest.last.pile

    def draw(self, canvas: Canvas, sight: Sight) -> None:
        quest, last = sight.quest, sight.quest.last
        pile = 0 if sight.lingering and self.lingers(quest) else quest.pile
        reaching = number_in(self.selected(quest)) if sight.asking else 0
        stones = [_IN_PILE] * (pile - reaching) + [_IN_REACH] * reaching
        if last and pile == last.pile - last.taken - last.reply:
            stones += [("they", "bad")] * last.reply + [("you", "good")] * last.taken
        width, height = canvas.width // (_PER_ROW + 1), (canvas.height - 1) // _ROWS
        for index, stone in enumerate(stones):
            row, column = divmod(index, _PER_ROW)
            place = canvas.part(
                width * column + width * row // 2, canvas.height - height * (row + 1), width - 1, height
            )
            if canvas.has_pixels and stone in (_IN_PILE, _IN_REACH):
                # Those in reach are lifted, as well as lit.
                lifted = place.part(0, -(stone == _IN_REACH), place.width, height)
                draw_figure(lifted, "planets", "stone", stone == _IN_REACH)
            else:
                place.centre(height - 1, *stone)
        canvas.put(0, 0, f" {counted(pile, 'stone')} left ", "strong")
