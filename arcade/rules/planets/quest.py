"""What every quest is: a small game for one player, in which each turn takes an hour."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, Self, TypeVar

from arcade.rules.protocol import Chances, Move

Turn = TypeVar("Turn")

HIDDEN = 0  # stands in a view for a secret number that has been drawn


@dataclass(frozen=True)
class Quest(ABC, Generic[Turn]):
    """A quest as it stands. `Turn` is what it tells of each hour."""

    title: ClassVar[str]

    hours: int = 0
    done: bool = False
    last: Turn | None = None  # what happened in the latest hour

    @abstractmethod
    def chances(self) -> Chances | None:
        """What may be thrown, or None on the player's turn."""

    @abstractmethod
    def choices(self) -> tuple[Move, ...]:
        """What the player may do."""

    @abstractmethod
    def after(self, move: Move) -> Self:
        """The quest after a legal throw or choice."""

    def view(self) -> Self:
        """The quest with its secrets blanked."""
        return self

    def facts(self) -> dict[str, object]:
        """What a program may see of the quest."""
        return {"hours": self.hours}

    def _hour_later(self, turn: Turn, **changes: Any) -> Self:
        return replace(self, hours=self.hours + 1, last=turn, **changes)


AnyQuest = Quest[Any]
