"""A place at a table. The same play screen serves a player, a spectator, a duellist and a replay."""

from collections.abc import Sequence

from arcade.engine.match import AnyBeat
from arcade.play.table import Table
from arcade.rules.game import Move, Seat


class Chair:
    """A spectator's: it sees everything that the player sees, and can do nothing."""

    sides: tuple[Seat, ...] = ()  # the seats that this screen chooses for
    runs_clock = False  # whether this screen decides when the dice are thrown
    owns_table = False

    def __init__(self, table: Table, caption: str = "") -> None:
        self.table = table
        self._caption = caption

    def is_playing(self) -> bool:
        """As opposed to watching somebody else, or a replay."""
        return self.owns_table or bool(self.sides)

    def beats(self) -> Sequence[AnyBeat]:
        return self.table.beats

    def can_advance(self) -> bool:
        return self.runs_clock and self.table.can_advance()

    def advance(self) -> None:
        self.table.advance()

    def can_play(self) -> bool:
        table = self.table
        return not (table.busy or table.closed) and table.turn in self.sides

    def play(self, move: Move) -> None:
        self.table.play(move)

    def caption(self) -> str:
        """For the header."""
        return self._caption

    def status(self) -> str:
        """A line about the other people at the table."""
        return "The player has left this game." if self.table.closed and not self.table.summary else ""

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


class PlayerChair(Chair):
    runs_clock = owns_table = True

    def __init__(self, table: Table) -> None:
        super().__init__(table, "daily" if table.daily else "")
        self.sides = table.game.humans()

    def again_label(self) -> str:
        return "play again"


class ReplayChair(Chair):
    runs_clock = True

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.position = 0

    def beats(self) -> Sequence[AnyBeat]:
        return self.table.beats[: self.position]

    def can_advance(self) -> bool:
        return self.position < len(self.table.beats)

    def advance(self) -> None:
        self.seek(self.position + 1)

    def seek(self, position: int) -> None:
        self.position = max(0, min(position, len(self.table.beats)))

    def caption(self) -> str:
        return f"replay {self.position}/{len(self.table.beats)}"

    def status(self) -> str:
        return ""

    def leave(self, dropped: bool) -> None:
        self.table.close()
