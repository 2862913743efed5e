"""What every quest is: a small game for one player, in which each turn takes an hour."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Any, Generic, Self, TypeVar

from arcade.rules.protocol import Chances, Move

Turn = TypeVar("Turn")

HIDDEN = 0  # stands in a view for a secret number that has been drawn


@dataclass(frozen=True)
class Quest(ABC, Generic[Turn]):
    hours: int = 0
    done: bool = False
    last: Turn | None = None  # what happened in the latest hour

    @abstractmethod
    def chances(self) -> Chances | None:
        """What may be thrown, or None on the player's turn."""

    @abstractmethod
    def choices(self) -> tuple[Move, ...]: ...

    @abstractmethod
    def after(self, move: Move) -> Self: ...

    def view(self) -> Self:
        return self

    def _hour_later(self, turn: Turn, **changes: Any) -> Self:
        return replace(self, hours=self.hours + 1, last=turn, **changes)


AnyQuest = Quest[Any]
