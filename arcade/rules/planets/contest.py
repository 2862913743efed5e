"""The two best-of-three quests: the dice championship and Roshambo."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from arcade.rules.planets.quest import Quest
from arcade.rules.protocol import Chances, Move, evenly, last_word

ROUNDS_TO_WIN = 2
ROLL = "roll"
DIE = range(1, 7)
HANDS = {"rock": 1, "paper": 2, "scissor": 3}
BEATS = {(1, 3), (2, 1), (3, 2)}


class Round(NamedTuple):
    """One hour: what each side threw, and the score."""

    mine: int
    theirs: int
    taken: bool | None  # None for a draw
    won: int  # the score with this round in it, before any rematch
    lost: int


@dataclass(frozen=True)
class Contest(Quest[Round]):
    """The score of a match that is played until it is won."""

    won: int = 0
    lost: int = 0
    called: Move | None = None  # the player's move, while it waits for the throw

    def facts(self) -> dict[str, object]:
        return super().facts() | {"won": self.won, "lost": self.lost}

    def _after_round(self, mine: int, theirs: int, mine_is_better: bool) -> Self:
        taken = None if mine == theirs else mine_is_better
        turn = Round(mine, theirs, taken, self.won + (taken is True), self.lost + (taken is False))
        won, lost = (0, 0) if turn.lost == ROUNDS_TO_WIN else (turn.won, turn.lost)
        return self._hour_later(turn, won=won, lost=lost, called=None, done=won == ROUNDS_TO_WIN)


class DiceChampionship(Contest):
    """The higher die takes the round."""

    title = "Super Duper Master Dice Roll Championship"

    def chances(self) -> Chances | None:
        return evenly(f"dice {mine} {theirs}" for mine in DIE for theirs in DIE) if self.called else None

    def choices(self) -> tuple[Move, ...]:
        return (ROLL,)

    def after(self, move: Move) -> Self:
        if self.called is None:
            return replace(self, called=move)
        mine, theirs = map(int, move.split()[1:])
        return self._after_round(mine, theirs, mine > theirs)


class Roshambo(Contest):
    """The better hand takes the round."""

    title = "Roshambo"

    def chances(self) -> Chances | None:
        return evenly(f"against {hand}" for hand in HANDS) if self.called else None

    def choices(self) -> tuple[Move, ...]:
        return tuple(HANDS)

    def after(self, move: Move) -> Self:
        if self.called is None:
            return replace(self, called=move)
        mine, theirs = HANDS[self.called], HANDS[last_word(move)]
        return self._after_round(mine, theirs, (mine, theirs) in BEATS)
