"""Cumulative Addition: hit a target exactly, with 2s, 3s and 5s."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from arcade.rules.planets.quest import Quest
from arcade.rules.protocol import Chances, Move, evenly, number_in

TARGETS = range(7, 24)
ADDENDS = (2, 3, 5)


class Sum(NamedTuple):
    """One hour: what was added, and what that made."""

    added: int
    total: int
    target: int


@dataclass(frozen=True)
class Addition(Quest[Sum]):
    """The target, and the total so far."""

    target: int | None = None
    total: int = 0

    title = "Cumulative Addition"

    def chances(self) -> Chances | None:
        return evenly(f"target {n}" for n in TARGETS) if self.target is None else None

    def choices(self) -> tuple[Move, ...]:
        return tuple(f"add {n}" for n in ADDENDS)

    def after(self, move: Move) -> Self:
        if self.target is None:
            return replace(self, target=number_in(move))
        turn = Sum(number_in(move), self.total + number_in(move), self.target)
        if turn.total > turn.target:
            return self._hour_later(turn, target=None, total=0)
        return self._hour_later(turn, total=turn.total, done=turn.total == turn.target)

    def facts(self) -> dict[str, object]:
        return super().facts() | {"target": self.target, "total": self.total}
