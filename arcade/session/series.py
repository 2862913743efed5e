"""A series: two games between two people on a server, with the seats swapped. Players call it a match.

    phase      what is awaited       the clock runs out             then
    DEALING    the store                                            PLAYING
    PLAYING    a move                a stand-in makes it            INTERVAL after the first game, OVER after the last
    INTERVAL   both to be ready      the next game starts anyway    DEALING
    OVER       both to ask again                                    DEALING, for a rematch

While somebody is disconnected the phase stands still, and their grace runs in place of its clock. Running out of grace,
missing three turns in a row or walking away forfeits, which leads from any phase to OVER.
"""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from math import ceil
from typing import NamedTuple

from arcade.rules.protocol import Move, Seat
from arcade.session.account import Account
from arcade.session.client import Client
from arcade.session.countdown import Countdown, Timers
from arcade.session.live import AnyLive
from arcade.session.opening import begin_together
from arcade.session.viewer import AnyViewer

GAMES = 2
MISSED_TURNS = 3  # in a row, to forfeit


class Phase(Enum):
    """See the top of this file."""

    DEALING = auto()
    PLAYING = auto()
    INTERVAL = auto()
    OVER = auto()


class Clocks(NamedTuple):
    """In seconds. The turn and the grace are for each move, however often a player reconnects in it."""

    turn: float = 30
    grace: float = 60
    interval: float = 20


@dataclass(eq=False)
class Scorecard:
    """How one of the two stands."""

    account: Account
    client: Client | None  # None while disconnected, or once gone
    seat: Seat = ""
    points: float = 0
    ready: bool = False
    missed: int = 0


