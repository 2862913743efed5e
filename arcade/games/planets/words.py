"""The voyage in words."""

from bisect import bisect
from functools import cache
from operator import itemgetter
from types import MappingProxyType
from typing import cast

from arcade.analysis.coach import Coach, Outcome
from arcade.engine.game import Beat
from arcade.errors import IllegalMoveError
from arcade.games.planets import reasons
from arcade.games.planets.quest_words import words_for
from arcade.games.planets.solver import VoyageCoach
from arcade.narration.fact import Fact
from arcade.narration.narrator import Narrator, not_an_answer
from arcade.resources import passage
from arcade.rules.planets.quests import AnyQuest
from arcade.rules.planets.voyage import EARTH, Stay, Voyage, VoyageState, planets_in_reach, planets_lost_by, years
from arcade.rules.protocol import Move, number_in
from arcade.text import counted, sentence, whole_number

_FINDINGS = {None: "barren", True: "near", False: "far"}  # by what the scanner says


def body_name(body: int) -> str:
    """Returns 'Earth', or a name such as 'planet 3'."""
    return "Earth" if body == EARTH else f"planet {body}"


def in_years(hours: float, digits: int = 2) -> str:
    """Writes hours as years, such as '6.85 years'."""
    return f"{years(hours):.{digits}f} years"


def quest_rules(quest: AnyQuest) -> list[str]:
    """Returns a quest's rules, in a few lines."""
    return passage("planets", words_for(quest).rules)


def news_from_home(view: VoyageState) -> str:
    """Returns the latest news of the family, which depends on the years that have passed."""
    return _news()[bisect(_news(), years(view.earth_hours), key=itemgetter(0)) - 1][1]


@cache
def _news() -> list[tuple[float, str]]:
    items = (line.split(maxsplit=1) for line in passage("planets", "news") if line)
    return sorted(((float(year), text) for year, text in items))


def is_risky(rules: Voyage, view: VoyageState, body: int) -> bool:
    """Returns whether that flight would run dry, or put a planet out of reach."""
    return rules.distance(view.body, body) > view.fuel or planets_lost_by(rules, view, body) > 0


def flight_status(rules: Voyage, view: VoyageState, body: int) -> str:
    """Returns what a flight to that body would be, in a word or two."""
    if not rules.distance(view.body, body):
        return "you are here"
    if body not in view.candidates:
        return ("home" if body == EARTH else "barren") + ("; risky" if is_risky(rules, view, body) else "")
    if rules.distance(view.body, body) > view.fuel:
        return "out of range"
    return "a gamble" if is_risky(rules, view, body) else "unknown"


def flight_warning(rules: Voyage, view: VoyageState, body: int) -> str | None:
    """Returns what is wrong with that flight, if anything."""
    if rules.distance(view.body, body) > view.fuel:
        return f"The fuel runs out {rules.distance(view.body, body) - view.fuel:,} ly short, and the voyage ends."
    after = rules.fly(view, body)
    if stranded := len(after.candidates) - planets_in_reach(rules, after):
        return f"After this flight, {counted(stranded, 'planet')} can never be reached."
    return None


def earth_hours(rules: Voyage, stay: Stay) -> int:
    """Returns what a quest cost at home."""
    return stay.hours * rules.planet(stay.planet).factor


def verdict(view: VoyageState) -> str:
    """Returns what a finished quest has revealed."""
    return f"Planet {view.body} holds life!" if view.found else f"Planet {view.body} is barren."


def _scanned(before: VoyageState, after: VoyageState) -> bool | None:
    """Returns what the scanner said between two views, if it was used."""
    return after.stays[-1].near if len(after.stays) > len(before.stays) else None


