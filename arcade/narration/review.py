"""Hints and reviews in words."""

from collections.abc import Iterable

from arcade.analysis.coach import TOLERANCE, AnyCoach, Coach, Worth
from arcade.analysis.figures import review_figures
from arcade.analysis.review import AnyReview, Decision, Review
from arcade.engine.players import PERFECT
from arcade.narration.coaching import explanation_lines, line_lines, reason, runner_up, working_lines
from arcade.narration.narrator import LINE_WIDTH, AnyNarrator, Narrator
from arcade.rules.protocol import State
from arcade.text import counted
from arcade.width import wrap

_SMALLEST_SHOWN = 0.001


def hint_line(coach: Coach[State], narrator: Narrator[State], view: State) -> str:
    """Returns the best move, and the reason."""
    best, rival = coach.best_move(view), runner_up(coach, view)
    why = reason(coach, narrator, view, rival, best) if rival else None
    return f"Hint: {narrator.describe(best, view)}. {why or coach.reason(view)}"


def hint_lines(coach: Coach[State], narrator: Narrator[State], view: State) -> list[str]:
    """Returns the hint, with the rows of the best move and of the next best."""
    moves = [move for move in (coach.best_move(view), runner_up(coach, view)) if move]
    return [hint_line(coach, narrator, view), *working_lines(coach, narrator, view, *moves), *narrator.about_draws()]


def parts(review: Review[State]) -> list[tuple[str, str]]:
    """Returns par, luck, mistakes and result. Luck takes up the rounding, so that the figures shown add up too."""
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


def sum_line(review: Review[State], narrator: Narrator[State]) -> str:
    """Returns the three parts, and the result that they add up to."""
    *summands, (_, result) = parts(review)
    scale = narrator.expense_name if review.scale else narrator.chance_name(review.side)
    return f"{scale}: {', '.join(f'{name} {figure}' for name, figure in summands)} = {result}"


def glossary_line(review: Review[State]) -> str:
    """Returns what par is and, where mistakes are counted in them, what points are."""
    if review.scale:
        return "Par is what best play takes, on average."
    if not review.decisions:
        return "Par is the chance at the start."
    return "Par is the chance that best play starts with. A point is 1% of chance."


def judgement(review: Review[State], narrator: Narrator[State]) -> str:
    """Returns how well the game was played, in a sentence."""
    if not review.choices():
        return "Nobody had a choice to make: it was all luck."
    choices = counted(len(review.choices()), "choice")
    if review.has_gamble():
        return narrator.gamble_verdict
    if slips := len(review.costliest()):
        return f"{slips:,} of {choices} could have been better."
    if any(decision.cost or decision.expense for decision in review.decisions):
        return f"No mistake in {choices}: each was best, or nearly so."
    return f"Best play in all {choices}: the rest was luck."


def _cost(decision: Decision[State], review: Review[State], narrator: Narrator[State]) -> str:
    scoring = narrator.rules.scoring
    if decision.chance_given_up:
        return f"gambled away {decision.chance_given_up:.1%}"
    if scoring and decision.expense and (review.scale or not decision.cost):
        return f"cost {scoring.text(decision.expense)}"
    beside = f" and {scoring.text(decision.expense)}" if scoring and decision.expense > 0 else ""
    return f"cost {decision.cost:.1%}{beside}" if decision.cost >= _SMALLEST_SHOWN else f"cost <{_SMALLEST_SHOWN:.1%}"


def mistake_line(decision: Decision[State], review: Review[State], narrator: Narrator[State]) -> str:
    """Returns one choice, what it cost, and what was better."""
    played, best = (narrator.describe(move, decision.view) for move in (decision.move, decision.best))
    who = f" ({decision.seat})" if len(narrator.setup.people) > 1 else ""
    return f"Choice {decision.number}{who}, {played}, {_cost(decision, review, narrator)}. Better: {best}."


def worth_text(narrator: Narrator[State], worth: Worth, among: Iterable[Worth]) -> str:
    """Returns a choice's chance. Where the choices that it is among all have the same, it is the expense that tells."""
    scoring = narrator.rules.scoring
    if scoring and worth.expense and all(abs(other.chance - worth.chance) < TOLERANCE for other in among):
        return scoring.text(worth.expense)
    return f"{abs(worth.chance):.1%}"


