"""A stage's result in words: points, stars, rules of thumb, and the daily."""

import time
from collections.abc import Iterable, Mapping
from textwrap import wrap

from arcade.analysis.coach import TOLERANCE
from arcade.analysis.review import AnyDecision, AnyReview
from arcade.engine.setup import Setup
from arcade.narration.narrator import AnyNarrator
from arcade.rules.protocol import State
from arcade.store.days import WEEKLY, end_of
from arcade.text import counted

MARKS_LEGEND = "a dot is best, o cost under 3 points, x under 10, and X more"
_MARKS = ((TOLERANCE, "."), (0.03, "o"), (0.10, "x"))  # each for a cost below that
_MARKS_IN_A_LINE = 48
_GAME_WIDTH = 8


def points(chance: float) -> str:
    """Returns a loss of chance, as in '4.2 points'."""
    return f"{abs(chance) * 100:.1f} points"


def thumb_lines(review: AnyReview | None, thumbs: Mapping[str, float], narrator: AnyNarrator) -> list[str]:
    """Returns what the player's mistakes cost, beside what the best rule of thumb loses on the same stage."""
    if not (review and thumbs):
        return []
    name = max(thumbs, key=lambda name: thumbs[name])
    theirs = abs(review.par - thumbs[name]) * 100
    rule = f"'{name}' ({narrator.habits[name]})" if name in narrator.habits else f"'{name}'"
    return [f"You lost {points(review.mistakes)}; the best rule of thumb, {rule}, loses {theirs:.1f} here."]


def star_marks(earned: Iterable[bool]) -> str:
    """Returns a mark for each star, as in '*·*'."""
    return "".join("*" if has else "·" for has in earned)


def seed_text(setup: Setup[State], seed: int) -> str:
    """Returns a finished game's seed, if it may be told."""
    if not setup.is_sealed:
        return str(seed)
    return "kept until the week is over" if WEEKLY.search(setup.mode) else "kept until the day is over"


def next_daily_line(today: str) -> str:
    """Returns when the next daily comes. The time zone is named, since a server's may not be the player's."""
    return time.strftime("The next daily comes on %A at %H:%M %Z.", time.localtime(end_of(today)))


def _mark(decision: AnyDecision) -> str:
    return next((mark for limit, mark in _MARKS if decision.cost < limit), "X")


def daily_share_lines(date: str, streak: int, reviews: dict[str, tuple[AnyReview, str]]) -> list[str]:
    """Returns lines to paste to friends, from each game's review and `standing_of`. They name no move or result."""
    lost = sum(review.mistakes for review, _ in reviews.values())
    lines = [f"OUCH Arcade daily {date}: {points(lost)} lost, streak of {counted(streak, 'day')}"]
    for game, (review, standing) in reviews.items():
        first, *rest = wrap("".join(map(_mark, review.decisions)), _MARKS_IN_A_LINE) or [""]
        remark = {"ranked": "", "hinted": " (hint)"}.get(standing, f" ({standing})")
        lines.append(f"{game:<{_GAME_WIDTH}}{abs(review.mistakes) * 100:>5.1f} {first}{remark}")
        lines += [f"{'':<{_GAME_WIDTH + 6}}{more}" for more in rest]
    return lines
