"""How one screen takes part in a live game. A player, a spectator and a replay differ only in their viewer."""

from collections.abc import Callable, Sequence
from typing import Generic

from arcade.analysis.review import Review
from arcade.engine.game import Beat
from arcade.play.live import AnyLiveGame, LiveGame
from arcade.play.mode import Step, Visit
from arcade.play.workers import Job
from arcade.rules.protocol import Move, Opaque, Seat, State


class Viewer(Generic[State]):
    """A spectator: it sees everything that the player sees, and can do nothing."""

    seats: tuple[Seat, ...] = ()  # those that this screen chooses for
    runs_clock = False  # whether this screen decides when the dice are thrown
    owns_game = False
    way_back: Visit | None = None  # where leaving the game leads, if not to the screen below it

    def __init__(self, live: LiveGame[State], caption: str = "") -> None:
        self.live = live
        self._caption = caption

    def is_playing(self) -> bool:
        """Returns whether the person plays, as opposed to watching somebody else or a replay."""
        return self.owns_game or bool(self.seats)

    def beats(self) -> Sequence[Beat[State]]:
        """Returns the beats that this screen may show so far."""
        return self.live.beats

    def can_advance(self) -> bool:
        """Returns whether this screen can make the next beat come."""
        return self.runs_clock and self.live.can_advance()

    def advance(self) -> None:
        """Makes the next beat come."""
        self.live.advance()

    def can_choose(self) -> bool:
        """Returns whether it is this screen's move."""
        return not (self.live.busy or self.live.closed) and self.live.turn in self.seats

    def choose(self, move: Move) -> None:
        """Passes on the person's own choice."""
        self.live.play(move)

    def has_result(self) -> bool:
        """Returns whether the result should follow the last beat."""
        return self.live.summary is not None

    def own_review(self, review: Review[State]) -> Review[State]:
        """Returns the game's review, as it concerns this screen's person."""
        return review

    def caption(self) -> str:
        """Returns a few words for the header."""
        return self._caption

    def status(self) -> str:
        """Returns a line about the other people in the game."""
        return "The player has left this game." if self.live.closed and not self.live.summary else ""

    def status_changes_in(self) -> float | None:
        """Returns the seconds until the status changes by itself, if it does."""
        return None

    def warning_on_leaving(self) -> str:
        """Returns what leaving would cost, if anything."""
        return ""

    def next_steps(self) -> list[Step]:
        """Returns what can follow the finished game."""
        return []

    def lines_to_share(self) -> list[str]:
        """Returns something about the finished game to paste to friends."""
        return []

    def leave(self, dropped: bool) -> Job[None] | None:
        """Leaves, `dropped` if the connection was lost. The job, if any, ends when others can open the game."""
        self.live.drop_unwanted_work()
        return None


AnyViewer = Viewer[Opaque]


class PlayerViewer(AnyViewer):
    """Somebody in a game of their own."""

    runs_clock = owns_game = True

    def __init__(self, live: AnyLiveGame) -> None:
        super().__init__(live)
        self.seats = live.setup.people

    def caption(self) -> str:
        return "retry" if self.live.setup.is_retry else self.live.mode.caption(self.live.setup, self.live.view)

    def status(self) -> str:
        return self.live.mode.status(self.live.setup, self.live.view)

    def next_steps(self) -> list[Step]:
        return self.live.mode.next_steps(self.live.ending())

    def lines_to_share(self) -> list[str]:
        return self.live.mode.lines_to_share(self.live.ending())

    def leave(self, dropped: bool) -> Job[None]:
        return self.live.close()


class ReplayViewer(AnyViewer):
    """Somebody stepping through a finished game."""

    runs_clock = True

    def __init__(self, live: AnyLiveGame, first_choice: int | None = None) -> None:
        """It opens paused at that choice, or else plays from the start."""
        super().__init__(live)
        self.position, self.first_choice = live.opening_beats, first_choice

    def beats(self) -> Sequence[Beat[Opaque]]:
        return self.live.beats[: self.position]

    def can_advance(self) -> bool:
        return self.position < len(self.live.beats)

    def advance(self) -> None:
        self.seek(self.position + 1)

    def seek(self, position: int) -> None:
        """Goes to just after that many beats."""
        self.position = max(self.live.opening_beats, min(position, len(self.live.beats)))

    def has_result(self) -> bool:
        return False  # it stays at the end, from where one can step back

    def status(self) -> str:
        return ""

    def leave(self, dropped: bool) -> Job[None]:
        return self.live.close()


class PuzzleViewer(AnyViewer):
    """Somebody who is asked for one move, which is judged and not made."""

    def __init__(self, live: AnyLiveGame, answered: Callable[[Move], None]) -> None:
        super().__init__(live)
        self.seats, self._answered = live.setup.people, answered

    def choose(self, move: Move) -> None:
        self._answered(move)
