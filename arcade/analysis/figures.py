"""A game's headline figures by name, exact and estimated."""

from arcade.analysis.coach import AnyCoach, Odds, Sample, WinCoach
from arcade.analysis.simulation import Estimate, mean, share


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
