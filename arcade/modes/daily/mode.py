"""The daily: a generated stage of each game, the same for everybody who shares the date and the secret."""

import time
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from arcade.analysis.coach import Progress, no_progress
from arcade.analysis.review import AnyReview, review
from arcade.engine.dice import daily_seed, fresh_seed
from arcade.engine.setup import AnySetup
from arcade.errors import ArcadeError, BadInputError
from arcade.narration.listings import standing_of
from arcade.narration.review import share_lines
from arcade.narration.stages import daily_share_lines
from arcade.play.account import Account
from arcade.play.disclosure import is_sealed
from arcade.play.game_type import AnyGameType
from arcade.play.generator import NoStageError, generate
from arcade.play.history import finished_game
from arcade.play.mode import Advantages, Deal, Ending, Mode, Step, Visit
from arcade.play.route import Command
from arcade.rules.protocol import Opaque
from arcade.store.days import is_in_time
from arcade.store.library import Entry
from arcade.store.mode_states import daily_streak, note_days_games
from arcade.store.scores import Measure, ScoreTable
from arcade.text import counted

DAILY = "daily"  # the first word of a daily stage's label


class DailyStage(NamedTuple):
    """One of a day's stages, and the player's first try at it."""

    setup: AnySetup
    first_try: Entry | None
    review: AnyReview | None  # once that is finished


class Day(NamedTuple):
    """One player's day."""

    date: str
    stages: list[DailyStage]
    streak: int

    def unplayed(self) -> list[DailyStage]:
        """Returns the stages whose first try is not finished."""
        return [stage for stage in self.stages if stage.review is None]

    def share_lines(self) -> list[str]:
        """Returns something to paste to friends, once all are played."""
        reviews = {
            stage.setup.rules.name: (stage.review, standing_of(stage.first_try))
            for stage in self.stages
            if stage.review and stage.first_try
        }
        return [] if self.unplayed() else daily_share_lines(self.date, self.streak, reviews)


class Daily(Mode):
    """A daily stage or the daily voyage. Its dice belong to a date, and only the first try counts."""

    def owns(self, setup: AnySetup) -> bool:
        return setup.daily or setup.date is not None or setup.mode.startswith(f"{DAILY} ")

    def briefing(self, setup: AnySetup) -> list[str]:
        if setup.is_past_day:
            return [f"The daily of {setup.date} is over, so this game is not ranked."]
        return ["Your first try counts, by the points that it loses to mistakes."]

    async def prepare(self, account: Account, setup: AnySetup) -> AnySetup:
        """A stage that was put on screen before midnight gives way to today's, since that is what they came for."""
        today = account.venue.today()
        if setup.daily and setup.stage and not setup.is_past_day and setup.date != today:
            return await account.workers.solve.submit(daily_setup, account, account.catalog[setup.rules.name], today)
        return setup

    def deal(self, account: Account, setup: AnySetup) -> Deal:
        if not setup.daily:  # the same stage again, with dice of its own
            return super().deal(account, setup).as_practice()
        if account.is_guest():
            raise BadInputError(f"the {_title(account, setup)} needs an identity: connect with an SSH key")
        day = setup.date or account.venue.today()
        first_try = account.library.first_daily_try(day, setup.mode)
        if first_try and not first_try.outcome:
            return Deal(setup, Advantages(), unfinished=first_try.id)
        if first_try and not setup.is_past_day:
            account.notices.append("You have had today's try, so this one is practice.")
        is_practice, is_secret = first_try is not None or setup.is_past_day, is_sealed(account, day)
        occasion = f"{day}/{setup.rules.name}" if setup.stage else day
        # Practice with the real dice would uncover every secret of a daily that others have still to play.
        seed = fresh_seed() if is_practice and is_secret else daily_seed(occasion, account.venue.secret)
        return Deal(replace(setup, seed=seed, date=day, is_sealed=is_secret), Advantages(is_practice=is_practice))

    def resume(self, account: Account, entry: Entry) -> Advantages:
        advantages = super().resume(account, entry)
        if entry.daily is None or advantages.knew_seed:  # it did not begin as a ranked first try
            return advantages._replace(is_practice=True)
        if _is_over(account, entry.daily):
            account.notices.append(f"The daily of {entry.daily} is over, so this game is no longer ranked.")
            return advantages._replace(is_practice=True)
        return advantages

    def is_too_late(self, account: Account, setup: AnySetup) -> bool:
        return setup.date is not None and _is_over(account, setup.date)

    def caption(self, setup: AnySetup, view: Opaque) -> str:
        return DAILY if setup.date else ""

    def check_spectator(self, spectator: Account, setup: AnySetup) -> None:
        if setup.date is None:
            raise ArcadeError("that is an earlier game being tried again, which cannot be watched")
        own_try = spectator.library.first_daily_try(setup.date, setup.mode)
        if own_try is None or own_try.outcome is None:
            raise ArcadeError(f"finish your own {_title(spectator, setup)} before you watch another")

    def lines_to_share(self, ending: Ending) -> list[str]:
        """Returns lines only for the voyage. Those of the stages come together, on the day's own screen."""
        setup = ending.setup
        if setup.stage or setup.date is None or ending.advantages.is_practice:
            return []
        narrator = ending.account.catalog[setup.rules.name].narrator(setup)
        return share_lines(narrator, ending.view, setup.date, ending.review)

    def next_steps(self, ending: Ending) -> list[Step]:
        steps = super().next_steps(ending)
        if ending.setup.stage and ending.setup.date:
            steps.insert(0, Step("Enter", "next", Visit("daily", {"day": ending.setup.date})))
        return steps

    def menu_note(self, account: Account) -> str:
        streak = daily_streak(account.library, account.venue.today())
        return f"streak {streak}" if streak else ""

    def headlines(self, account: Account) -> dict[str, str]:
        return {"Daily streak": counted(daily_streak(account.library, account.venue.today()), "day")}

    def score_tables(self, account: Account, day: str, game: str | None) -> list[ScoreTable]:
        return [] if game else [ScoreTable(f"daily stages {day}", DAILY, Measure.DAILY_STAGES, date=day)]


