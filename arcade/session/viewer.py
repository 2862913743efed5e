"""A place at a live. The same play screen serves a player, a spectator, a duellist and a replay."""

from collections.abc import Sequence

from arcade.engine.match import AnyBeat
from arcade.rules.protocol import Move, Seat
from arcade.session.live import LiveMatch


class Viewer:
    """A spectator's: it sees everything that the player sees, and can do nothing."""

    sides: tuple[Seat, ...] = ()  # the seats that this screen chooses for
    runs_clock = False  # whether this screen decides when the dice are thrown
    owns_live = False

    def __init__(self, live: LiveMatch, caption: str = "") -> None:
        self.live = live
        self._caption = caption

    def is_playing(self) -> bool:
        """As opposed to watching somebody else, or a replay."""
        return self.owns_live or bool(self.sides)

    def beats(self) -> Sequence[AnyBeat]:
        return self.live.beats

    def can_advance(self) -> bool:
        return self.runs_clock and self.live.can_advance()

    def advance(self) -> None:
        self.live.advance()

    def can_play(self) -> bool:
        live = self.live
        return not (live.busy or live.closed) and live.turn in self.sides

    def play(self, move: Move) -> None:
        self.live.play(move)

    def caption(self) -> str:
        """For the header."""
        return self._caption

    def status(self) -> str:
        """A line about the other people at the live."""
        return "The player has left this game." if self.live.closed and not self.live.summary else ""

    def counts_seconds(self) -> bool:
        """Whether the status changes by itself."""
        return False

    def warning_on_leaving(self) -> str:
        return ""

    def again_label(self) -> str:
        """What `again` would do on the result screen. Empty if nothing."""
        return ""

    def again(self) -> None:
        """Asks for the next game with the same people."""

    def leave(self, dropped: bool) -> None:
        """`dropped` if the connection was lost, and the player did not choose to go."""


class PlayerViewer(Viewer):
    runs_clock = owns_live = True

    def __init__(self, live: LiveMatch) -> None:
        super().__init__(live, "daily" if live.daily else "")
        self.sides = live.game.humans()

    def again_label(self) -> str:
        return "play again"


class ReplayViewer(Viewer):
    runs_clock = True

    def __init__(self, live: LiveMatch) -> None:
        super().__init__(live)
        self.position = 0

    def beats(self) -> Sequence[AnyBeat]:
        return self.live.beats[: self.position]

    def can_advance(self) -> bool:
        return self.position < len(self.live.beats)

    def advance(self) -> None:
        self.seek(self.position + 1)

    def seek(self, position: int) -> None:
        self.position = max(0, min(position, len(self.live.beats)))

    def caption(self) -> str:
        return f"replay {self.position}/{len(self.live.beats)}"

    def status(self) -> str:
        return ""

    def leave(self, dropped: bool) -> None:
        self.live.close()
