"""Last Stone: take one to three, and take the last."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from arcade.rules.planets.quest import Quest
from arcade.rules.protocol import Chances, Move, evenly, number_in

MOST = 3
PILES = tuple(pile for pile in range(9, 20) if pile % (MOST + 1))


class Exchange(NamedTuple):
    """One hour: the player's move and the reply."""

    pile: int  # before the player's move
    taken: int
    reply: int


def computer_takes(pile: int) -> int:
    """It leaves a multiple of four when it can, and otherwise takes one."""
    return pile % (MOST + 1) or 1


@dataclass(frozen=True)
class LastStone(Quest[Exchange]):
    """The pile that is left."""

    pile: int = 0

    title = "Last Stone"

    def chances(self) -> Chances | None:
        return None if self.pile else evenly(f"pile {pile}" for pile in PILES)

    def choices(self) -> tuple[Move, ...]:
        return tuple(f"take {n}" for n in range(1, min(MOST, self.pile) + 1))

    def after(self, move: Move) -> Self:
        if not self.pile:
            return replace(self, pile=number_in(move))
        left = self.pile - number_in(move)
        reply = computer_takes(left) if left else 0
        return self._hour_later(Exchange(self.pile, number_in(move), reply), pile=left - reply, done=not left)

    def facts(self) -> dict[str, object]:
        return super().facts() | {"pile": self.pile}
