"""A fact about two moves, which the coach may give as the reason why one of them is the best."""

from typing import NamedTuple

from arcade.analysis.coach import TOLERANCE

MORE, LESS = +1, -1  # which of the two is better, for a kind of fact


class Fact(NamedTuple):
    """One measure of two moves, with a sentence that is said only if the measure is on the best move's side."""

    sentence: str
    best: float  # the best move's figure
    other: float
    better: int  # MORE or LESS
    margin: float = TOLERANCE  # a smaller difference explains nothing
    turns: int = 1  # how far ahead it looks

    def favours_best(self) -> bool:
        """Returns whether the best move wins on this measure, by the margin."""
        return (self.best - self.other) * self.better >= self.margin
