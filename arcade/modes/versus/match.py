"""A match: two games between two people on a server, with the seats swapped.

    phase      what is awaited       the clock runs out             then
    DEALING    the store                                            PLAYING, or OVER if dealing fails
    PLAYING    a move                a stand-in makes it            INTERVAL after the first game, OVER after the last
    INTERVAL   both to be ready      the next game starts anyway    DEALING
    OVER       both to ask again                                    DEALING, for a rematch

While one of the two is disconnected the phase stands still, and their grace runs in place of its clock. Running out of
grace, missing three turns in a row, walking away, a ban or a removal forfeits, which leads from any phase to OVER.

With both gone the match is `adjourned`: no clock runs, and leaving costs nothing, until both are back. It is stored as
each game begins and ends, and one that a stopped server left is taken up adjourned too.
"""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from arcade.engine.dice import fresh_seed
from arcade.modes.versus.countdown import Countdown, Timers
from arcade.modes.versus.match_setup import (
    GAMES,
    Adjourned,
    MatchSetup,
    begin_together,
    catch_up_on_grades,
    pairings,
    seating_of,
    verdict_on,
)
from arcade.play.account import Account
from arcade.play.live import AnyLiveGame
from arcade.play.session import Session
from arcade.play.workers import Job, start
from arcade.rules.protocol import AnyRules, Opaque, Seat
from arcade.store.matches import Contestant, MatchRow, keep_match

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
class MatchPlayer:
    """One of a match's two players, and how they stand."""

    account: Account
    session: Session | None  # None while disconnected, or once gone
    seat: Seat = ""
    points: float = 0
    ready: bool = False
    missed: int = 0


