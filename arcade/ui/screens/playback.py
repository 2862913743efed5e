"""The tick clock: shows beats one after another, each for as long as its board asks."""

from collections.abc import Sequence
from math import floor

from arcade.engine.match import AnyBeat
from arcade.ui.board import AnyBoard, Pace

_EARLY = 1e-6  # a timer may fire a hair before its time


class Playback:
    """Times are in seconds at normal speed. What one beat overruns is taken off the next, so it never drifts."""

    def __init__(self, board: AnyBoard, shown: int, opening: bool) -> None:
        self._board = board
        self.shown = shown  # beats begun
        self._pace = board.opening if opening else Pace()
        self._elapsed = 0.0
        self.shortest = 0.0

    def tick(self, seconds: float) -> None:
        self._elapsed += seconds

    def overrun(self) -> float:
        """The time since the beat ended. Negative until then."""
        return self._elapsed - self._pace.motion - self._pace.rest

    def is_playing(self) -> bool:
        return self.overrun() < -_EARLY

    def progress(self) -> float:
        """Through the beat's motion, in whole frames."""
        motion, _, frames = self._pace
        return min(1.0, floor((self._elapsed + _EARLY) / motion * frames) / frames) if motion else 1.0

    def finish(self) -> None:
        """Ends the beat now, and forgets any time since."""
        self._elapsed = self._pace.motion + self._pace.rest

    def begin_next(self, beats: Sequence[AnyBeat]) -> None:
        pace = self._board.pace(beats[self.shown])
        self._elapsed = max(0.0, self.overrun())
        self._pace = pace._replace(rest=max(pace.rest, self.shortest - pace.motion))
        self.shown += 1

    def jump_to(self, shown: int) -> None:
        self.shown, self._pace, self._elapsed = shown, Pace(), 0.0

    def until_change(self, smooth: bool) -> float:
        if smooth and self.progress() < 1:
            return (self.progress() + 1 / self._pace.frames) * self._pace.motion - self._elapsed
        return -self.overrun()
