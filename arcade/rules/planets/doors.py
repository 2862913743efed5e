"""Three Doors: pick one, see an empty one opened, then stay or switch."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from arcade.rules.planets.quest import HIDDEN, Quest
from arcade.rules.protocol import Chances, Move, evenly, number_in

DOORS = (1, 2, 3)
STAY, SWITCH = "stay", "switch"


class Reveal(NamedTuple):
    """One hour: a whole round."""

    opened: int
    final: int
    beacon: int


@dataclass(frozen=True)
class ThreeDoors(Quest[Reveal]):
    """The round so far."""

    secret: int | None = None  # the door with the beacon
    picked: int | None = None
    opened: int | None = None

    title = "Three Doors"

    def chances(self) -> Chances | None:
        if self.secret is None:
            return evenly(f"secret beacon {door}" for door in DOORS)
        if self.picked and not self.opened:
            return evenly(f"open {door}" for door in DOORS if door not in (self.picked, self.secret))
        return None

    def choices(self) -> tuple[Move, ...]:
        return (STAY, SWITCH) if self.opened else tuple(f"door {door}" for door in DOORS)

    def after(self, move: Move) -> Self:
        if self.secret is None:
            return replace(self, secret=number_in(move))
        if self.picked is None:
            return replace(self, picked=number_in(move))
        if self.opened is None:
            return replace(self, opened=number_in(move))
        turn = Reveal(self.opened, self.picked if move == STAY else self.other_door(), self.secret)
        return self._hour_later(turn, secret=None, picked=None, opened=None, done=turn.final == turn.beacon)

    def other_door(self) -> int:
        """The door that is neither picked nor opened."""
        return next(door for door in DOORS if door not in (self.picked, self.opened))

    def view(self) -> Self:
        return self if self.secret is None else replace(self, secret=HIDDEN)

    def facts(self) -> dict[str, object]:
        return super().facts() | {"picked": self.picked, "opened": self.opened}
