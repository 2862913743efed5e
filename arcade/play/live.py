"""Runs a game in play, for full screen, plain mode, spectators and replays alike.

A move is made and stored on the store's worker, and only then published: its beat is added to `beats`, and the
listeners are called. So nobody sees a result that killing the arcade could take back. Everything public here shows
views only. The seed comes out in the `summary`, once the game is over.
"""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Generic, NamedTuple, cast

from arcade.analysis.coach import Coach, Progress, no_progress
from arcade.analysis.review import Review, chance_history, review
from arcade.engine.game import AnyGame, Beat, Game
from arcade.errors import ArcadeError, TooSlowError
from arcade.play.account import Account
from arcade.play.chores import chores_done, note_chore
from arcade.play.game_type import GameType
from arcade.play.mode import Advantages, Ending, Mode, Star
from arcade.play.reviews import store_review
from arcade.play.save import Save
from arcade.play.stages import measure
from arcade.play.workers import Job, T, done, start
from arcade.rules.protocol import Move, Opaque, Seat, State
from arcade.store.scores import Placing

_NEXT_TO_NOTHING = 0.005  # a chance that the screen shows as "<1%"


class AbandonedError(Exception):
    """Stops a solver whose result nobody wants any longer."""


class Summary(NamedTuple, Generic[State]):
    """What may be told once a game is over."""

    seed: int
    placing: Placing | None
    review: Review[State] | None = None
    chance_history: tuple[float, ...] = ()  # how the first seat stood, at the start and after each beat
    stars: Sequence[Star] = ()
    rules_of_thumb: Mapping[str, float] = {}  # the chance that each rule of thumb has on this stage