class Series:
    """Runs the games, the clock and the score."""

    def __init__(
        self, clients: list[Client], timers: Timers, clocks: Clocks, ended: Callable[["Series"], None]
    ) -> None:
        """The first client takes the first seat first. `ended` is called once no rematch is possible."""
        self.phase = Phase.DEALING
        self.verdict = ""
        self.live: AnyLive | None = None
        self._cards = [Scorecard(client.account, client) for client in clients]
        self._cabinet = clients[0].account.catalog.series_cabinet()
        self._setup = self._cabinet.setup(self._cabinet.series_options)
        self._clocks, self._ended = clocks, ended
        self._number = 0  # of the game in play, from 1
        self._beats_seen = 0
        self._countdown = Countdown(timers)
        self._deal()

    def _other(self, card: Scorecard) -> Scorecard:
        return next(other for other in self._cards if other is not card)

    def _absent(self) -> Scorecard | None:
        return next((card for card in self._cards if card.client is None), None)

    def _mover(self) -> Scorecard | None:
        return next((card for card in self._cards if self.live and card.seat == self.live.turn), None)

    # From phase to phase.

    def _enter(self, phase: Phase) -> None:
        self.phase = phase
        self._countdown.reset()
        if phase in (Phase.DEALING, Phase.OVER) and self.live and not self.live.closed:
            self.live.close()
        self._run_clock()

    def _deal(self) -> None:
        self._enter(Phase.DEALING)
        begin_together([card.account for card in self._cards], self._setup).add_done_callback(self._start_game)

    def _start_game(self, dealt: Future[AnyLive]) -> None:
        live = dealt.result()
        if self.phase is Phase.OVER:
            live.close()
            return
        self.live, self._beats_seen = live, 0
        self._number += 1
        seats = self._setup.people if self._number == 1 else reversed(self._setup.people)
        for card, seat in zip(self._cards, seats, strict=True):
            card.seat, card.ready = seat, False
        self._enter(Phase.PLAYING)
        live.listeners.append(self._on_change)
        for card in self._cards:
            self._show_game(card)
        if live.can_advance():
            live.advance()

    def _show_game(self, card: Scorecard) -> None:
        if card.client and self.live:
            card.client.show(SeriesViewer(self, card, self.live))

    def _on_change(self) -> None:
        live = self.live
        if self.phase is not Phase.PLAYING or live is None or len(live.beats) == self._beats_seen:
            return
        self._beats_seen = len(live.beats)
        if live.summary:
            self._score(live)
        elif live.can_advance():
            live.advance()
        else:
            self._enter(Phase.PLAYING)

    def _score(self, live: AnyLive) -> None:
        for card in self._cards:
            card.points += live.rules.payoff(live.rules.outcome(live.view), card.seat)
        if self._number < GAMES:
            self._enter(Phase.INTERVAL)
            return
        loser, winner = sorted(self._cards, key=lambda card: card.points)
        headline = "The match is a draw" if winner.points == loser.points else f"{winner.account.name} wins the match"
        self._end(f"{headline}, {winner.points:g}-{loser.points:g}.")

    def _forfeit(self, loser: Scorecard, why: str) -> None:
        self._end(f"{loser.account.name} {why}, so {self._other(loser).account.name} wins the match.")

    def _end(self, verdict: str) -> None:
        self.verdict = verdict
        self._enter(Phase.OVER)

    def _rematch(self) -> None:
        self.verdict, self._number = "", 0
        self._cards.reverse()
        for card in self._cards:
            card.points = card.missed = 0
        self._deal()

    # The clock.

    def _run_clock(self) -> None:
        absent = self._absent()
        if self.phase is Phase.OVER and absent:
            self._ended(self)
        elif self.phase in (Phase.PLAYING, Phase.INTERVAL) and absent:
            forfeit = partial(self._forfeit, absent, "did not come back")
            self._countdown.run(f"grace {absent.seat}", self._clocks.grace, forfeit)
        elif self.phase is Phase.PLAYING:
            self._countdown.run("turn", self._clocks.turn, self._move_for_latecomer)
        elif self.phase is Phase.INTERVAL:
            self._countdown.run("interval", self._clocks.interval, self._deal)
        self._wake_both()

    def _move_for_latecomer(self) -> None:
        late = self._mover()
        if late is None or self.live is None or self.live.busy:
            return
        late.missed += 1
        if late.missed == MISSED_TURNS:
            self._forfeit(late, f"missed {MISSED_TURNS} turns")
        else:
            stand_in = self._cabinet.player(self._cabinet.stand_in, self.live.rules)
            self.live.play(stand_in.candidates(self.live.view)[0])

    def _wake_both(self) -> None:
        for card in self._cards:
            if card.client:
                card.client.wake()

    # What the two can see and do.

    def status(self, card: Scorecard) -> str:
        """What is going on, as that player sees it."""
        other, seconds = self._other(card), ceil(self._countdown.left())
        name = other.account.name
        if self.phase is Phase.OVER:
            if other.client and other.ready:
                return f"{self.verdict} {name} wants a rematch."
            return f"{self.verdict} Rematch offered." if other.client and card.ready else self.verdict
        if other.client is None:
            return f"{name} has lost the connection, and has {seconds} s to come back."
        if self.phase is Phase.DEALING:
            return ""
        if self.phase is Phase.INTERVAL:
            return f"Game {self._number + 1} starts in {seconds} s, with the sides swapped."
        if self._mover() is card:
            return f"Your move, as the {card.seat.capitalize()}: {seconds} s left."
        return f"Waiting for {name}: {seconds} s."

    def caption(self, card: Scorecard) -> str:
        """The score, as that player sees it."""
        return f"game {self._number}: you {card.points:g}-{self._other(card).points:g}"

    def has_both(self) -> bool:
        """Whether both are connected."""
        return self._absent() is None

    def declare_ready(self, card: Scorecard) -> None:
        """Once both are, the next game or the rematch starts."""
        card.ready = True
        if self.has_both() and all(each.ready for each in self._cards):
            if self.phase is Phase.INTERVAL:
                self._deal()
            elif self.phase is Phase.OVER:
                self._rematch()
        self._wake_both()

    def depart(self, card: Scorecard, dropped: bool) -> None:
        """Somebody has gone. Only an identity can be recognised on its return, so a guest gets no grace."""
        card.client = None
        if self.phase is Phase.OVER or (dropped and not card.account.is_guest()):
            self._run_clock()
        else:
            self._forfeit(card, "has left")

    def rejoin(self, client: Client) -> bool:
        """Seats one of the two again, if this is one. It also takes over from a connection that only seems alive."""
        card = next((card for card in self._cards if card.account.is_same_person(client.account)), None)
        if card is None or self.phase is Phase.OVER:
            return False
        earlier, card.client, card.account = card.client, client, client.account
        if earlier:
            earlier.go_home("The match continues in your other window.")
        self._show_game(card)
        self._run_clock()
        return True


class SeriesViewer(AnyViewer):
    """One of the two, in one game of their series."""

    def __init__(self, series: Series, card: Scorecard, live: AnyLive) -> None:
        super().__init__(live)
        self.seats = (card.seat,)
        self._series, self._card, self._client = series, card, card.client

    def choose(self, move: Move) -> None:
        self._card.missed = 0
        super().choose(move)

    def can_choose(self) -> bool:
        return super().can_choose() and self._series.has_both()

    def caption(self) -> str:
        return self._series.caption(self._card)

    def status(self) -> str:
        return self._series.status(self._card)

    def counts_seconds(self) -> bool:
        return self._series.phase is not Phase.OVER

    def warning_on_leaving(self) -> str:
        return "" if self._series.phase is Phase.OVER else "Leaving gives up the match. Press Esc again to leave."

    def again_label(self) -> str:
        if not self._series.has_both():
            return ""
        return "rematch" if self._series.phase is Phase.OVER else "ready"

    def again(self) -> None:
        self._series.declare_ready(self._card)

    def leave(self, dropped: bool) -> None:
        # Moving on to the next game, or to another window, is not leaving.
        if self.live is self._series.live and self._client is self._card.client:
            self._series.depart(self._card, dropped)