def _title(account: Account, setup: AnySetup) -> str:
    return f"daily {'stage' if setup.stage else account.catalog[setup.rules.name].daily_name}"


def _is_over(account: Account, day: str) -> bool:
    """Returns whether that day's daily can no longer be finished so that it counts."""
    return day < account.venue.today() and not is_in_time(day, time.time())


def read_flags(command: Command) -> dict[str, object]:
    """Returns the day that a command asks for. Raises BadInputError if it has not come yet."""
    today = command.account.venue.today()
    day = str(command.flags.get("date", today))
    if day > today:
        raise BadInputError(f"the daily of {day} has not come yet: today is {today}, in UTC")
    return {"day": day if day < today else None}


def daily_setup(account: Account, game_type: AnyGameType, day: str, progress: Progress = no_progress) -> AnySetup:
    """Returns one game's stage for a date. It has another seed than the dice, so it tells nothing of them."""
    text = generate(game_type, daily_seed(f"{day}/stage", account.venue.secret), progress)
    return replace(game_type.trusted_stage(text, f"{DAILY} {game_type.name}"), daily=True, date=day)


def daily_of(account: Account, day: str | None = None, progress: Progress = no_progress) -> Day:
    """Returns a day's stages, by default today's, and how the player has done. It belongs on a worker."""
    today = account.venue.today()
    day, game_types = day or today, [game_type for game_type in account.catalog if game_type.stage_keys]
    stages: list[DailyStage] = []
    for game_type in game_types:
        with suppress(NoStageError):  # the day goes on without that game
            setup = daily_setup(
                account, game_type, day, lambda share: progress((len(stages) + share) / len(game_types))
            )
            stages.append(_with_first_try(account, replace(setup, is_past_day=day < today), day))
    if not stages:
        raise ArcadeError(f"no game has a daily stage for {day}")
    if day == today:
        games = [stage.setup.rules.name for stage in stages]
        account.keep((DAILY, today), partial(note_days_games, day=today, games=games))
    return Day(day, stages, daily_streak(account.library, day))


def _with_first_try(account: Account, setup: AnySetup, day: str) -> DailyStage:
    first_try, verdict = account.library.first_daily_try(day, setup.mode), None
    if first_try and first_try.outcome:
        game = finished_game(account, first_try.id)
        verdict = review(game, account.catalog[game.rules.name].coach(game.rules))
    return DailyStage(setup, first_try, verdict)
