"""Why one choice in the race is better than another.

A cause is named only if it accounts for at least half of the difference, and still does two ticks later, since mud
that is only put off explains nothing. The nearest such cause comes first. Where none is big enough alone, the reason
is how soon a choice gets past something, or how much it risks.
"""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from statistics import mean

import numpy as np

from arcade.analysis.coach import Coach
from arcade.games.race.outlook import BITES, CARROTS, MUD, ROPES, TICKS, outlook
from arcade.games.race.prospects import bite_share, faces_of
from arcade.games.race.solver import RaceCoach
from arcade.narration.fact import LESS, MORE, Fact
from arcade.rules.protocol import Move
from arcade.rules.race import AGAIN, KEEP, START, Race, RaceState
from arcade.text import all_of, capitalised, counted, one_of

_ENOUGH = 0.5  # of the difference
_LAST_TICKS = 3  # further from the top than this, finishing sooner is an effect and not a cause
_LONG_ODDS = 1 / 3
_NEARBY = 6  # squares on each side, over which the worth of one square is judged
_A_POINT, _A_FEW_POINTS, _PLAINLY_MORE = 0.01, 0.03, 0.1
_SHOWS_IN_ONE_DIGIT = 0.15


class _Choice:
    """One of the two choices, with what it can throw and what follows."""

    def __init__(self, coach: RaceCoach, view: RaceState, move: Move) -> None:
        self.race = race = coach.rules
        die = race.dice[race.after(view, move).die]
        self.faces = faces = faces_of(race, view, move)
        self.name = {KEEP: "this throw", AGAIN: "a new throw"}.get(move, die.name)
        self.unchecked = [view.tortoise + gait.squares for gait in faces]  # as if the course had no ends
        self.steps = [race.step(view.tortoise, gait) for gait in faces]
        self.landings = [race.landing(view.tortoise, gait) for gait in faces]
        self.gain = mean(self.landings) - view.tortoise
        self.worth = coach.worths(view)[move].chance
        self.chances = [self.worth] if move == KEEP else [outcome.chance for outcome in coach.outcomes(view, move)]
        self.ahead = outlook(coach, view, move)

    def share(self, count: int) -> Fraction:
        return Fraction(count, len(self.steps))

    def share_down_to(self, square: int) -> Fraction:
        """Returns how often the throw ends on that square or below it."""
        return self.share(sum(landing <= square for landing in self.landings))

    def slides(self, cause: str) -> Counter[int]:
        """Returns how many faces meet each patch of mud, or each rope."""
        return Counter(step for step in self.steps if _slide_at(self.race, step) == cause)

    def slid(self, cause: str) -> float:
        """Returns how far mud or ropes move the tortoise in this throw, on average."""
        return sum(abs(self.race.slide_ends[step] - step) for step in self.slides(cause).elements()) / len(self.steps)

    def beyond(self, cause: str, chance: float) -> float:
        """Returns how far the faces that meet mud, or ropes, lift this choice above a chance."""
        faces = zip(self.steps, self.chances, strict=True)
        return mean(ours - chance if _slide_at(self.race, step) == cause else 0.0 for step, ours in faces)

    def reached(self, square: int, tick: int) -> float:
        """Returns the chance of being on that square or further up, at the end of that tick."""
        return float(self.ahead.positions[tick, square - START :].sum())

    def meets(self, cause: str) -> str:
        """Returns a clause, as in 'trot lands in the mud at 11 (back to 5) on 1 face in 3'."""
        slides = self.slides(cause)
        verb, way = ("lands in the mud", "back") if cause == MUD else ("reaches the rope", "up")
        if not slides:
            return f"{self.name} {'never does' if len(self.steps) > 1 else 'does not'}"
        places = one_of(f"{step} ({way} to {self.race.slide_ends[step]})" for step in sorted(slides))
        return f"{self.name} {verb} at {places}{self.how_often(slides.total())}"

    def how_often(self, count: int) -> str:
        """Returns ' on 1 face in 3', or nothing where there is only one way for the throw to go."""
        share = self.share(count)
        return f" on {counted(share.numerator, 'face')} in {share.denominator}" if share < 1 else ""

    def moves(self) -> str:
        """Returns a clause, as in 'trot gains 2.5 squares on average'."""
        distance = f"{round(abs(self.gain), 1):g} {'square' if round(abs(self.gain), 1) == 1 else 'squares'}"
        average = " on average" if len(set(self.landings)) > 1 else ""
        # These are all that can make the gain differ from the average on the die's card.
        causes = [cause for cause in (MUD, ROPES) if self.slides(cause)]
        if min(self.unchecked) < START:
            causes.append(f"the stop at square {START}")
        if max(self.unchecked) > self.race.length:
            causes.append("the stop at the top")
        counting = f", counting {all_of(causes)}" if causes else ""
        return f"{self.name} {'loses' if self.gain < 0 else 'gains'} {distance}{average}{counting}"


