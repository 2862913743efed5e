"""How the players and the spectators of a match see its games."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from arcade.rules.protocol import Move, Seat
from arcade.session.account import Account
from arcade.session.client import Client
from arcade.session.live import AnyLive
from arcade.session.terms import GAMES
from arcade.session.viewer import AnyViewer, PlayerViewer

if TYPE_CHECKING:
    from arcade.session.series import Scorecard, Series


def verdict_on(names: Sequence[str], points: Sequence[float]) -> str:
    """How a match that was played to its end came out."""
    (low, _), (high, winner) = sorted(zip(points, names, strict=True))
    return f"{'The match is a draw' if high == low else f'{winner} wins the match'}, {high:g}-{low:g}."


def seating_of(names: Sequence[str], seats: Sequence[Seat]) -> str:
    """Who is in which seat."""
    return ", and ".join(f"{name} is the {seat.capitalize()}" for name, seat in zip(names, seats, strict=True)) + "."


class SeriesViewer(AnyViewer):
    """One of the two, in one game of their series."""

    def __init__(self, series: "Series", card: "Scorecard", live: AnyLive) -> None:
        super().__init__(live)
        self.seats = (card.seat,)
        self.series, self._card, self._client = series, card, card.client

    def choose(self, move: Move) -> None:
        self._card.missed = 0
        super().choose(move)

    def can_choose(self) -> bool:
        return super().can_choose() and self.series.has_both()

    def caption(self) -> str:
        return self.series.caption(self._card)

    def status(self) -> str:
        return self.series.status(self._card)

    def status_changes_in(self) -> float | None:
        return self.series.countdown.text_changes_in() if self.series.is_running() else None

    def warning_on_leaving(self) -> str:
        return "Leaving gives up the match. Press Esc again to leave." if self.series.is_running() else ""

    def again_label(self) -> str:
        if not self.series.has_both():
            return ""
        return "rematch" if self.series.verdict else "ready"

    def again(self) -> None:
        self.series.declare_ready(self._card)

    def leave(self, dropped: bool) -> None:
        # Moving on to the next game, or to another window, is not leaving.
        if self.live is self.series.live and self._client is self._card.client:
            self.series.depart(self._card, dropped)


class SeriesSpectator(AnyViewer):
    """Somebody watching a match. They are taken on to its next game."""

    def __init__(self, series: "Series", client: Client, live: AnyLive) -> None:
        super().__init__(live)
        self._series, self._client = series, client

    def caption(self) -> str:
        return self._series.caption(None)

    def status(self) -> str:
        return self._series.verdict or self._series.seating()

    def leave(self, dropped: bool) -> None:
        if self.live is self._series.live:
            self._series.spectators.discard(self._client)


class HotSeatViewer(PlayerViewer):
    """Two people at one keyboard, in one game of their match."""

    names = ("Player 1", "Player 2")

    def __init__(self, live: AnyLive, account: Account, before: AnyViewer | None = None) -> None:
        """It is the next game of a match if the one `before` it has ended, and the match has not."""
        super().__init__(live, account)
        self._number, self._earlier = 1, [0.0, 0.0]
        if isinstance(before, HotSeatViewer) and before.live.summary and before._number < GAMES:
            self._number, self._earlier = before._number + 1, before._points()

    def _seats(self) -> Sequence[Seat]:
        return self.seats if self._number % 2 else self.seats[::-1]

    def _points(self) -> list[float]:
        rules, outcome = self.live.rules, self.live.rules.outcome(self.live.view)
        return [before + rules.payoff(outcome, seat) for before, seat in zip(self._earlier, self._seats(), strict=True)]

    def is_match_over(self) -> bool:
        """Whether both games have been played."""
        return self.live.summary is not None and self._number == GAMES

    def caption(self) -> str:
        return "game {}: {:g}-{:g}".format(self._number, *self._points())

    def status(self) -> str:
        if self.is_match_over():
            return verdict_on(self.names, self._points())
        if self.live.summary:
            first, second = self._points()
            return f"{self.names[0]} {first:g}-{second:g} {self.names[1]}. Game 2 has the sides swapped."
        return seating_of(self.names, self._seats())

    def again_label(self) -> str:
        return "rematch" if self.is_match_over() else "game 2"
