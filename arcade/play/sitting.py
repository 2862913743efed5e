"""A game that is stored as it is played. Every method here may block, so hosts call them from a worker."""

from typing import NamedTuple, Self

from arcade.analysis.coach import AnyCoach, WinCoach
from arcade.analysis.review import Review
from arcade.engine.dice import daily_seed, fresh_seed
from arcade.engine.match import AnyMatch, Match
from arcade.errors import ArcadeError, BadInputError
from arcade.play.cabinet import Setup
from arcade.play.visitor import Visitor
from arcade.rules.game import Move
from arcade.store.database import StoreError
from arcade.store.save import Save
from arcade.store.standings import Placing


class Summary(NamedTuple):
    """What may be told once a game is over."""

    seed: int
    placing: Placing | None
    review: Review | None = None
    swing: tuple[float, ...] = ()  # the first side's chance after each beat


class Sitting:
    def __init__(self, match: AnyMatch, host: Visitor, daily: str | None = None) -> None:
        self.match = match
        self.host = host
        self.daily = daily
        self.saves: list[tuple[Visitor, Save]] = []  # one for each player whose history gets the game
        self.is_stored = False
        self.is_practice = False  # a daily game after the first try

    @classmethod
    def begin(cls, visitor: Visitor, setup: Setup) -> Self:
        """An unfinished first try at today's daily game is continued instead."""
        game, seed, date = setup.game, setup.seed, visitor.today() if setup.daily else None
        practice = False
        if date:
            if visitor.is_guest():
                raise BadInputError("the daily voyage needs an identity: connect with an SSH key")
            first_try = visitor.library.first_daily_try(date)
            if first_try and not first_try.outcome:
                return cls.resume(visitor, first_try.id)
            if practice := first_try is not None:
                visitor.notices.append("You have had today's try, so this one is practice.")
            seed = daily_seed(date, visitor.daily_secret)
        sitting = cls(Match(game, fresh_seed() if seed is None else seed), visitor, date)
        sitting.is_practice = practice
        sitting.store_for(visitor, ranked=setup.seed is None and game.is_standard() and len(game.humans()) < 2)
        return sitting

    @classmethod
    def resume(cls, visitor: Visitor, game_id: int | None = None) -> Self:
        """With no id, the unfinished game that was played last."""
        if game_id is None:
            latest = visitor.library.latest_unfinished()
            if latest is None:
                raise ArcadeError("there is no unfinished game to resume")
            game_id = latest.id
        save, match = Save.reopen(visitor.library, game_id, lambda record: record.rebuild(visitor.catalog.games))
        sitting = cls(match, visitor, save.daily)
        sitting.saves, sitting.is_stored = [(visitor, save)], True
        first_try = visitor.library.first_daily_try(save.daily) if save.daily else None
        sitting.is_practice = first_try is not None and first_try.id != game_id
        return sitting

    def store_for(self, visitor: Visitor, ranked: bool) -> None:
        if not visitor.is_guest():
            self.saves.append((visitor, Save(visitor.library, ranked, self.daily)))
            self._store()

    def id_for(self, visitor: Visitor) -> int | None:
        player = visitor.library.player
        return next((save.id for _, save in self.saves if self.is_stored and save.library.player == player), None)

    def is_ranked(self) -> bool:
        return self.is_stored and any(save.ranked for _, save in self.saves)

    def play(self, move: Move) -> None:
        limit = self.host.most_moves
        if limit and len(self.match.moves) >= limit:
            raise ArcadeError(f"a game here is limited to {limit:,} moves")
        self.match.play(move)
        self._store()

    def advance(self, coach: AnyCoach | None) -> None:
        self.match.advance(coach.best_move if coach and self.match.game.plays_perfectly() else None)
        self._store()

    def unrank(self) -> None:
        """Stored before the hint is shown, so that killing the arcade cannot hide it."""
        for _, save in self.saves:
            save.ranked = False
        self._store()

    def _store(self) -> None:
        failures = 0
        for visitor, save in self.saves:
            trouble: object = visitor.library.database.trouble
            try:
                save.write(self.match)
            except StoreError as error:
                trouble, failures = error, failures + 1
            if trouble:
                visitor.say_unsaved(trouble)
        self.is_stored = failures < len(self.saves)

    def summary(self) -> Summary:
        return Summary(self.match.seed, next((save.placing for _, save in self.saves), None))

    def reviewed_summary(self) -> Summary:
        verdict, coach = self.host.review(self.match), self.host.catalog.coach(self.match.game)
        for visitor, save in self.saves:
            if verdict and verdict.decisions and save.ranked and save.id:
                visitor.grade(save.id, self.match, verdict)
        views = [self.match.game.start(), *(beat.after for beat in self.match.beats)]
        swing = tuple(map(coach.value, views)) if isinstance(coach, WinCoach) else ()
        return self.summary()._replace(review=verdict, swing=swing)

    def close(self) -> None:
        for _, save in self.saves:
            save.close()
