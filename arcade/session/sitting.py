"""A game that is stored as it is played. Every method here may block, so hosts call them from a worker."""

from typing import NamedTuple, Self

from arcade.analysis.coach import AnyCoach, WinCoach
from arcade.analysis.review import Review
from arcade.engine.dice import daily_seed, fresh_seed
from arcade.engine.match import AnyMatch, Match
from arcade.errors import ArcadeError, BadInputError
from arcade.rules.protocol import Move
from arcade.session.account import Account
from arcade.session.cabinet import Setup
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
    def __init__(self, match: AnyMatch, host: Account, daily: str | None = None) -> None:
        self.match = match
        self.host = host
        self.daily = daily
        self.saves: list[tuple[Account, Save]] = []  # one for each player whose history gets the game
        self.is_stored = False
        self.is_practice = False  # a daily game after the first try

    @classmethod
    def begin(cls, account: Account, setup: Setup) -> Self:
        """An unfinished first try at today's daily game is continued instead."""
        game, seed, date = setup.game, setup.seed, account.today() if setup.daily else None
        practice = False
        if date:
            if account.is_guest():
                raise BadInputError("the daily voyage needs an identity: connect with an SSH key")
            first_try = account.library.first_daily_try(date)
            if first_try and not first_try.outcome:
                return cls.resume(account, first_try.id)
            if practice := first_try is not None:
                account.notices.append("You have had today's try, so this one is practice.")
            seed = daily_seed(date, account.daily_secret)
        sitting = cls(Match(game, fresh_seed() if seed is None else seed), account, date)
        sitting.is_practice = practice
        sitting.store_for(account, ranked=setup.seed is None and game.is_standard() and len(game.humans()) < 2)
        return sitting

    @classmethod
    def resume(cls, account: Account, game_id: int | None = None) -> Self:
        """With no id, the unfinished game that was played last."""
        if game_id is None:
            latest = account.library.latest_unfinished()
            if latest is None:
                raise ArcadeError("there is no unfinished game to resume")
            game_id = latest.id
        save, match = Save.reopen(account.library, game_id, lambda record: record.rebuild(account.catalog.games))
        sitting = cls(match, account, save.daily)
        sitting.saves, sitting.is_stored = [(account, save)], True
        first_try = account.library.first_daily_try(save.daily) if save.daily else None
        sitting.is_practice = first_try is not None and first_try.id != game_id
        return sitting

    def store_for(self, account: Account, ranked: bool) -> None:
        if not account.is_guest():
            self.saves.append((account, Save(account.library, ranked, self.daily)))
            self._store()

    def id_for(self, account: Account) -> int | None:
        player = account.library.player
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
        for account, save in self.saves:
            trouble: object = account.library.database.trouble
            try:
                save.write(self.match)
            except StoreError as error:
                trouble, failures = error, failures + 1
            if trouble:
                account.say_unsaved(trouble)
        self.is_stored = failures < len(self.saves)

    def summary(self) -> Summary:
        return Summary(self.match.seed, next((save.placing for _, save in self.saves), None))

    def reviewed_summary(self) -> Summary:
        verdict, coach = self.host.review(self.match), self.host.catalog.coach(self.match.game)
        for account, save in self.saves:
            if verdict and verdict.decisions and save.ranked and save.id:
                account.grade(save.id, self.match, verdict)
        views = [self.match.game.start(), *(beat.after for beat in self.match.beats)]
        swing = tuple(map(coach.value, views)) if isinstance(coach, WinCoach) else ()
        return self.summary()._replace(review=verdict, swing=swing)

    def close(self) -> None:
        for _, save in self.saves:
            save.close()