def _slide_at(race: Race, square: int) -> str | None:
    if square not in race.slide_ends:
        return None
    return MUD if race.slide_ends[square] < square else ROPES


def facts(coach: Coach[RaceState], view: RaceState, move: Move, best: Move) -> Iterator[Fact]:
    """Yields what may explain why `best` is better than `move`, the most telling first."""
    assert isinstance(coach, RaceCoach)
    if view.picking:
        yield from _causes(coach, view, move, best)
        return
    worths = coach.worths(view)
    without_carrot = coach.expect(view._replace(deciding=False, carrots=view.carrots - 1)).chance
    carrot, gain = worths[KEEP].chance - without_carrot, worths[AGAIN].chance - without_carrot
    if best == AGAIN or gain < -carrot:
        yield from _causes(coach, view, move, best)
    yield _carrot(carrot, gain, best)


def _carrot(carrot: float, gain: float, best: Move) -> Fact:
    """Weighs what a carrot is worth later against what a new throw gains now."""
    digits = 0 if all(abs(figure) >= 2 * _A_POINT for figure in (carrot - gain, carrot, gain)) else 1
    later, now = (f"{abs(100 * chance):.{digits}f}" for chance in (carrot, gain))
    margin = _SHOWS_IN_ONE_DIGIT * _A_POINT
    if best == AGAIN:
        sentence = f"A new throw gains {now} points, and the carrot is worth only {later} later."
        return Fact(sentence, gain, carrot, MORE, margin, turns=2)
    instead = f"would gain only {now}" if gain >= margin else "would be no better"
    sentence = f"The carrot is worth {later} points later, and a new throw {instead}."
    return Fact(sentence, carrot, max(0.0, gain), MORE, margin, turns=2)


def _causes(coach: RaceCoach, view: RaceState, move: Move, best: Move) -> Iterator[Fact]:
    good, bad = _Choice(coach, view, best), _Choice(coach, view, move)
    weights = {cause: good.ahead.chances[cause] - bad.ahead.chances[cause] for cause in good.ahead.chances}
    if not view.picking:
        del weights[CARROTS]
    for tick in range(TICKS):
        lasting = {cause: min(weight[tick], weight[min(tick + 2, TICKS - 1)]) for cause, weight in weights.items()}
        if tick:
            weighed = [(weight, _later(cause, tick, good, bad)) for cause, weight in lasting.items()]
        else:
            # What a face leads to is known exactly, so mud and ropes are weighed by the chances in their rows.
            lasting[MUD] = good.beyond(MUD, good.worth) - bad.beyond(MUD, good.worth)
            lasting[ROPES] = good.beyond(ROPES, bad.worth) - bad.beyond(ROPES, bad.worth)
            weighed = [(weight, _at_once(cause, view, good, bad)) for cause, weight in lasting.items()]
            weighed.append((_worth_of_a_square(coach, view) * (mean(good.steps) - mean(bad.steps)), _pace(good, bad)))
        if tick < _LAST_TICKS:
            finishes = good.reached(coach.rules.length, tick) - bad.reached(coach.rules.length, tick)
            weighed.append((finishes * (1 - bad.worth), _finish(tick, good, bad)))
        weighed.sort(key=lambda pair: pair[0], reverse=True)
        yield from (fact for weight, fact in weighed if weight >= _ENOUGH * (good.worth - bad.worth))
    yield from _getting_past(view, good, bad)
    yield from _risk(coach, view, good, bad)


def _worth_of_a_square(coach: RaceCoach, view: RaceState) -> float:
    low, high = max(START, view.tortoise - _NEARBY), min(coach.rules.length - 1, view.tortoise + _NEARBY)
    chances = coach.values(view.carrots)[:, view.hare - START]
    return float(chances[high - START] - chances[low - START]) / (high - low)


def _pace(good: _Choice, bad: _Choice) -> Fact:
    return Fact(f"{capitalised(good.moves())}, while {bad.moves()}.", good.gain, bad.gain, MORE, _SHOWS_IN_ONE_DIGIT)