class LiveGame(Generic[State]):
    """A game, with the saves that store it and the listeners that show it."""

    def __init__(
        self, game: Game[State], mode: Mode, owner: Account, saves: list[Save], advantages: Advantages
    ) -> None:
        """Puts a game in play, on the workers and within the limits of `owner`."""
        self.game_type = cast("GameType[State]", owner.catalog[game.rules.name])
        self.mode = mode
        self.setup = replace(game.setup, seed=None)
        self.rules = game.rules
        self.title = self.game_type.title_of(game.setup)
        self.beats: list[Beat[State]] = list(game.beats)
        self.opening_beats = game.opening_beats
        self.view = game.view
        self.turn = game.turn
        self.listeners: list[Callable[[], None]] = []
        self.busy = False  # a move is being stored
        self.closed = False
        self.failure: Exception | None = None  # each screen raises it again, on its own turn
        self.summary: Summary[State] | None = Summary(game.seed, None) if game.is_over() else None
        self.coach = self.game_type.solutions.ready(self.rules)
        self.solving: float | None = None  # the share that is done
        self.why_unsolved: str | None = None  # if the solver has given up
        self._game, self._owner, self._saves, self._advantages = game, owner, saves, advantages
        self._solve_job: Job[None] | None = None
        self._review_job: Job[None] | None = None
        self._is_abandoned = False
        self._chances: Mapping[Seat, float] | None = None
        self._view_of_chances: State | None = None

    # What can be asked.

    def id_for(self, account: Account) -> int | None:
        """Returns the game's number in that person's history, if the store has all of it."""
        return next((save.id for save in self._saves if save.is_current and save.account.is_same_person(account)), None)

    def holds(self, game_id: int) -> bool:
        """Returns whether that is this game's number, even if the store is behind."""
        return any(save.id == game_id for save in self._saves)

    def is_unsaved(self) -> bool:
        """Returns whether the store should have the game as it stands, and does not."""
        return any(not save.is_current for save in self._saves)

    def is_only_in_memory(self) -> bool:
        """Returns whether the game is unfinished, and the store could not give it back."""
        return self.summary is None and (not self._saves or self.is_unsaved())

    def advantages(self) -> Advantages:
        """Returns what help the player has had. The store may know of an earlier try."""
        return self._saves[0].advantages if self._saves else self._advantages

    def is_ranked(self) -> bool:
        """Returns whether the game counts, as things stand."""
        return self.mode.is_ranked(cast(AnyGame, self._game), self.advantages())

    def cost_of_hint(self) -> str:
        """Returns what a hint would cost beyond this game's rank, as a sentence, or nothing."""
        return self.mode.cost_of_hint(cast(AnyGame, self._game).setup)

    def finished_game(self) -> Game[State]:
        """Returns the whole game, secrets and all, once it is over."""
        assert self.summary is not None
        return self._game

    def ending(self: "LiveGame[Opaque]") -> Ending:
        """Returns what a mode needs to know of the finished game. A mode sees any game's state as `Opaque`."""
        assert self.summary is not None
        return Ending(self._owner, self.setup, self.view, self.advantages(), self.summary.review)

    def chances(self, view: State) -> Mapping[Seat, float] | None:
        """Returns each seat's chance in a view, once the coach is ready. Every frame asks, so the latest is kept."""
        if self.coach and len(self.rules.seats) > 1 and view is not self._view_of_chances:
            self._chances, self._view_of_chances = self.coach.chances(view), view
        return self._chances

    def is_decided(self) -> bool:
        """Returns whether a person who plays alone is to move, and one ending is all but sure whatever they choose."""
        chances = self.chances(self.view)
        if not (self.coach and chances and self.setup.people == (self.turn,)):
            return False
        likeliest = max(*chances.values(), 1 - sum(chances.values()))
        if likeliest < 1 - _NEXT_TO_NOTHING:
            return False
        worths = [worth.chance for worth in self.coach.worths(self.view).values()]
        return max(worths) - min(worths) < _NEXT_TO_NOTHING

    def can_hand_over(self) -> bool:
        """Returns whether the player may leave a chore, such as the quest in hand, to the computer.

        That needs a stage, and one of its kind finished before.
        """
        return self.setup.stage is not None and self.game_type.chore(self.view) in chores_done(self._owner)

    def waits_for_solver(self) -> bool:
        """Returns whether the player to move cannot answer until the game is solved."""
        player = self.setup.players.get(self.turn or "")
        return player is not None and player.uses_solver and self.coach is None and not self.why_unsolved

    def can_advance(self) -> bool:
        """Returns whether the dice or a computer player could move now."""
        cannot_move = self.busy or self.closed or self.turn is None or self.waits_for_solver()
        return not cannot_move and self.turn not in self.setup.people

    # What can be done. A job that fails leaves its error in `failure`, since often nobody awaits it.

    def advance(self) -> Job[None]:
        """Lets the dice or a computer player move."""
        return self._move(self._game.advance)

    def play(self, move: Move) -> Job[None]:
        """Makes a person's choice."""
        return self._move(partial(self._choose, move))

    def finish(self) -> Job[None]:
        """Plays a game that `is_decided` to its end, with best play. That is not a hint."""
        return self._move(partial(self._play_best_while, lambda view: True))

    def hand_over(self) -> Job[None]:
        """Has the chore that is in hand done with best play, once the `coach` is ready. That is not a hint."""
        return self._move(partial(self._play_best_while, self.game_type.chore))

    def note_hint(self) -> Job[None]:
        """Stores that the player had help. It comes before the help, so that killing the arcade cannot hide it."""
        return self._owner.workers.store.submit(self._store_hint)

    def consult(self, question: Callable[[Coach[State]], T]) -> Job[T]:
        """Asks the coach something, on a worker."""
        return self._owner.workers.solve.submit(lambda: question(self.game_type.coach(self.rules)))

    def solve(self, progress: Progress = no_progress) -> Job[None]:
        """Gets the `coach` ready, if the game has one."""
        if self.coach or self.why_unsolved or not self.game_type.has_solver:
            return done(None)
        if self._solve_job is None:
            self.solving = 0.0
            self._solve_job = start(self._telling_listeners(self._solve, progress))
        return self._solve_job

    def review(self: "LiveGame[Opaque]") -> Job[None]:
        """Adds the review to a finished game's `summary`, and counts it in the player's standing."""
        if self.summary is None or self.why_unsolved or not self.game_type.has_solver:
            return done(None)
        if self._review_job is None:
            self._review_job = start(self._telling_listeners(self._review, self.summary))
        return self._review_job

    def close(self) -> Job[None]:
        """Ends play here. The job ends when others can open the game."""
        self.closed = True
        self.drop_unwanted_work()
        self._tell_listeners()
        return self._owner.workers.store.submit(self._close_saves)

    def reopened(self) -> "LiveGame[State]":
        """Returns a closed game that `is_only_in_memory`, in play again."""
        for save in self._saves:
            save.is_open = True
        return LiveGame(self._game, self.mode, self._owner, self._saves, self._advantages)

    def drop_unwanted_work(self) -> None:
        """Stops solving and reviewing, once the game is closed and nobody is looking."""
        if self.closed and not self.listeners:
            self._is_abandoned = True
            for job in filter(None, (self._solve_job, self._review_job)):
                job.cancel()

    # On the event loop.

    def _move(self, make: Callable[[], object]) -> Job[None]:
        if self.busy or self.closed:
            return done(None)
        self.busy = True
        stored = self._owner.workers.store.submit(self._make_and_store, make)
        return start(self._telling_listeners(self._publish, stored))

    async def _publish(self, stored: Job[None]) -> None:
        await stored
        game = self._game
        # The opening moves may have stopped in the middle of a beat, so the latest one is copied again.
        settled = max(0, len(self.beats) - 1)
        self.beats[settled:] = game.beats[settled:]
        self.view, self.turn, self.busy = game.view, game.turn, False
        if game.is_over():
            self.summary = Summary(game.seed, next((save.placing for save in self._saves), None))

    async def _solve(self, progress: Progress) -> None:
        def report(share: float) -> None:
            self._go_on_unless_abandoned(share)
            self.solving = max(0.0, share)
            progress(share)

        self.coach = await self._unless_too_slow(partial(self.game_type.solutions.coach, self.rules, report))
        self.solving = None

    async def _review(self: "LiveGame[Opaque]", summary: Summary[Opaque]) -> None:
        self.summary = await self._unless_too_slow(partial(self._reviewed, summary)) or summary
        if self.summary.review and self.setup.stage and len(self.setup.people) == 1 and not self.setup.is_retry:
            self._tell_listeners()  # the review need not wait for the rules of thumb
            with suppress(TooSlowError):
                figures = await self.consult(partial(measure, self.game_type, self.setup))
                self.summary = self.summary._replace(rules_of_thumb=figures.rules_of_thumb)

    async def _unless_too_slow(self, think: Callable[[], T]) -> T | None:
        """Returns None if the solver gives up, after which the game goes on without a coach."""
        try:
            return await self._owner.workers.solve.submit(think)
        except TooSlowError as error:
            self.why_unsolved = str(error)
            return None

    async def _telling_listeners(self, work: Callable[[T], Awaitable[None]], argument: T) -> None:
        try:
            await work(argument)
        except AbandonedError:
            return
        except Exception as error:
            self.failure = error
        self._tell_listeners()

    def _tell_listeners(self) -> None:
        for listener in list(self.listeners):
            listener()

    # On the workers.

    def _choose(self, move: Move) -> None:
        limit = self._owner.venue.most_moves
        if limit and len(self._game.moves) >= limit:
            raise ArcadeError(f"a game here is limited to {limit:,} moves")
        before, _, after = self._game.play(move)
        if (chore := self.game_type.chore(before)) and not self.game_type.chore(after):
            note_chore(self._owner, chore)

    def _play_best_while(self, goes_on: Callable[[State], object]) -> None:
        game = self._game
        assert self.coach is not None
        while not game.is_over() and goes_on(game.view):
            self._choose(self.coach.best_move(game.view))
            game.run()

    def _make_and_store(self, make: Callable[[], object]) -> None:
        make()
        for save in self._saves:
            save.write()
        self.mode.note_move(self._owner, cast(AnyGame, self._game), self.advantages())

    def _store_hint(self) -> None:
        self._advantages = self._advantages._replace(took_hint=True)
        for save in self._saves:
            save.advantages = save.advantages._replace(took_hint=True)
            save.write()
        self.mode.note_move(self._owner, cast(AnyGame, self._game), self.advantages())

    def _close_saves(self) -> None:
        for save in self._saves:
            save.close()

    def _go_on_unless_abandoned(self, share: float) -> None:
        if self._is_abandoned:
            raise AbandonedError

    def _reviewed(self: "LiveGame[Opaque]", summary: Summary[Opaque]) -> Summary[Opaque]:
        game = self._game
        coach = self.game_type.solutions.coach(self.rules, self._go_on_unless_abandoned)
        assert coach is not None
        found = review(game, coach, self._go_on_unless_abandoned)
        for save in self._saves:
            if found.decisions and save.is_current and save.id:
                seat = save.pairing.seat if save.pairing else None
                store_review(save.account, self.mode, save.id, game.setup, found, save.is_ranked(), seat)
        stars = self.mode.award_stars(self._owner, game.setup, found) if self.is_ranked() else []
        return summary._replace(review=found, chance_history=chance_history(game, coach), stars=stars)


AnyLiveGame = LiveGame[Opaque]