class VoyageNarrator(Narrator[VoyageState]):
    """Tells the voyage."""

    rules: Voyage
    habits = MappingProxyType(
        {"nearest": "the shortest flight", "likeliest": "the best chance of life", "thrifty": "most life for the fuel"}
    )
    expense_name = "Earth years"
    gamble_cost = "{which} threw away a {share:.1%} chance of life. No saving of years makes up for it."
    gamble_verdict = "You took a gamble on the fuel, and gave up some chance of finding life."

    def instructions(self) -> list[str]:
        return passage("planets", "rules", fuel=self.rules.fuel)

    def rules_now(self, view: VoyageState) -> list[str]:
        return self._briefing(view) or self.instructions()

    def tell(self, beat: Beat[VoyageState]) -> list[str]:
        before, choice, after = beat
        if choice is None:
            return []
        lines = self._tell_hour(before, after) if before.open_quest() else self._tell_flight(before, after)
        if news_from_home(after) != news_from_home(before):
            lines.append(f"News from home: {news_from_home(after)}")
        return lines

    def _tell_flight(self, before: VoyageState, after: VoyageState) -> list[str]:
        flown = before.fuel - after.fuel
        flight = f"You fly {counted(flown, 'light year')} in {counted(flown, 'day')}"
        if after.short:
            return [f"{flight}, and the tank runs dry short of {body_name(after.body)}."]
        return [f"{flight}, and land on {body_name(after.body)}.", *self._briefing(after)]

    def _briefing(self, view: VoyageState) -> list[str]:
        if not (quest := view.open_quest()):
            return []
        planet = self.rules.planet(view.body)
        heading = f"{quest.title}. Each turn is {in_years(planet.factor, 1)} on Earth."
        return ["", heading, *quest_rules(quest)]

    def _tell_hour(self, before: VoyageState, after: VoyageState) -> list[str]:
        quest = after.quest
        if quest is None or after.earth_hours == before.earth_hours:
            return []
        lines = [words_for(quest).tell(quest.last)]
        if quest.done:
            spent = in_years(earth_hours(self.rules, after.stays[-1]))
            lines.append(f"Quest done in {counted(quest.hours, 'hour')}, or {spent} at home. {verdict(after)}")
        return lines

    def recap(self, view: VoyageState) -> list[str]:
        if not (quest := view.open_quest()):
            return []
        here = f"You are on planet {view.body}, and {in_years(view.earth_hours)} have passed."
        return [here, *self._briefing(view), *words_for(quest).recap(quest)]

    def question(self, view: VoyageState) -> list[str]:
        if quest := view.open_quest():
            situation = words_for(quest).situation(quest)
            return [situation] if situation else []
        clock = f"Earth time {in_years(view.earth_hours)}, fuel for {counted(view.fuel, 'light year')}."
        return ["", f"You are at {body_name(view.body)}. {clock}", *self._flights(view)]

    def _flights(self, view: VoyageState) -> list[str]:
        lines = []
        if not self.in_sentences:
            lines.append("  planet  ly and days  one hour there  status        quest")
        lines += [self._destination(view, body) for body in self.rules.bodies() if body != view.body]
        if any(is_risky(self.rules, view, body) for body in self.rules.bodies()):
            lines.append("Warning: after a gamble or a risky flight, not every planet can be reached.")
        return lines

    def _destination(self, view: VoyageState, body: int) -> str:
        planet = self.rules.planet(body) if body in view.candidates else None
        away = self.rules.distance(view.body, body)
        state = flight_status(self.rules, view, body)
        hour, quest = (in_years(planet.factor, 1), short_title(planet.quest)) if planet else ("", "")
        if not self.in_sentences:
            return f"  {body or '0 Earth':<7} {away:>11,}  {hour:>14}  {state:<13} {quest}".rstrip()
        there = f" Its quest is {quest}, at {hour} an hour." if planet else ""
        return f"{body_name(body).capitalize()} is {away:,} light years away: {state}.{there}"

    def prompt(self, view: VoyageState) -> str:
        quest = view.open_quest()
        return words_for(quest).prompt(quest) if quest else "Planet (1-8, or 0 for Earth)"

    def understand(self, answer: str, view: VoyageState) -> Move:
        if quest := view.open_quest():
            return words_for(quest).understand(answer, quest)
        body = EARTH if answer == "earth" else whole_number(answer)
        if body is None or body not in self.rules.bodies():
            raise not_an_answer(answer, "a planet from 1 to 8, or 0 for Earth")
        if body == view.body:
            raise IllegalMoveError(f"You are already at {body_name(view.body)}: choose somewhere else.")
        return f"fly {body}"

    def outcome_words(self, view: VoyageState, move: Move, outcome: Outcome[VoyageState]) -> str:
        after = outcome.view
        if (quest := view.open_quest()) and after.quest:
            return "quest done" if after.quest.done else words_for(quest).outcome(after.quest)
        if after.short:
            return "out of fuel on the way"
        if after.found:
            return "life is here"
        near = _scanned(view, after)
        if not self.rules.in_range(after):
            return f"{_FINDINGS[near]}, out of fuel"
        return "barren" if near is None else f"scanner says {_FINDINGS[near]}"

    def reasons(self, coach: Coach[VoyageState], view: VoyageState, move: Move, best: Move) -> list[Fact]:
        return reasons.facts(cast(VoyageCoach, coach), view, move, best)

    def tell_imagined(self, beat: Beat[VoyageState]) -> list[str]:
        before, choice, after = beat
        if before.open_quest() and (quest := after.quest):
            words = words_for(quest)
            told = words.tell(quest.last) if after.earth_hours > before.earth_hours else words.situation(quest)
            ending = [f"The quest is done in {counted(quest.hours, 'hour')}."] if quest.done else []
            return [told if words.tells_the_move else f"{sentence(choice)} {sentence(told)}", *ending]
        if after.short:
            return self._tell_flight(before, after)
        flight = f"You fly {before.fuel - after.fuel:,} ly to {body_name(after.body)}, with {after.fuel:,} left."
        if after.found:
            return [f"{flight} Life is here, after about {in_years(after.earth_hours, 1)}."]
        near = _scanned(before, after)
        scan = "" if near is None else f"; the scanner says {_FINDINGS[near]}"
        lines = [f"{flight} It is barren{scan}." if after.body != EARTH else flight]
        if not self.rules.in_range(after):
            where = f", and life is on planet {after.life}" if after.life else ""
            lines.append(f"The fuel reaches no other planet{where}.")
        return lines

    def when(self, view: VoyageState) -> str:
        return f"year {years(view.earth_hours):.1f}"

    def describe(self, move: Move, view: VoyageState) -> str:
        return move if view.open_quest() else f"fly to {body_name(number_in(move))}"

    def result(self, view: VoyageState) -> list[str]:
        lines = ["Habitable planet found" if view.found else "Out of fuel"]
        lines.append(f"Earth time passed: {in_years(view.earth_hours)}")
        spent = {f"Planet {s.planet}, {counted(s.hours, 'hour')}": earth_hours(self.rules, s) for s in view.stays}
        spent["In flight"] = view.earth_hours - sum(spent.values())
        lines += [f"  {where:<20} {in_years(hours):>16}" for where, hours in spent.items()]
        return lines if view.found else [*lines, self.where_life_is(view)]

    def where_life_is(self, view: VoyageState) -> str:
        """Returns the sentence that says, once the voyage is over, which planet held life."""
        if self.setup.is_sealed and not view.found:
            return "Where life was is a secret until the day is over."
        return f"Life {'is' if view.found else 'was'} on planet {view.life}."

    def result_to_share(self, view: VoyageState) -> str:
        # No planet, count or order goes in: any of them would tell a friend where to fly.
        return f"Found life in {years(view.earth_hours):.0f} years" if view.found else "Ran out of fuel"


def short_title(quest: AnyQuest) -> str:
    """Returns a quest's title, short enough for a column."""
    title = quest.title
    return title if len(title) <= 22 else " ".join(title.split()[-3:])