def _at_once(cause: str, view: RaceState, good: _Choice, bad: _Choice) -> Fact:
    """Returns what a cause does in this very tick."""
    if cause == MUD:
        # A die that falls as low and as often, by its own faces, is no better for missing the mud.
        low = max((good.race.slide_ends[step] for step in bad.slides(MUD)), default=START)
        is_no_better = not good.slides(MUD) and good.share_down_to(low) >= bad.share_down_to(low)
        ours = bad.slid(MUD) if is_no_better else good.slid(MUD)
        return Fact(f"{capitalised(bad.meets(MUD))}, while {good.meets(MUD)}.", ours, bad.slid(MUD), LESS)
    if cause == ROPES:
        sentence = f"{capitalised(good.meets(ROPES))}, while {bad.meets(ROPES)}."
        return Fact(sentence, good.slid(ROPES), bad.slid(ROPES), MORE)
    if cause == CARROTS:
        return _later(cause, 0, good, bad)
    often, seldom = (float(bite_share(good.race, view, choice.faces)) for choice in (good, bad))
    other = f"does so {seldom:.0%} of the time" if seldom else "never does"
    bites = f"{capitalised(good.name)} bites the hare {often:.0%} of the time, sending it back"
    return Fact(f"{bites}, while {bad.name} {other}.", often, seldom, MORE, _A_FEW_POINTS)


def _later(cause: str, tick: int, good: _Choice, bad: _Choice) -> Fact:
    """Returns what a cause adds up to over some ticks."""
    better = MORE if cause in (ROPES, BITES) else LESS
    ours, theirs = good.ahead.amounts[cause][tick], bad.ahead.amounts[cause][tick]
    more_visits = better * (good.ahead.visits[tick] - bad.ahead.visits[tick])
    slides = {start: abs(end - start) for start, end in good.race.slides if _slide_at(good.race, start) == cause}
    chief = max(slides, key=lambda start: more_visits[start - START] * slides[start], default=None)
    above_all = f" (above all at {chief})" if len(slides) > 1 else ""
    effect = {
        MUD: f"mud{above_all} costs you {ours:.1f} squares",
        ROPES: f"ropes{above_all} lift you {ours:.1f} squares",
        BITES: f"your bites set the hare back {ours:.1f} squares",
        CARROTS: f"bad throws use up {ours:.1f} carrots",
    }[cause]
    sentence = (
        f"Within {counted(tick + 1, 'tick')}, {effect} on average with {good.name}, "
        f"against {theirs:.1f} with {bad.name}."
    )
    return Fact(sentence, ours, theirs, better, _SHOWS_IN_ONE_DIGIT, tick + 1)


def _finish(tick: int, good: _Choice, bad: _Choice) -> Fact:
    ours, theirs = (choice.reached(good.race.length, tick) for choice in (good, bad))
    when = f"Within {tick + 1} ticks" if tick else "In this tick"
    sentence = f"{when}, you finish {ours:.0%} of the time with {good.name}, against {theirs:.0%} with {bad.name}."
    return Fact(sentence, ours, theirs, MORE, _A_FEW_POINTS, tick + 1)


def _getting_past(view: RaceState, good: _Choice, bad: _Choice) -> Iterator[Fact]:
    """Yields how soon each choice leaves the next mud behind, or the hare."""
    muds = {start for start, end in good.race.slides if end < start and view.tortoise < start}
    far_edge = min((start for start in muds if start + 1 not in muds), default=None)
    margin = max(_PLAINLY_MORE, good.worth - bad.worth)
    for tick in range(_LAST_TICKS):
        shares = {}
        if far_edge:
            shares[f"the mud at {far_edge}"] = [choice.reached(far_edge + 1, tick) for choice in (good, bad)]
        shares["the hare"] = [np.tril(choice.ahead.positions[tick], -1).sum() for choice in (good, bad)]
        for what, (ours, theirs) in shares.items():
            sentence = (
                f"After {counted(tick + 1, 'tick')}, {what} is behind you {ours:.0%} of the time with {good.name}, "
                f"against {theirs:.0%} with {bad.name}."
            )
            yield Fact(sentence, ours, theirs, MORE, margin, tick + 1)


def _risk(coach: RaceCoach, view: RaceState, good: _Choice, bad: _Choice) -> Iterator[Fact]:
    """Yields why whoever is likely to lose wants a wide throw, and whoever is likely to win wants a steady one."""
    top, bottom = max(good.landings), min(bad.landings)
    chance = coach.expect(view).chance
    if chance < _LONG_ODDS:
        reaches = f"{good.name} reaches {top}{good.how_often(good.landings.count(top))}"
        sentence = f"The odds are against you, so go for distance: {reaches}, while {bad.name} stops at"
        yield Fact(f"{sentence} {max(bad.landings)} at best.", top, max(bad.landings), MORE)
    elif chance > 1 - _LONG_ODDS:
        falls = f"{bad.name} ends at {bottom}{bad.how_often(bad.landings.count(bottom))}"
        sentence = f"The odds are with you, so play safe: {falls}, while {good.name} reaches"
        yield Fact(f"{sentence} {min(good.landings)} at worst.", min(good.landings), bottom, MORE)
