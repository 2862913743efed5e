"""Three Doors."""

from arcade.games.planets.screens.quest_screen import LEFT, TOP, ButtonScreen, Sight
from arcade.rules.planets.doors import DOORS, STAY, SWITCH, ThreeDoors
from arcade.rules.protocol import Move, number_in
from arcade.ui.art import art
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press

_DOOR_WIDTH, _DOOR_HEIGHT = 9, 6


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
        for door in DOORS:
            x = LEFT + 2 + 15 * (door - 1)
            state = "empty" if reveal or door == quest.opened else "closed"
            art("planets", f"door-{'beacon' if reveal and door == reveal.beacon else state}").draw(canvas, x, TOP + 1)
            aimed = sight.asking and self._door(self.selected(quest), quest) == door
            canvas.put(x + 3, TOP, f" {door} ", "selected" if aimed else "strong")
            if sight.asking:
                canvas.clickable(x, TOP, _DOOR_WIDTH, _DOOR_HEIGHT, str(door))
            if door == mine:
                canvas.put(x + 1, TOP + 6, "▲ yours", "key")
        self.draw_buttons(canvas, sight)
