"""Shows a viewer's beats one after another, and makes the next one come when it is due.

Times are in seconds at normal speed. What one beat overruns is taken off the next, so the clock never drifts.
"""

from collections.abc import Callable
from math import floor
from typing import Generic

from arcade.engine.game import Beat
from arcade.play.viewer import Viewer
from arcade.rules.protocol import Move, State
from arcade.ui.moment import Pace

REFRESH_SECONDS = 0.25  # between two looks at something that a worker is doing
_GLANCE = 1.0  # how long a choice that cannot matter is shown, before it is made for the player
_EARLY = 1e-6  # a timer may fire a hair before its time
_FLAT_OUT = 1000.0  # what the speed "max" multiplies time by
_MOST_BEHIND = 2  # a spectator further behind than this many beats skips ahead


class Playback(Generic[State]):
    """One screen's place in a game, with its speed and whether it is paused."""

    def __init__(
        self, viewer: Viewer[State], pace_of: Callable[[Beat[State]], Pace], intro: Pace, speed: float
    ) -> None:
        """Starts at the latest beat. A new game has none yet, and shows its `intro`."""
        self._viewer, self._pace_of = viewer, pace_of
        self.shown = len(viewer.beats())  # beats begun
        self.speed = speed
        self.paused = False
        self.shortest = 0.0  # no beat is shown for less
        self._steps = 0  # beats allowed while paused
        self._on_time = False  # the next beat is the clock's, and starts when the last one ended
        self._set_pace(Pace() if self.shown else intro)

    def _set_pace(self, pace: Pace, elapsed: float = 0.0) -> None:
        self._pace, self._elapsed = pace, elapsed
        self.beat_seconds = pace.motion + pace.rest

    def _overrun(self) -> float:
        """Returns the time since the beat ended, which is negative until then."""
        return self._elapsed - self.beat_seconds

    def is_showing_beat(self) -> bool:
        """Returns whether the latest beat is still on screen."""
        return self._elapsed < self.beat_seconds - _EARLY

    def is_asking(self) -> bool:
        """Returns whether everything has been shown, and it is this screen's move."""
        return not self.is_showing_beat() and self._viewer.can_choose() and self.shown == len(self._viewer.beats())

    def forced_move(self) -> Move | None:
        """Returns the move that the player would be asked for, if there is really nothing to choose."""
        live = self._viewer.live
        return live.rules.obvious_move(live.view) if self.is_asking() else None

    def _move_to_make(self) -> Move | None:
        """Returns the forced move that is about to be made for the player. There is none during a pause."""
        return None if self.paused else self.forced_move()

    def waits_for_player(self) -> bool:
        """Returns whether it is asking, and is not about to make the move itself."""
        return self.is_asking() and not self._move_to_make()

    def progress(self) -> float:
        """Returns the share of the beat's motion that is done, rounded down to a whole frame."""
        motion, _, frames = self._pace
        if self._elapsed + _EARLY >= motion:
            return 1.0
        frames_done = floor((self._elapsed + _EARLY) / motion * frames)
        return frames_done / frames

    def finish(self) -> None:
        """Ends the beat now, and forgets any time since."""
        self._elapsed = self.beat_seconds

    def jump_to(self, shown: int) -> None:
        """Goes to the end of that many beats."""
        self.shown = shown
        self._set_pace(Pace())

    def set_paused(self, paused: bool) -> None:
        """Stops or starts the clock."""
        self.paused, self._steps = paused, 0
        if not self.is_showing_beat():
            self.finish()

    def step(self) -> None:
        """Pauses, and lets one more beat come."""
        self.paused, self._steps = True, 1
        self.finish()
        if move := self.forced_move():
            self._viewer.choose(move)

    def tick(self, seconds: float) -> None:
        """Lets that much real time pass, unless nothing is waiting for it."""
        if seconds and (self.is_showing_beat() or self._on_time or self._move_to_make()):
            self._elapsed += seconds * min(self.speed, _FLAT_OUT)

    def go_on(self) -> bool:
        """Does the next thing that is due. Returns False if nothing is."""
        beats = self._viewer.beats()
        if len(beats) - self.shown > _MOST_BEHIND:
            self.jump_to(len(beats) - 1)
        if self.is_showing_beat():
            return False
        if self.shown < len(beats):
            self._begin(beats[self.shown])
            return True
        if self._viewer.can_advance() and (self._steps or not self.paused):
            self._steps, self._on_time = max(0, self._steps - 1), True
            self._viewer.advance()
            return True
        if self._overrun() >= _GLANCE - _EARLY and (move := self._move_to_make()):
            self._elapsed -= _GLANCE
            self._on_time = True
            self._viewer.live.play(move)
            return True
        return False

    def _begin(self, beat: Beat[State]) -> None:
        motion, rest, frames = self._pace_of(beat)
        late_by = max(0.0, self._overrun()) if self._on_time else 0.0
        self._set_pace(Pace(motion, max(rest, self.shortest - motion), frames), late_by)
        self._on_time = False
        self.shown += 1

    def until_change(self, smooth: bool) -> float | None:
        """Returns the real seconds until there is something new to show, or None if that waits on somebody else."""
        rate, waits = min(self.speed, _FLAT_OUT), []
        if smooth and self.progress() < 1:
            next_frame = (self.progress() + 1 / self._pace.frames) * self._pace.motion
            waits.append((next_frame - self._elapsed) / rate)
        elif self.is_showing_beat():
            waits.append(-self._overrun() / rate)
        elif self._move_to_make():
            waits.append((_GLANCE - self._overrun()) / rate)
        if self._on_time:  # while a beat is being stored the clock must go on counting, or each tick would start late
            waits.append(REFRESH_SECONDS)
        return min(waits, default=None)
