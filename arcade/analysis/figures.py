"""Odds, estimates and reviews as named figures. The names are the JSON keys."""

from typing import Any

from arcade.analysis.coach import AnyCoach, Odds, Sample, WinCoach
from arcade.analysis.review import Review
from arcade.analysis.simulation import Estimate, mean, share
from arcade.rules.protocol import AnyRules


def _key(outcome: str) -> str:
    return outcome.replace(" ", "_")


def _has_value(coach: AnyCoach) -> bool:
    return isinstance(coach, WinCoach) and bool(coach.game.humans())


def exact_figures(coach: AnyCoach, odds: Odds) -> dict[str, float]:
    figures = {_key(outcome): chance for outcome, chance in odds.shares.items()}
    if _has_value(coach):
        figures["value"] = coach.par()
    return figures | {f"mean_{coach.length_unit}": odds.mean_length}


def estimated_figures(coach: AnyCoach, odds: Odds, sample: Sample) -> dict[str, Estimate]:
    games = sample.outcomes.total()
    figures = {_key(outcome): share(sample, outcome) for outcome in odds.shares}
    if isinstance(coach, WinCoach) and _has_value(coach):
        sums = (sum(coach.payoff(end) ** power * times for end, times in sample.outcomes.items()) for power in (1, 2))
        figures["value"] = mean(games, *sums)
    return figures | {f"mean_{coach.length_unit}": mean(games, sample.total_length, sample.total_squares)}


def odds_figures(coach: AnyCoach, odds: Odds) -> dict[str, Any]:
    return exact_figures(coach, odds) | ({} if odds.route is None else {"route": list(odds.route)})


def review_figures(game: AnyRules, review: Review) -> dict[str, Any]:
    moves = [
        {
            "number": decision.number,
            "seat": decision.seat,
            "move": decision.move,
            "best": decision.best,
            "cost": decision.cost,
            "gamble": decision.chance_given_up > 0,
            "chance_given_up": decision.chance_given_up,
        }
        for decision in review.decisions
    ]
    parts = {name: getattr(review, name) for name in ("unit", "side", "par", "luck", "mistakes", "result")}
    return {"game": game.name, **parts, "moves": moves}
