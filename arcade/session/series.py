"""A match between two people on a server: two duels with the sides swapped, against a clock."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import ceil
from typing import NamedTuple

from arcade.engine.dice import fresh_seed
from arcade.engine.match import Match
from arcade.rules.chase import CHASER, RUNNER, Chase
from arcade.session.account import Account
from arcade.session.client import Client
from arcade.session.countdown import Countdown, Timers
from arcade.session.live import LiveMatch
from arcade.session.sitting import Sitting
from arcade.session.viewer import Viewer
from arcade.session.workers import Outcome, Workers

GAME = Chase(play="both")
GAMES = 2
MISSED_TURNS = 3  # in a row, to forfeit


class Clocks(NamedTuple):
    """In seconds. The turn and the grace are for each move, however often a player reconnects in it."""

    turn: float = 30
    grace: float = 60
    interval: float = 20  # between the two games, unless both are ready sooner


@dataclass
class Contender:
    account: Account
    member: Client | None  # None while disconnected, or once gone
    points: float = 0
    ready: bool = False
    missed: int = 0


class Series:
    def __init__(
        self,
        members: list[Client],
        workers: Workers,
        timers: Timers,
        clocks: Clocks,
        ended: Callable[["Series"], None],
    ) -> None:
        self.contenders = [Contender(member.account, member) for member in members]
        self.verdict = ""  # once the match is over
        self.live: LiveMatch | None = None
        self._workers, self._clocks, self._ended = workers, clocks, ended
        self._number = 0
        self._beats_seen = 0
        self._starting = False
        self._countdown = Countdown(timers)
        self._next_game()

    def _side(self, contender: Contender) -> str:
        return RUNNER if (contender is self.contenders[0]) == (self._number == 1) else CHASER

    def _other(self, contender: Contender) -> Contender:
        return self.contenders[contender is self.contenders[0]]

    def _absent(self) -> Contender | None:
        return next((contender for contender in self.contenders if contender.member is None), None)

    def _next_game(self) -> None:
        def begin() -> Sitting:
            sitting = Sitting(Match(GAME, fresh_seed()), accounts[0])
            for account in accounts:
                sitting.store_for(account, ranked=False)
            sitting.advance(None)
            return sitting

        accounts = [contender.account for contender in self.contenders]
        self._starting = True
        self._countdown.reset()
        self._close_live()
        self._workers.store(begin, self._seat_both)

    def _seat_both(self, outcome: Outcome[Sitting]) -> None:
        self._starting, self._number, self._beats_seen = False, self._number + 1, 0
        self.live = LiveMatch(outcome(), self._workers)
        if self.verdict:
            self._close_live()
            return
        self.live.listeners.append(self._on_live)
        for contender in self.contenders:
            contender.ready = False
            self._seat(contender)
        self._on_live()

    def _seat(self, contender: Contender) -> None:
        if contender.member and self.live:
            contender.member.sit(SeriesViewer(self, contender, self.live, self._side(contender)))

    def _on_live(self) -> None:
        live = self.live
        if live is None or self.verdict or len(live.beats) == self._beats_seen:
            return
        self._beats_seen = len(live.beats)
        self._countdown.reset()
        if live.summary:
            for contender in self.contenders:
                contender.points += 0.5 if live.view.winner is None else live.view.winner == self._side(contender)
            if self._number == GAMES:
                self._end(self._final_score())
        self._run_clock()

    def _final_score(self) -> str:
        loser, winner = sorted(self.contenders, key=lambda contender: contender.points)
        score = f"{winner.points:g}-{loser.points:g}"
        drawn = winner.points == loser.points
        return f"The match is a draw, {score}." if drawn else f"{winner.account.name} wins the match, {score}."

    def _run_clock(self) -> None:
        if self.verdict or self._starting or self.live is None:
            return
        if absent := self._absent():
            forfeit = partial(self._forfeit, absent, "did not come back")
            self._countdown.run(f"grace {self._side(absent)}", self._clocks.grace, forfeit)
        elif self.live.summary:
            self._countdown.run("interval", self._clocks.interval, self._next_game)
        else:
            self._countdown.run("turn", self._clocks.turn, self._move_for_latecomer)
        self._wake_both()

    def _mover(self, live: LiveMatch) -> Contender:
        return self.contenders[self._side(self.contenders[1]) == live.turn]

    def _move_for_latecomer(self) -> None:
        if self.live and not self.live.busy:
            late = self._mover(self.live)
            late.missed += 1
            if late.missed == MISSED_TURNS:
                self._forfeit(late, f"missed {MISSED_TURNS} turns")
            else:
                self.live.play(GAME.computer_choices(self.live.view)[0])

    def _forfeit(self, loser: Contender, why: str) -> None:
        self._end(f"{loser.account.name} {why}, so {self._other(loser).account.name} wins the match.")

    def _end(self, verdict: str) -> None:
        self.verdict = verdict
        self._countdown.reset()
        self._close_live()
        self._wake_both()

    def _close_live(self) -> None:
        if self.live and not self.live.closed:
            self.live.close()

    def _wake_both(self) -> None:
        for contender in self.contenders:
            if contender.member:
                contender.member.wake()
        if self.verdict and self._absent():
            self._ended(self)

    def status(self, viewer: Contender) -> str:
        other, seconds = self._other(viewer), ceil(self._countdown.left())
        name = other.account.name
        if self.verdict:
            offer = f" {name} wants a rematch." if other.ready else " Rematch offered." if viewer.ready else ""
            return self.verdict + (offer if other.member else "")
        if other.member is None:
            return f"{name} has lost the connection, and has {seconds} s to come back."
        if self.live is None or self.live.summary:
            return f"Game 2 starts in {seconds} s, with the sides swapped."
        if self._mover(self.live) is viewer:
            return f"Your move, as the {self._side(viewer).capitalize()}: {seconds} s left."
        return f"Waiting for {name}: {seconds} s."

    def caption(self, viewer: Contender) -> str:
        return f"game {self._number}: you {viewer.points:g}-{self._other(viewer).points:g}"

    def is_open(self) -> bool:
        """Whether a next game or a rematch is possible."""
        return self._absent() is None

    def declare_ready(self, contender: Contender) -> None:
        contender.ready = True
        if self.is_open() and not self._starting and all(each.ready for each in self.contenders):
            if self.verdict:
                self.verdict, self._number = "", 0
                self.contenders.reverse()
                for each in self.contenders:
                    each.points = each.missed = 0
            self._next_game()
        self._wake_both()

    def depart(self, contender: Contender, dropped: bool) -> None:
        """Only an identity can be recognised on its return, so a guest gets no grace."""
        contender.member = None
        if self.verdict:
            self._wake_both()
        elif dropped and not contender.account.is_guest():
            self._run_clock()
        else:
            self._forfeit(contender, "has left")

    def rejoin(self, member: Client) -> bool:
        """Also takes over from a connection that has died without the server noticing yet."""
        player = member.account.library.player
        for contender in self.contenders:
            if not self.verdict and not member.account.is_guest() and contender.account.library.player == player:
                earlier, contender.member, contender.account = contender.member, member, member.account
                if earlier:
                    earlier.go_home("The match continues in your other window.")
                self._seat(contender)
                self._run_clock()
                return True
        return False


class SeriesViewer(Viewer):
    def __init__(self, match: Series, contender: Contender, live: LiveMatch, side: str) -> None:
        super().__init__(live)
        self.match, self.contender, self.sides = match, contender, (side,)
        self._member = contender.member

    def play(self, move: str) -> None:
        self.contender.missed = 0
        super().play(move)

    def can_play(self) -> bool:
        return super().can_play() and self.match.is_open()

    def caption(self) -> str:
        return self.match.caption(self.contender)

    def status(self) -> str:
        return self.match.status(self.contender)

    def counts_seconds(self) -> bool:
        return not self.match.verdict

    def warning_on_leaving(self) -> str:
        return "" if self.match.verdict else "Leaving gives up the match. Press Esc again to leave."

    def again_label(self) -> str:
        return "" if not self.match.is_open() else "rematch" if self.match.verdict else "ready"

    def again(self) -> None:
        self.match.declare_ready(self.contender)

    def leave(self, dropped: bool) -> None:
        # Moving on to the match's next live, or to another window, is not leaving.
        if self.live is self.match.live and self._member is self.contender.member:
            self.match.depart(self.contender, dropped)