def footnotes(review: Review[State], narrator: Narrator[State]) -> list[str]:
    """Returns what goes under the sum: any expense, whom par assumes, and what the computer's mistakes were worth."""
    scoring, notes = narrator.rules.scoring, []
    if scoring and review.par_expense and not review.scale:
        par, wasted = (f"{amount:.{scoring.digits}f}" for amount in (review.par_expense, review.wasted()))
        notes.append(f"{narrator.expense_name}: par {par}, and mistakes added {wasted}.")
    levels = [player.name for player in narrator.setup.opponents() if player.name != PERFECT]
    notes += [f"Par assumes a perfect opponent, and you played the {level} level." for level in levels]
    if abs(review.gifts) >= _SMALLEST_SHOWN:
        notes.append(f"The computer's mistakes gave {review.gifts:+.1%} of that luck.")
    return notes


def gamble_lines(review: Review[State], narrator: Narrator[State], numbered: bool = True) -> list[str]:
    """Returns the worst gamble. It must come before the sum, in which throwing chance away can look like a saving."""
    worst = [decision for decision in review.costliest()[:1] if decision.chance_given_up]
    which = "Choice {}" if numbered else "One choice"
    return [narrator.gamble_cost.format(which=which.format(each.number), share=each.chance_given_up) for each in worst]


def share_lines(narrator: Narrator[State], view: State, date: str, review: Review[State] | None) -> list[str]:
    """Returns something to paste to friends after a daily game."""
    lines = [f"OUCH Arcade daily {date}", narrator.result_to_share(view)]
    if review and not review.has_gamble():
        lines.append(f"Lost to mistakes: {dict(parts(review))['mistakes'].lstrip('+-')}")
    return lines


def review_report(coach: AnyCoach, narrator: AnyNarrator, review: AnyReview) -> dict[str, object]:
    """Returns what `review --json` prints."""
    reasons = [reason(coach, narrator, each.view, each.move, each.best) for each in review.decisions]
    return review_figures(coach.rules, review, reasons) | {"retry": narrator.setup.is_retry}


def _worked_through(coach: Coach[State], narrator: Narrator[State], mistake: Decision[State]) -> list[str]:
    """Returns the reason and the rows, and then both moves played forward."""
    view, move, best = mistake.view, mistake.move, mistake.best
    return [
        *explanation_lines(coach, narrator, view, move, best),
        *line_lines(coach, narrator, view, move, best),
        *line_lines(coach, narrator, view, best, move),
    ]


def review_lines(
    coach: Coach[State], review: Review[State], narrator: Narrator[State], most: int, shows_working: bool = False
) -> list[str]:
    """Returns the whole review, with that many of the costliest choices. The working adds their rows and lines."""
    costliest = []
    for decision in review.costliest()[:most]:
        if shows_working:
            lines = _worked_through(coach, narrator, decision)
        else:
            lines = wrap(reason(coach, narrator, decision.view, decision.move, decision.best) or "", LINE_WIDTH)
        costliest += [f"  {mistake_line(decision, review, narrator)}", *(f"    {line}" for line in lines)]
    accounts = [*gamble_lines(review, narrator), sum_line(review, narrator), *footnotes(review, narrator)]
    return [*accounts, judgement(review, narrator), *costliest]


def choice_lines(coach: Coach[State], review: Review[State], narrator: Narrator[State], number: int) -> list[str]:
    """Returns one choice of a review, by its number: the position, the move, and any better one."""
    decision = review.decisions[number - 1]
    view, move = decision.view, decision.move
    position = [*narrator.ground(), *narrator.recap(view), *narrator.question(view)]
    if not decision.is_mistake():
        remark = "it was within a point of the best" if decision.cost else "no move was better"
        return [*position, f"Choice {number}, {narrator.describe(move, view)}: {remark}."]
    return [*position, mistake_line(decision, review, narrator), *_worked_through(coach, narrator, decision)]
