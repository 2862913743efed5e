"""A voyage on a stage, in words: weighted planets, fuel that binds, and a scanner."""

from arcade.engine.game import Beat
from arcade.errors import IllegalMoveError
from arcade.games.planets.reasons import planet_list
from arcade.games.planets.words import VoyageNarrator, in_years, short_title
from arcade.narration.narrator import not_an_answer
from arcade.resources import passage
from arcade.rules.planets.voyage import Voyage, VoyageState
from arcade.rules.protocol import Move, Seat
from arcade.text import whole_number


def number_list(planets: list[int]) -> str:
    """Lists the numbers that may be typed, as in '2 3 5'."""
    return " ".join(map(str, planets))


def why_unavailable(rules: Voyage, view: VoyageState, planet: int) -> str | None:
    """Returns why the ship may not fly there, if it may not."""
    if any(stay.planet == planet for stay in view.stays):
        return "barren"
    if planet not in view.candidates:
        return "ruled out"
    return None if planet in rules.in_range(view) else "too far"


def scanned_from(rules: Voyage, view: VoyageState, planet: int) -> list[int]:
    """Returns the other candidates that the scanner would cover from there."""
    return [other for other in view.candidates if other != planet and rules.scanner(planet, other)]


def in_range_after(rules: Voyage, view: VoyageState, planet: int) -> list[int]:
    """Returns the other candidates that the fuel would still reach from there."""
    return [other for other in rules.in_range(rules.fly(view, planet)) if other != planet]


def scanner_news(rules: Voyage, beat: Beat[VoyageState]) -> str | None:
    """Returns what the scanner said in a beat, if it was used."""
    before, _, after = beat
    if len(after.stays) == len(before.stays) or after.stays[-1].near is None:
        return None
    ruled_out = [planet for planet in before.candidates if planet not in (*after.candidates, after.body)]
    reading = "life is" if after.stays[-1].near else "no life"
    return f"Scanner: {reading} within {rules.scan:,} ly. Ruled out: {planet_list(ruled_out)}."


class StageNarrator(VoyageNarrator):
    """Lists only the flights that can be made, each with what it would leave in reach."""

    def chance_name(self, seat: Seat) -> str:
        return "The chance of life"

    def instructions(self) -> list[str]:
        rules = self.rules
        scanner = passage("planets", "stage-scanner", scan=rules.scan) if rules.scan else []
        return [*self.about(), *passage("planets", "stage", fuel=rules.fuel, planets=len(rules.planets)), *scanner]

    def tell(self, beat: Beat[VoyageState]) -> list[str]:
        lines, news = super().tell(beat), scanner_news(self.rules, beat)
        return [*lines, news] if news else lines

    def _flights(self, view: VoyageState) -> list[str]:
        lines = []
        for planet, chance in self.rules.life_chances(view.candidates).items():
            away = self.rules.distance(view.body, planet)
            if self.in_sentences:
                line = f"Planet {planet} has a {float(chance):.0%} chance of life, and is {away:,} light years away."
            else:
                line = f"  {planet}  life {float(chance):>4.0%}  {away:>7,} ly  at {list(self.rules.spot(planet))}"
            lines.append(f"{line} {self._outlook(view, planet)}")
        return lines

    def _outlook(self, view: VoyageState, planet: int) -> str:
        rules = self.rules
        if why_unavailable(rules, view, planet):
            return "Too far."
        quest = f"{short_title(rules.planet(planet).quest)}, {in_years(rules.planet(planet).factor, 1)} an hour."
        scans = f" Scans: {planet_list(scanned_from(rules, view, planet))}." if rules.scan else ""
        return f"{quest} Then in reach: {planet_list(in_range_after(rules, view, planet))}.{scans}"

    def prompt(self, view: VoyageState) -> str:
        return super().prompt(view) if view.open_quest() else f"Planet ({number_list(self.rules.in_range(view))})"

    def understand(self, answer: str, view: VoyageState) -> Move:
        if view.open_quest():
            return super().understand(answer, view)
        by_name = {planet.name.lower(): number for number, planet in enumerate(self.rules.planets, 1) if planet.name}
        planet = whole_number(answer) or by_name.get(answer)
        if planet is None or planet not in self.rules.bodies():
            raise not_an_answer(answer, f"one of these planets: {number_list(self.rules.in_range(view))}")
        if why := why_unavailable(self.rules, view, planet):
            raise IllegalMoveError(f"Planet {planet} is {why}: choose another.")
        return f"fly {planet}"