class Match:
    """Runs the games, the clock and the score."""

    def __init__(
        self,
        accounts: Sequence[Account],
        match_setup: MatchSetup,
        timers: Timers,
        clocks: Clocks,
        ended: Callable[["Match"], object],
        show: Callable[["Match", Session], None],
    ) -> None:
        """The first account takes the first seat first. `ended` is called once no rematch is possible."""
        self._show = show
        self.phase = Phase.DEALING
        self.verdict = ""
        self.live: AnyLiveGame | None = None
        self.is_adjourned = False
        self.spectators: set[Session] = set()
        self._players = [MatchPlayer(account, None) for account in accounts]
        self._match_setup, self._key = match_setup, str(fresh_seed())
        self._store = accounts[0].workers.store
        self._forfeiter: MatchPlayer | None = None
        self._timers, self._clocks, self._ended = timers, clocks, ended
        self._number = 0  # of the game in play, from 1
        self._beats_seen = 0
        self.countdown = Countdown(timers)

    def begin(self, sessions: Sequence[Session]) -> None:
        """Starts a new match."""
        for player, session in zip(self._players, sessions, strict=True):
            player.session = session
        self._deal()

    def take_up(self, key: str, so_far: Adjourned) -> None:
        """Goes on with a match that a server left when it stopped."""
        self._key = key
        for game in so_far.games[:-1]:
            self._seat_for_next_game()
            self._count(game.rules, game.view)
        if so_far.live is None:
            self._deal()
        else:
            self._start_game(so_far.live)

    def accounts(self) -> list[Account]:
        """Returns the two players, connected or not."""
        return [player.account for player in self._players]

    def _names(self) -> list[str]:
        return [str(player.account.name) for player in self._players]

    def _row(self) -> MatchRow:
        setup = self._match_setup.setup
        return MatchRow(
            key=self._key,
            identities=[account.library.identity for account in self.accounts()],
            names=self._names(),
            mode=setup.mode,
            stage=setup.stage.text if setup.stage else None,
            league=self._match_setup.league,
            points=[player.points for player in self._players],
            verdict=self.verdict or None,
            forfeiter=self._players.index(self._forfeiter) if self._forfeiter else None,
        )

    def _record(self) -> None:
        """Queues the match's row behind its game's moves. It awaits nothing, so a server that stops still stores it."""
        accounts = self.accounts()
        if not all(account.is_guest() for account in accounts):
            self._store.submit(keep_match, accounts[0].library.database, self._row())

    def player_of(self, session: Session) -> MatchPlayer | None:
        """Returns the player who is in that session, or None for anybody else."""
        return next((player for player in self._players if player.session is session), None)

    def _other(self, player: MatchPlayer) -> MatchPlayer:
        return next(other for other in self._players if other is not player)

    def _absent(self) -> MatchPlayer | None:
        return next((player for player in self._players if player.session is None), None)

    def _mover(self) -> MatchPlayer | None:
        return next((player for player in self._players if self.live and player.seat == self.live.turn), None)

    # From phase to phase.

    def _enter(self, phase: Phase) -> None:
        self.phase = phase
        self.countdown.reset()
        if phase in (Phase.DEALING, Phase.OVER) and self.live and not self.live.closed:
            self.live.close()
        self._run_clock()

    def _deal(self) -> None:
        self._enter(Phase.DEALING)
        self._store = self.accounts()[0].workers.store  # the game's moves go there, and one queue keeps them in order
        self._record()
        self._begin_next_game()

    def _begin_next_game(self) -> None:
        accounts, setup = self.accounts(), self._match_setup.setup
        seating = pairings(self._key, accounts, setup, self._number + 1)
        dealt = self._store.submit(begin_together, accounts, setup, seating)
        start(self._start_once_dealt(dealt))

    async def _start_once_dealt(self, dealt: Job[AnyLiveGame]) -> None:
        try:
            live = await dealt
        except Exception:
            self._call_off()
            raise  # for the host's log
        self._start_game(live)

    def _call_off(self) -> None:
        """Ends a match whose next game cannot be begun. Nobody wins, so a league's fixture is still to be played."""
        if self.phase is Phase.OVER:
            return
        self.verdict = "The match is called off, because its game could not be begun."
        self._match_setup = self._match_setup._replace(league=None)
        audience = self._audience()
        for player in self._players:
            player.session = None
        self._enter(Phase.OVER)
        self._record()
        for session in audience:
            session.go_home(self.verdict)

    def _seat_for_next_game(self) -> None:
        self._number += 1
        seating = pairings(self._key, self.accounts(), self._match_setup.setup, self._number)
        for player, pairing in zip(self._players, seating, strict=True):
            player.seat, player.ready = pairing.seat, False

    def _start_game(self, live: AnyLiveGame) -> None:
        if self.phase is Phase.OVER:
            live.close()
            return
        self.live, self._beats_seen = live, -1
        self._seat_for_next_game()
        self._enter(Phase.PLAYING)
        live.listeners.append(self._on_change)
        for session in self._audience():
            self._show(self, session)
        self._on_change()

    async def _grade_after(self, reviewed: Job[None], key: str) -> None:
        await asyncio.wait([reviewed])  # which also returns if the review is given up
        await catch_up_on_grades(self._players[0].account, self._timers, key)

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

    def _count(self, rules: AnyRules, view: Opaque) -> None:
        for player in self._players:
            player.points += rules.payoff(rules.outcome(view), player.seat)

    def _score(self, live: AnyLiveGame) -> None:
        self._count(live.rules, live.view)
        reviewed = live.review()
        if self._match_setup.league:
            start(self._grade_after(reviewed, self._key))
        if self._number < GAMES:
            self._enter(Phase.INTERVAL)
        else:
            self.verdict = verdict_on(self._names(), [player.points for player in self._players])
            self._enter(Phase.OVER)
        self._record()

    def _forfeit(self, loser: MatchPlayer, why: str) -> None:
        self._forfeiter = loser
        self.verdict = f"{loser.account.name} {why}, so {self._other(loser).account.name} wins the match."
        cut_short = self.phase
        self._enter(Phase.OVER)
        if cut_short is Phase.INTERVAL:
            self._begin_next_game()  # only to be closed, so that both histories show the forfeit
        self._record()  # last, because it closes the games that it finds in the store

    def _rematch(self) -> None:
        self.verdict, self._number, self._forfeiter = "", 0, None
        self._key = str(fresh_seed())
        self._match_setup = self._match_setup._replace(league=None)
        self._players.reverse()
        for player in self._players:
            player.points = player.missed = 0
        self._deal()

    # The clock.

    def _run_clock(self) -> None:
        absent = self._absent()
        if self.phase is Phase.OVER or absent is None:
            self.is_adjourned = False
        elif self.is_deserted():
            self.is_adjourned = True
        if self.phase is Phase.OVER and absent:
            self._ended(self)
        elif self.is_adjourned:
            self.countdown.reset()
        elif self.phase in (Phase.PLAYING, Phase.INTERVAL) and absent:
            forfeit = partial(self._forfeit, absent, "did not come back")
            self.countdown.run(f"grace {absent.seat}", self._clocks.grace, forfeit)
        elif self.phase is Phase.PLAYING:
            self.countdown.run("turn", self._clocks.turn, self._move_for_latecomer)
        elif self.phase is Phase.INTERVAL:
            self.countdown.run("interval", self._clocks.interval, self._deal)
        self._wake_all()

    def _move_for_latecomer(self) -> None:
        late = self._mover()
        if late is None or self.live is None or self.live.busy:
            return
        late.missed += 1
        if late.missed == MISSED_TURNS:
            self._forfeit(late, f"missed {MISSED_TURNS} turns")
        else:
            stand_in = self.live.game_type.player(self.live.game_type.stand_in, self.live.rules)
            self.live.play(stand_in.candidates(self.live.view)[0])

    def _audience(self) -> list[Session]:
        return [*(player.session for player in self._players if player.session), *self.spectators]

    def _wake_all(self) -> None:
        for session in self._audience():
            session.wake()

    # What the two can see and do.

    def status(self, player: MatchPlayer) -> str:
        """Returns what is going on, as that player sees it."""
        other, seconds = self._other(player), self.countdown.text()
        name = other.account.name
        if self.phase is Phase.OVER:
            if other.session and other.ready:
                return f"{self.verdict} {name} wants a rematch."
            return f"{self.verdict} Rematch offered." if other.session and player.ready else self.verdict
        if self.is_adjourned:
            return f"The match goes on when {name} is back. You can leave until then."
        if other.session is None:
            return f"{name} has lost the connection, and has {seconds} to come back."
        if self.phase is Phase.DEALING:
            return ""
        if self.phase is Phase.INTERVAL:
            return f"Game {self._number + 1} starts in {seconds}, with the sides swapped."
        if self._mover() is player:
            return f"Your move, as the {player.seat.capitalize()}: {seconds} left."
        return f"Waiting for {name}: {seconds}."

    def seating(self) -> str:
        """Returns who is in which seat."""
        return seating_of(self._names(), [player.seat for player in self._players])

    def is_running(self) -> bool:
        """Returns whether its clock is running, so that leaving would give it up."""
        return self.phase is not Phase.OVER and not self.is_adjourned

    def is_between(self, *accounts: Account) -> bool:
        """Returns whether all those people play in it."""
        return all(any(player.account.is_same_person(account) for player in self._players) for account in accounts)

    def caption(self, player: MatchPlayer | None) -> str:
        """Returns the score, as that player sees it, or as a spectator does."""
        if player is None:
            first, second = self._players
            return f"{first.account.name} {first.points:g}-{second.points:g} {second.account.name}"
        return f"game {self._number}: you {player.points:g}-{self._other(player).points:g}"

    def has_both(self) -> bool:
        """Returns whether both are connected."""
        return self._absent() is None

    def is_deserted(self) -> bool:
        """Returns whether neither is connected."""
        return all(player.session is None for player in self._players)

    def declare_ready(self, player: MatchPlayer) -> None:
        """Notes that a player is ready. Once both are, the next game or the rematch starts."""
        player.ready = True
        if self.has_both() and all(each.ready for each in self._players):
            if self.phase is Phase.INTERVAL:
                self._deal()
            elif self.phase is Phase.OVER:
                self._rematch()
        self._wake_all()

    def depart(self, session: Session, dropped: bool) -> None:
        """Notes that somebody has gone. A guest could not be recognised on their return, so gets no grace."""
        player = self.player_of(session)
        if player is None:
            return
        player.session = None
        if not self.is_running() or (dropped and not player.account.is_guest()):
            self._run_clock()
        else:
            self._forfeit(player, "has left")

    def follow(self, news: Mapping[str, Contestant | None]) -> None:
        """Takes in what has become of the players, by the identity that each had. None is for one who was removed."""
        banned, removed = [], []
        for player in self._players:
            account = player.account
            if account.library.identity not in news:
                continue
            stored = news[account.library.identity]
            if stored is None:
                removed.append(player)
                continue
            account.library.identity, account.name = stored.identity, stored.name
            if stored.is_banned:
                banned.append(player)
        if self.phase is Phase.OVER:
            return
        if removed:
            self._forfeit(removed[0], "has left")
        elif len(banned) == 1:  # if both are, it waits for one to be let in again
            self._forfeit(banned[0], "has left")

    def rejoin(self, session: Session) -> bool:
        """Seats one of the two again, if this is one. It also takes over from a connection that only seems alive."""
        player = next((player for player in self._players if player.account.is_same_person(session.account)), None)
        if player is None or self.phase is Phase.OVER:
            return False
        earlier = player.session
        player.session, player.account = session, session.account
        if earlier and earlier is not session:
            earlier.go_home("The match continues in your other window.")
        self._show(self, session)
        self._run_clock()
        return True
