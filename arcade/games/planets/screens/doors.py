"""Three Doors."""

from arcade.games.planets.screens.quest_screen import ButtonScreen, Sight
from arcade.rules.planets.doors import DOORS, STAY, SWITCH, ThreeDoors
from arcade.rules.protocol import Move, number_in
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.sprites import draw_figure


class DoorScreen(ButtonScreen):
    """Shows the doors, shut and open."""

    def lingers(self, quest: ThreeDoors) -> bool:
        return quest.last is not None and quest.picked is None

    def _door(self, move: Move, quest: ThreeDoors) -> int | None:
        return quest.picked if move == STAY else quest.other_door() if move == SWITCH else number_in(move)

    def label(self, move: Move, quest: ThreeDoors) -> str:
        return {STAY: "Stay with", SWITCH: "Switch to"}.get(move, "Door") + f" {self._door(move, quest)}"

    def typed(self, press: Press, quest: ThreeDoors) -> Move | None:
        """A digit always names a door, also when the choice is to stay or switch."""
        if not quest.opened:
            return super().typed(press, quest)
        return next((move for move in quest.choices() if self._door(move, quest) == press.digit()), None)

    def shortcuts(self, quest: ThreeDoors) -> str:
        return " ".join(str(self._door(move, quest)) for move in quest.choices())

    def draw(self, canvas: Canvas, sight: Sight) -> None:
        quest = sight.quest
        reveal = quest.last if sight.lingering and self.lingers(quest) else None
        mine = reveal.final if reveal else quest.picked
        for door, part in zip(DOORS, canvas.inset(canvas.width // 12).side_by_side(len(DOORS)), strict=True):
            if reveal:
                state = "beacon" if door == reveal.beacon else "empty"
            else:
                state = "empty" if door == quest.opened else "closed"
            rows = draw_figure(part.split_rows(1)[1], "planets", f"door-{state}")
            is_aimed = sight.asking and self._door(self.selected(quest), quest) == door
            sign = f" {door} yours " if door == mine else f" {door} "
            part.centre(max(0, part.height - rows - 1), sign, "selected" if is_aimed else "strong")
            if sight.asking:
                part.clickable(str(door))
