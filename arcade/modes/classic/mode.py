"""Classic play, and how a game's flags become a set-up."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from arcade.engine.dice import SEED
from arcade.engine.setup import AnySetup
from arcade.errors import BadInputError
from arcade.play.account import Account
from arcade.play.game_type import AnyGameType
from arcade.play.mode import Ending, Mode, Step, Visit
from arcade.play.route import Command, flag_name
from arcade.play.stages import served_stage
from arcade.store.scores import Measure, ScoreTable
from arcade.text import one_of

_INVITATION = "The Tour has twelve stages of this game, with new ground and harder choices."


class Classic(Mode):
    """Any game that no other mode owns: the three exercises with their options, and anybody's own stages."""

    def owns(self, setup: AnySetup) -> bool:
        return True

    def next_steps(self, ending: Ending) -> list[Step]:
        steps, game = super().next_steps(ending), ending.setup.rules.name
        if ending.setup.stage is None and ending.account.catalog[game].stage_keys:
            steps.insert(0, Step("t", "Tour", Visit("tour", {"game": game}), _INVITATION))
        return steps

    def score_tables(self, account: Account, day: str, game: str | None) -> list[ScoreTable]:
        return [
            table
            for game_type in account.catalog
            if game in (None, game_type.name)
            for setup in game_type.modes
            for table in tables_for(setup, day if game_type.daily_name else None)
        ]


def tables_for(setup: AnySetup, day: str | None) -> list[ScoreTable]:
    """Returns the score tables of one way to play, still empty. It has a `day` if it has a daily game."""
    label, scoring = setup.mode, setup.rules.scoring
    if not setup.people:
        return [ScoreTable(f"{label} tally", label, Measure.TALLY)]
    has_opponent = len(setup.rules.seats) > 1
    tables = []
    if scoring:
        tables.append(ScoreTable(label, label, Measure.SCORE, scoring))
    if scoring and day:
        tables.append(ScoreTable(f"daily {day}", label, Measure.DAILY, scoring, day))
    if has_opponent:
        tables.append(ScoreTable(f"{label} wins", label, Measure.WINS))
        tables.append(ScoreTable(f"{label} streak", label, Measure.STREAK))
    return [*tables, ScoreTable(f"{label} skill", label, Measure.SKILL, None if has_opponent else scoring)]


def setup_from_options(game_type: AnyGameType, flags: Mapping[str, Any]) -> AnySetup:
    """Returns the set-up that the flags other than --stage ask for. Raises BadInputError if any flags clash."""
    given = {option.name: flags[option.name] for option in game_type.options if option.name in flags}
    if "stage" in flags and (given or flags.get("daily")):
        flag = next((flag_name(option) for option in game_type.options if option.name in given), "--daily")
        raise BadInputError(f"--stage sets the whole game, so it takes no {flag}")
    game_type.check_flags(given)
    setup = game_type.setup(given, flags.get("seed"))
    if flags.get("daily") and (setup.seed is not None or not setup.is_standard):
        fixed = one_of(flag_name(option) for option in (SEED, *game_type.house_rules))
        raise BadInputError(f"--daily is the same game for everyone, so it takes no {fixed}")
    return replace(setup, daily="daily" in flags)


def read_flags(command: Command) -> dict[str, object]:
    """Returns the game that a command over SSH asks for. There a stage is only ever a name, and never a path."""
    setup = setup_from_options(command.account.catalog[command.name], command.flags)
    if "stage" in command.flags:
        setup = served_stage(command.account, command.flags["stage"], command.name)
    return {"setup": setup}
