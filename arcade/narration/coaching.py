"""The coach's working in words: what can follow each choice, and why the best one is best."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from arcade.analysis.coach import TOLERANCE, Coach, Outcome, Worth, best_of
from arcade.narration.fact import Fact
from arcade.narration.narrator import LINE_WIDTH, Narrator
from arcade.rules.protocol import Move, State
from arcade.text import capitalised
from arcade.width import wrap


class Row(NamedTuple):
    """One thing that can happen next, in a few words."""

    outcome: str
    share: float  # how likely it is
    chance: float  # of winning from there, with best play
    expense: float = 0.0


def merged(words: str, parts: Sequence[Outcome[State]] | Sequence[Row]) -> Row:
    """Returns one row in place of several things that can happen, so that the figures still add up."""
    share = sum(part.share for part in parts)
    chance = sum(part.share * part.chance for part in parts) / share
    expense = sum(part.share * part.expense for part in parts) / share
    return Row(words, share, chance, expense)


def rows_of(coach: Coach[State], narrator: Narrator[State], view: State, move: Move) -> list[Row]:
    """Returns what can follow a choice, from the best down. Outcomes that have the same words share a row."""
    by_words: dict[str, list[Outcome[State]]] = defaultdict(list)
    for outcome in coach.outcomes(view, move):
        by_words[narrator.outcome_words(view, move, outcome)].append(outcome)
    rows = [merged(words, outcomes) for words, outcomes in by_words.items()]
    return sorted(rows, key=lambda row: (-row.chance, row.expense))


def working(coach: Coach[State], narrator: Narrator[State], view: State) -> dict[Move, list[Row]]:
    """Returns the rows of every choice. A choice's chances, weighted by their shares, add up to its worth."""
    return {move: rows_of(coach, narrator, view, move) for move in coach.rules.choices(view)}


def _is_worse(worth: Worth, other: Worth) -> bool:
    return best_of({"this": worth, "other": other}) == "other"


def _telling_fact(coach: Coach[State], narrator: Narrator[State], view: State, move: Move, best: Move) -> Fact | None:
    worths = coach.worths(view)
    if not _is_worse(worths[move], worths[best]):
        return None
    return next((fact for fact in narrator.reasons(coach, view, move, best) if fact.favours_best()), None)


def reason(coach: Coach[State], narrator: Narrator[State], view: State, move: Move, best: Move) -> str | None:
    """Returns why `best` is better than `move`, or None if it is not, or if no fact on its side explains it."""
    fact = _telling_fact(coach, narrator, view, move, best)
    return fact.sentence if fact else None


def runner_up(coach: Coach[State], view: State) -> Move | None:
    """Returns the best of the moves that are worse than the best, if any is."""
    worths = coach.worths(view)
    best = worths[best_of(worths)]
    worse = {move: worth for move, worth in worths.items() if _is_worse(worth, best)}
    return best_of(worse) if worse else None


def turns_to_see(coach: Coach[State], narrator: Narrator[State], view: State) -> int | None:
    """Returns how many turns ahead the best move first shows as better than the next. None if nothing explains it."""
    rival = runner_up(coach, view)
    fact = _telling_fact(coach, narrator, view, rival, coach.best_move(view)) if rival else None
    return fact.turns if fact else None


def working_lines(coach: Coach[State], narrator: Narrator[State], view: State, *moves: Move) -> list[str]:
    """Returns those choices in plain text, each with its rows under it."""
    worths, scoring, lines = coach.worths(view), coach.rules.scoring, []
    has_equal_chances = all(abs(worths[move].chance - worths[moves[0]].chance) < TOLERANCE for move in moves)

    def figures(worth: Worth | Row) -> str:
        expense = f", {scoring.text(worth.expense)}" if scoring and worth.expense and has_equal_chances else ""
        return f"{abs(worth.chance):.1%}{expense}"

    for move in moves:
        lines.append(f"{capitalised(narrator.describe(move, view))}: {figures(worths[move])}")
        rows = rows_of(coach, narrator, view, move)
        width = max(len(row.outcome) for row in rows)
        lines += [f"  {row.share:4.0%} of the time  {row.outcome:{width}}  then {figures(row)}" for row in rows]
    return lines


def explanation_lines(coach: Coach[State], narrator: Narrator[State], view: State, move: Move, best: Move) -> list[str]:
    """Returns when a worse move was made, the reason if there is one, and the rows of both moves."""
    when, why = capitalised(narrator.when(view)), reason(coach, narrator, view, move, best)
    heading = ": ".join(part for part in (when, why) if part)
    return [*wrap(heading, LINE_WIDTH), *working_lines(coach, narrator, view, best, move)]


def line_lines(coach: Coach[State], narrator: Narrator[State], view: State, move: Move, rival: Move) -> list[str]:
    """Returns a move played forward in plain text, along the branch where it differs most from its rival."""
    told = [line for beat in coach.line_of_play(view, move, rival) for line in narrator.tell_imagined(beat) if line]
    return [f"{capitalised(narrator.describe(move, view))}, played forward:", *(f"  {line}" for line in told)]
