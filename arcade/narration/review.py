"""Hints and reviews in words."""

from arcade.analysis.coach import Coach
from arcade.analysis.review import Decision, Review
from arcade.engine.players import PERFECT
from arcade.narration.narrator import Narrator
from arcade.rules.protocol import State
from arcade.text import counted

_SMALLEST_SHOWN = 0.001


def hint_line(coach: Coach[State], narrator: Narrator[State], view: State) -> str:
    """The best move, and the reason."""
    return f"Hint: {narrator.describe(coach.best_move(view), view)}. {coach.reason(view)}"


def parts(review: Review[State]) -> list[tuple[str, str]]:
    """Par, luck, mistakes and result. Luck takes up the rounding, so that the figures shown add up too."""
    factor, digits, unit = (1, review.scale.digits, "") if review.scale else (100, 1, "%")

    def shown(amount: float) -> float:
        return round(amount, digits) + 0.0  # which turns -0.0 into 0.0

    par, mistakes, result = (shown(part * factor) for part in (review.par, review.mistakes, review.result))
    luck = shown(result - par - mistakes)
    return [
        ("par", f"{par:.{digits}f}{unit}"),
        ("luck", f"{luck:+.{digits}f}{unit}"),
        ("mistakes", f"{mistakes:+.{digits}f}{unit}"),
        ("result", f"{result:.{digits}f}{unit}"),
    ]


def scale_name(review: Review[State], narrator: Narrator[State]) -> str:
    """What the review's figures are."""
    return narrator.expense_name if review.scale else narrator.chance_name(review.side)


def sum_line(review: Review[State], narrator: Narrator[State]) -> str:
    """The three parts, and the result that they add up to."""
    *terms, (_, result) = parts(review)
    return f"{scale_name(review, narrator)}: {', '.join(f'{name} {figure}' for name, figure in terms)} = {result}"


def judgement(review: Review[State], narrator: Narrator[State]) -> str:
    """How well the game was played, in a sentence."""
    if not review.decisions:
        return "Nobody had a choice to make: it was all luck."
    choices = counted(len(review.decisions), "choice")
    if review.has_gamble():
        return narrator.gamble_verdict
    if slips := len(review.costliest()):
        return f"{slips:,} of {choices} could have been better."
    return f"Best play in all {choices}: the rest was luck."


def _cost(decision: Decision[State], review: Review[State], narrator: Narrator[State]) -> str:
    if decision.chance_given_up:
        return f"gambled away {decision.chance_given_up:.1%}"
    if narrator.rules.scoring and decision.expense and (review.scale or not decision.cost):
        return f"cost {narrator.rules.scoring.text(decision.expense)}"
    scoring = narrator.rules.scoring
    beside = f" and {scoring.text(decision.expense)}" if scoring and decision.expense > 0 else ""
    return f"cost {decision.cost:.1%}{beside}" if decision.cost >= _SMALLEST_SHOWN else f"cost <{_SMALLEST_SHOWN:.1%}"


def mistake_line(decision: Decision[State], review: Review[State], narrator: Narrator[State]) -> str:
    """One choice, what it cost, and what was better."""
    played, best = (narrator.describe(move, decision.view) for move in (decision.move, decision.best))
    who = f" ({decision.seat})" if len(narrator.setup.people) > 1 else ""
    return f"Choice {decision.number}{who}, {played}, {_cost(decision, review, narrator)}. Better: {best}."


def gift_lines(review: Review[State]) -> list[str]:
    """What the computer's mistakes were worth, if it made any."""
    return [f"The computer's mistakes gave {review.gifts:+.1%} of that luck."] if review.gifts else []


def assumption_lines(narrator: Narrator[State]) -> list[str]:
    """Whom par assumes, where that is not who was really there."""
    levels = [player.name for player in narrator.setup.opponents() if player.name != PERFECT]
    return [f"Par assumes a perfect opponent, not {level}." for level in levels]


def expense_lines(review: Review[State], narrator: Narrator[State]) -> list[str]:
    """The expense, where it stands beside a review that is in chance."""
    scoring = narrator.rules.scoring
    if review.scale or not (scoring and review.par_expense):
        return []
    par, wasted = (f"{amount:.{scoring.digits}f}" for amount in (review.par_expense, review.wasted()))
    return [f"{narrator.expense_name}: par {par}, and mistakes added {wasted}."]


def gamble_lines(review: Review[State], narrator: Narrator[State]) -> list[str]:
    """The worst gamble. It must come before the sum, in which throwing chance away can look like a saving."""
    worst = [decision for decision in review.costliest()[:1] if decision.chance_given_up]
    return [narrator.gamble_cost.format(number=each.number, share=each.chance_given_up) for each in worst]


def share_lines(narrator: Narrator[State], view: State, date: str, review: Review[State] | None) -> list[str]:
    """For a daily game: something to paste to friends."""
    lines = [f"OUCH Arcade daily {date}", narrator.boast(view)]
    if review and not review.has_gamble():
        lines.append(f"Lost to mistakes: {dict(parts(review))['mistakes'].lstrip('+-')}")
    return lines


def review_lines(review: Review[State], narrator: Narrator[State], most: int) -> list[str]:
    """The whole review, with that many of the costliest choices."""
    costliest = [f"  {mistake_line(decision, review, narrator)}" for decision in review.costliest()[:most]]
    accounts = [
        sum_line(review, narrator),
        *expense_lines(review, narrator),
        *assumption_lines(narrator),
        *gift_lines(review),
    ]
    return [*gamble_lines(review, narrator), *accounts, judgement(review, narrator), *costliest]
