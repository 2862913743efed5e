"""Which games count, and in which tables."""

from typing import NamedTuple

from arcade.engine.match import Match
from arcade.engine.setup import Setup
from arcade.rules.protocol import State
from arcade.store.scores import Measure, ScoreTable


class Conduct(NamedTuple):
    """What a player has done, beyond the moves, that bears on ranking."""

    knew_seed: bool = False  # they chose it; an unranked game that is continued counts as such too
    took_hint: bool = False
    is_practice: bool = False  # a daily game after the first try


def is_ranked(match: Match[State], conduct: Conduct) -> bool:
    """Whether a game counts: standard rules from the start, at most one person, and no help.

    A game of one seat also stops counting if it ends without a score, since it is ranked by nothing else.
    """
    setup, rules = match.setup, match.rules
    is_fair = setup.is_standard and not setup.opening and not setup.is_reseated and len(setup.people) <= 1
    came_to_nothing = match.is_over() and len(rules.seats) == 1 and rules.score(match.view) is None
    return is_fair and not any(conduct) and not came_to_nothing


def tables_for(setup: Setup[State], daily: str | None) -> list[ScoreTable]:
    """The score tables of one way to play, still empty. `daily` is today's date, if it has a daily game."""
    mode, scoring = setup.mode, setup.rules.scoring
    if not setup.people:
        return [ScoreTable(f"{mode} tally", mode, Measure.TALLY)]
    has_opponent = len(setup.rules.seats) > 1
    tables = []
    if scoring:
        tables.append(ScoreTable(mode, mode, Measure.SCORE, scoring))
    if scoring and daily:
        tables.append(ScoreTable(f"daily {daily}", mode, Measure.DAILY, scoring, daily))
    if has_opponent:
        tables.append(ScoreTable(f"{mode} wins", mode, Measure.WINS))
        tables.append(ScoreTable(f"{mode} streak", mode, Measure.STREAK))
    return [*tables, ScoreTable(f"{mode} skill", mode, Measure.SKILL, None if has_opponent else scoring)]
