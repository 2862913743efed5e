"""Hints and reviews in words."""

from typing import Any

from arcade.analysis.coach import AnyCoach
from arcade.analysis.review import YEARS, Decision, Review
from arcade.narration.narrator import AnyNarrator
from arcade.text import counted


def hint_line(coach: AnyCoach, narrator: AnyNarrator, view: Any) -> str:
    return f"Hint: {narrator.describe(coach.best_move(view), view)}. {coach.reason(view)}"


def parts(review: Review) -> list[tuple[str, str]]:
    """Par, luck, mistakes and result. Luck takes up the rounding, so that the figures shown add up too."""
    scale, digits, unit = (1, 2, "") if review.unit == YEARS else (100, 1, "%")
    par, mistakes, result = (round(part * scale, digits) + 0.0 for part in (review.par, review.mistakes, review.result))
    luck = round(result - par - mistakes, digits) + 0.0
    return [
        ("par", f"{par:.{digits}f}{unit}"),
        ("luck", f"{luck:+.{digits}f}{unit}"),
        ("mistakes", f"{mistakes:+.{digits}f}{unit}"),
        ("result", f"{result:.{digits}f}{unit}"),
    ]


def scale_name(review: Review) -> str:
    return "Earth years" if review.unit == YEARS else f"The {review.side}'s chance"


def sum_line(review: Review) -> str:
    *terms, (_, result) = parts(review)
    return f"{scale_name(review)}: {', '.join(f'{name} {figure}' for name, figure in terms)} = {result}"


def judgement(review: Review) -> str:
    if not review.decisions:
        return "Nobody had a choice to make: it was all luck."
    choices = counted(len(review.decisions), "choice")
    if review.has_gamble():
        return "You took a gamble on the fuel, and gave up some chance of finding life."
    if slips := len(review.costliest()):
        return f"{slips:,} of {choices} could have been better."
    return f"Best play in all {choices}: the rest was luck."


def _cost(decision: Decision, review: Review) -> str:
    if decision.chance_given_up:
        return f"gambled away {decision.chance_given_up:.1%}"
    if review.unit == YEARS:
        return f"cost {decision.cost:.2f} years"
    return f"cost {decision.cost:.1%}" if decision.cost >= 0.001 else "cost <0.1%"


def mistake_line(decision: Decision, review: Review, narrator: AnyNarrator) -> str:
    played, best = (narrator.describe(move, decision.view) for move in (decision.move, decision.best))
    who = f" ({decision.seat})" if len(narrator.game.humans()) > 1 else ""
    return f"Choice {decision.number}{who}, {played}, {_cost(decision, review)}. Better: {best}."


def gift_lines(review: Review) -> list[str]:
    return [f"The computer's mistakes gave {review.gifts:+.1%} of that luck."] if review.gifts else []


def share_lines(narrator: AnyNarrator, view: Any, date: str, review: Review | None) -> list[str]:
    """For a daily game: something to paste to friends."""
    lines = [f"OUCH Arcade daily {date}", narrator.boast(view)]
    if review and not review.has_gamble():
        lines.append(f"Lost to mistakes: {dict(parts(review))['mistakes'].lstrip('+-')}")
    return lines


def review_lines(review: Review, narrator: AnyNarrator, most: int) -> list[str]:
    costliest = [f"  {mistake_line(decision, review, narrator)}" for decision in review.costliest()[:most]]
    return [sum_line(review), *gift_lines(review), judgement(review), *costliest]
