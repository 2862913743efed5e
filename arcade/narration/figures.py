"""Odds and simulations in words, with a chart of how long games last."""

from collections.abc import Mapping
from itertools import accumulate

from arcade.analysis.coach import AnyCoach, Odds, Sample, WinCoach
from arcade.analysis.figures import estimated_figures, exact_figures
from arcade.text import counted

_BAR = 44
_MOST_BARS = 16
_BIN_WIDTHS = (2, 4, 10, 20, 50, 100, 200, 500, 1000)  # even, because the chase's sides take alternate turns


def _heading(title: str, coach: AnyCoach) -> str:
    game = coach.game
    sizes = [
        f"{name.replace('_', ' ')} {value:,}" for name, value in game.option_values().items() if type(value) is int
    ]
    play = f"{game.mode()} with best play" if game.humans() else ""
    return f"{title} ({', '.join(filter(None, [*sizes, play]))})"


def _label(name: str, coach: AnyCoach) -> str:
    if name == "value" and isinstance(coach, WinCoach):
        return f"value to the {coach.sides[0]}"
    return name.replace("_", " ")


def _figure(name: str, value: float) -> str:
    return f"{value:.4f}" if name.startswith("mean") else f"{value:.4%}"


def length_chart(unit: str, weights: Mapping[int, float]) -> list[str]:
    """The last bar gathers the longest half percent of the games."""
    total, lengths = sum(weights.values()), sorted(length for length, weight in weights.items() if weight)
    running = accumulate(weights[length] / total for length in lengths)
    usual = next(length for length, share in zip(lengths, running, strict=True) if share >= 0.995)
    width = next((width for width in _BIN_WIDTHS if usual <= width * _MOST_BARS), usual)
    first = 0 if unit == "years" else 1
    bins = [0.0] * (max(0, usual - first) // width + 1)
    for length in lengths:
        bins[min((length - first) // width, len(bins) - 1)] += weights[length] / total
    lines = ["", f"Length of a game, in {unit}:"]
    for index, share in enumerate(bins):
        low, high = first + index * width, first + (index + 1) * width - 1
        span = f"{low}+" if index == len(bins) - 1 and lengths[-1] > high else f"{low}-{high}"
        lines.append(f"  {span:>9} {share:>6.1%} {'#' * round(_BAR * share / max(bins))}".rstrip())
    return lines


def odds_lines(title: str, coach: AnyCoach, odds: Odds) -> list[str]:
    figures = exact_figures(coach, odds)
    lines = [_heading(title, coach), ""]
    lines += [f"  {_label(name, coach):<22}{_figure(name, value):>10}" for name, value in figures.items()]
    if "value" in figures:
        lines.append("  (the value counts a draw as half a win)")
    if odds.route is not None:
        lines.append(f"  best route: {', '.join(map(str, odds.route)) or 'no planet is in reach'}")
    return lines + (length_chart(coach.length_unit, dict(enumerate(odds.lengths))) if odds.lengths else [])


def simulation_lines(title: str, coach: AnyCoach, odds: Odds, sample: Sample, seed: int) -> list[str]:
    exact = exact_figures(coach, odds)
    lines = [_heading(title, coach), f"{counted(sample.outcomes.total(), 'game')}, seed {seed}", ""]
    lines.append(f"  {'':<22}{'simulated':>10}{'95% interval':>25}{'exact':>12}")
    for name, estimate in estimated_figures(coach, odds, sample).items():
        value, low, high, truth = (_figure(name, figure) for figure in (*estimate, exact[name]))
        lines.append(f"  {_label(name, coach):<22}{value:>10}{f'{low} to {high}':>25}{truth:>12}")
    return lines + length_chart(coach.length_unit, sample.lengths)
