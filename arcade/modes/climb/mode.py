"""The Climb as a mode: which races count for a run, and what the shared screens say about it."""

import json
from dataclasses import replace

from arcade.engine.game import AnyGame
from arcade.engine.setup import AnySetup
from arcade.errors import ArcadeError, BadInputError
from arcade.modes.climb import keeping
from arcade.modes.climb.keeping import CLIMB, LEVELS_TABLE, TOP_LEVEL
from arcade.narration.stages import points
from arcade.play.account import Account
from arcade.play.disclosure import is_sealed_for_week
from arcade.play.mode import Advantages, Deal, Ending, Mode, Pause, Step, Visit
from arcade.play.route import Command
from arcade.rules.options import Number
from arcade.rules.protocol import Opaque
from arcade.store.days import week_of
from arcade.store.library import Entry
from arcade.store.scores import Measure, ScoreTable
from arcade.text import counted

GIVE_UP = "give up"
HINT_WARNING = "A hint makes the whole run unranked."
LEVEL = Number("level", 1, TOP_LEVEL, "default: the highest that you have opened")


class TheClimb(Mode):
    """A race of a run has a ticket. A retry or another go at the same mountain has none, so it is only practice."""

    def owns(self, setup: AnySetup) -> bool:
        return setup.stage is not None and setup.mode.partition(" ")[0] == CLIMB

    def deal(self, account: Account, setup: AnySetup) -> Deal:
        ticket = setup.mode_state
        if not ticket:
            return super().deal(account, setup).as_practice()
        kept, entry = keeping.load(account), account.library.first_with_state(ticket)
        if kept is None or kept.ticket != ticket or (entry and entry.outcome):
            raise ArcadeError("this climb has moved on in another window; open it again")
        if entry:
            return Deal(setup, Advantages(), unfinished=entry.id)
        if race := keeping.race_in_memory(account, ticket):
            return Deal(setup, race.advantages, begun=race.game)
        setup = replace(setup, is_sealed=is_sealed_for_week(account, setup.mode))
        return Deal(setup, Advantages(is_practice=not ticket["is_ranked"]))

    def resume(self, account: Account, entry: Entry) -> Advantages:
        advantages, kept = super().resume(account, entry), keeping.load(account)
        if entry.mode_state and (kept is None or kept.ticket != json.loads(entry.mode_state)):
            account.notices.append("This race's climb is over, so it is only practice.")
            return advantages._replace(is_practice=True)
        return advantages

    def note_move(self, account: Account, game: AnyGame, advantages: Advantages) -> None:
        if game.setup.mode_state:
            keeping.remember_race(account, game, advantages)

    def caption(self, setup: AnySetup, view: Opaque) -> str:
        ticket = setup.mode_state
        if not ticket:
            return ""
        return f"{ticket['mountain']} of {ticket['mountains']}, {lives_text(ticket['lives'])}"

    def cost_of_hint(self, setup: AnySetup) -> str:
        return HINT_WARNING if setup.mode_state.get("is_ranked") else ""

    def ways_out(self, setup: AnySetup) -> dict[str, Visit]:
        return {GIVE_UP: Visit(CLIMB, {"gives_up": True})} if setup.mode_state else {}

    def check_spectator(self, spectator: Account, setup: AnySetup) -> None:
        if is_sealed_for_week(spectator, setup.mode):
            own_try = keeping.first_try(spectator, keeping.this_week(spectator))
            if own_try is None or not own_try["is_over"]:
                raise ArcadeError("finish your own weekly climb before you watch another")

    def next_steps(self, ending: Ending) -> list[Step]:
        if not ending.setup.mode_state:
            return super().next_steps(ending)
        back = Visit(CLIMB, {"raced_in": ending.setup.mode_state["run"]})
        return [Step("Enter", "go on", back, is_automatic=True)]

    def menu_note(self, account: Account) -> str:
        kept = keeping.load(account)
        return f"mountain {kept.mountain}" if kept and kept.mountain else ""

    def pause(self, account: Account) -> Pause | None:
        kept = keeping.load(account)
        if kept is None or kept.mountain is None:
            return None
        race = account.library.first_with_state(kept.ticket) if kept.ticket else None
        if race and not race.outcome:
            return None  # Continue finds that game by itself
        played_at = race.played_at if race else kept.played_at
        return Pause(f"your climb, at mountain {kept.mountain}", Visit(CLIMB), played_at)

    def headlines(self, account: Account) -> dict[str, str]:
        level = keeping.highest_level(account)
        figures = {"Climb": f"level {level}" if level else "no summit yet"}
        if weekly := keeping.first_try(account, keeping.this_week(account)):
            figures["Weekly climb"] = f"{counted(weekly['climbed'], 'mountain')}, {points(weekly['points_lost'])} lost"
        return figures

    def score_tables(self, account: Account, day: str, game: str | None) -> list[ScoreTable]:
        if game:
            return []
        weekly = keeping.weekly_table(week_of(day))
        return [ScoreTable(weekly, weekly, Measure.MOUNTAINS), ScoreTable(CLIMB, LEVELS_TABLE, Measure.LEVEL)]


def lives_text(lives: int) -> str:
    """Returns '1 life' or '3 lives'."""
    return "1 life" if lives == 1 else f"{lives} lives"


def open_level(account: Account) -> int:
    """Returns the highest level that the player may begin."""
    return min(keeping.highest_level(account) + 1, TOP_LEVEL)


def check_choice(account: Account, level: int | None, seed: int | None, is_weekly: bool) -> None:
    """Raises BadInputError if the flags contradict each other, or the level is not open."""
    if is_weekly and seed is not None:
        raise BadInputError("give --seed or --weekly, not both")
    if is_weekly and level not in (None, 1):
        raise BadInputError("the weekly climb is always at level 1")
    if seed is None and level and level > open_level(account):
        raise BadInputError(f"level {level} is not open yet: reach the summit of level {level - 1} first")


def read_flags(command: Command) -> dict[str, object]:
    """Returns the climb that a command asks for. Raises BadInputError if it may not be begun."""
    level, seed, is_weekly = command.flags.get("level"), command.flags.get("seed"), "weekly" in command.flags
    check_choice(command.account, level, seed, is_weekly)
    return {"level": level, "seed": seed, "is_weekly": is_weekly}
