"""A game in play, as screens see it: beats and a coach, never the state or the seed."""

from collections.abc import Callable
from functools import partial
from typing import Any

from arcade.engine.match import AnyBeat
from arcade.narration.narrator import AnyNarrator
from arcade.narration.review import hint_line
from arcade.rules.protocol import CHANCE, Move
from arcade.session.account import Account
from arcade.session.sitting import Sitting, Summary
from arcade.session.workers import Outcome, T, Worker, Workers


class _AbandonedError(Exception):
    """Stops a long solve that nobody is waiting for any more."""


class LiveMatch:
    """A beat appears in `beats` only after it has been stored."""

    def __init__(self, sitting: Sitting, workers: Workers) -> None:
        self._sitting = sitting
        self._workers = workers
        self._catalog = sitting.host.catalog
        self.game = sitting.match.game
        self.cabinet = self._catalog[self.game.name]
        self.daily = sitting.daily
        self.is_practice = sitting.is_practice
        self.beats: list[AnyBeat] = []
        self.view: Any = sitting.match.view
        self.turn = sitting.match.turn()
        self.listeners: list[Callable[[], None]] = []
        self.busy = False
        self.closed = False
        self.failure: Exception | None = None
        self.summary: Summary | None = None
        self.coach = self._catalog.ready_coach(self.game)
        self.solving: float | None = None
        if self.cabinet.coach and not self.coach:
            self.solving = 0.0
            self._run(workers.solve, lambda: self._catalog.coach(self.game, self._note_progress), self._solved)
        self._publish(None)

    def id_for(self, account: Account) -> int | None:
        return self._sitting.id_for(account)

    def is_ranked(self) -> bool:
        return self._sitting.is_ranked()

    def can_advance(self) -> bool:
        if self.busy or self.closed or self.turn is None or self.turn in self.game.humans():
            return False
        return self.turn == CHANCE or self.coach is not None or not self.game.plays_perfectly()

    def advance(self) -> None:
        self._move(lambda: self._sitting.advance(self.coach))

    def play(self, move: Move) -> None:
        self._move(lambda: self._sitting.play(move))

    def unrank(self, then: Callable[[], None]) -> None:
        self._run(self._workers.store, self._sitting.unrank, lambda _: then())

    def hint(self, narrator: AnyNarrator, then: Callable[[str], None]) -> None:
        view = self.view

        def think() -> str:
            coach = self._catalog.coach(self.game)
            return hint_line(coach, narrator, view) if coach else ""

        self.unrank(lambda: self._run(self._workers.solve, think, then))

    def catch_up(self) -> None:
        """Publishes moves that were made and stored without the table."""
        self._deliver(self._publish, lambda: None)

    def close(self) -> Sitting | None:
        """Returns the game if it is unfinished and only memory holds it."""
        self.closed = True
        self._run(self._workers.store, self._sitting.close, lambda _: None)
        return None if self._sitting.is_stored or self.summary else self._sitting

    def _move(self, job: Callable[[], None]) -> None:
        if not (self.busy or self.closed):
            self.busy = True
            self._run(self._workers.store, job, self._publish)

    def _publish(self, _: None) -> None:
        match = self._sitting.match
        self.beats += match.beats[len(self.beats) :]
        self.view, self.turn, self.busy = match.view, match.turn(), False
        if match.is_over():
            self.summary = self._sitting.summary()
            self._run(self._workers.solve, self._sitting.reviewed_summary, self._reviewed)

    def _reviewed(self, summary: Summary) -> None:
        self.summary = summary

    def _note_progress(self, share: float) -> None:
        if self.closed and not self.game.is_standard():
            raise _AbandonedError
        self.solving = max(0.0, share)

    def _solved(self, coach: Any) -> None:
        self.coach, self.solving = coach, None

    def _run(self, worker: Worker, job: Callable[[], T], then: Callable[[T], None]) -> None:
        worker(job, partial(self._deliver, then))

    def _deliver(self, then: Callable[[T], None], outcome: Outcome[T]) -> None:
        try:
            then(outcome())
        except _AbandonedError:
            pass
        except Exception as error:  # each screen at the table raises it again, on its own turn
            self.failure = error
        for listener in list(self.listeners):
            listener()
