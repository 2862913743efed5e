"""The race in words. `instructions`, `position_line` and `result_line` complete the classic five functions."""

from collections.abc import Iterable
from itertools import groupby
from types import MappingProxyType

from arcade.analysis.coach import Coach, Outcome
from arcade.engine.game import Beat
from arcade.games.race.players import FURTHEST, ONE_DIE
from arcade.narration.narrator import Fact, Narrator, picked
from arcade.resources import passage
from arcade.rules.protocol import Move, number_in
from arcade.rules.race import AGAIN, HARE, KEEP, TIE, TORTOISE, Gait, Race, RaceState
from arcade.text import counted

STARTING_GUN = "BANG !!! AND THEY'RE OFF!!!"
BITE = "OUCH!!!"
PRIZE = "a pail of fresh carrots and lettuce"


def instructions(race: Race, words: bool = False) -> list[str]:
    """Returns the rules, as they are shown before the race."""
    dice = _dice_in_sentences(race) if words else passage("race", "dice")
    way = passage("race", "ride" if race.carrots else "watch")
    return [*passage("race", "rules", length=race.length), *dice, *passage("race", "prize"), *way]


def _dice_in_sentences(race: Race) -> list[str]:
    lines = []
    for animal, die in ((TORTOISE, race.dice[0]), (HARE, race.hare_die)):
        lines.append(f"The {animal}'s die:")
        for gait, group in groupby(die.numbers(), die.gait):
            first, *rest = group
            lines.append(f"{first} to {rest[-1]}: {gait_text(gait)}." if rest else f"{first}: {gait_text(gait)}.")
    return lines


def position_line(tortoise: int, hare: int, length: int) -> str:
    """Returns a line that is blank but for T and H, or for the bite, which is never cut short.

    >>> position_line(2, 5, 6)
    ' T  H '
    """
    if tortoise == hare:
        return (" " * (tortoise - 1) + BITE).ljust(length)
    line = [" "] * length
    line[tortoise - 1], line[hare - 1] = "T", "H"
    return "".join(line)


def result_line(winner: str | None, ticks: int) -> str:
    """Returns who won, in how many ticks, and the prize."""
    if winner == TIE:
        return f"It's a tie after {counted(ticks, 'tick')}! They share {PRIZE}."
    return f"{str(winner).capitalize()} wins in {counted(ticks, 'tick')}, and takes {PRIZE}!"


def gait_text(gait: Gait) -> str:
    """Returns a move, as in 'big hop +9'."""
    return f"{gait.name} {gait.squares:+}" if gait.squares else gait.name


def last_gaits(race: Race, view: RaceState) -> tuple[Gait, Gait]:
    """Returns how the tortoise and the hare moved in the tick that has just ended."""
    assert view.last_dice is not None
    return race.dice[view.die].gait(view.last_dice[0]), race.hare_die.gait(view.last_dice[1])


def landing_words(race: Race, start: int, gait: Gait) -> str:
    """Returns where a move ends, in a few words.

    >>> landing_words(Race(slides=((11, 5),)), 8, Gait("", +3))
    'mud 11 to 5'
    """
    step, landing = race.step(start, gait), race.landing(start, gait)
    if step != landing:
        return f"{'mud' if landing < step else 'rope'} {step} to {landing}"
    return "to the top" if landing == race.length else f"to {landing}"


class RaceNarrator(Narrator[RaceState]):
    """Tells the race, a position line for each tick."""

    rules: Race
    habits = MappingProxyType({ONE_DIE: "never change dice", FURTHEST: "go furthest on average"})

    def instructions(self) -> list[str]:
        return instructions(self.rules, self.words)

    def opening(self, view: RaceState) -> list[str]:
        return [STARTING_GUN]

    def tell(self, beat: Beat[RaceState]) -> list[str]:
        view = beat.after
        if view.ticks == beat.before.ticks or not view.last_dice:
            return []
        if not self.words:
            return [position_line(view.tortoise, view.hare, self.rules.length)]
        gaits = last_gaits(self.rules, view)
        moves = (
            f"{animal.capitalize()}: {gait.name}, now on {square}."
            for animal, gait, square in zip((TORTOISE, HARE), gaits, (view.tortoise, view.hare), strict=True)
        )
        bite = f" The tortoise bites the hare: {BITE}" if view.tortoise == view.hare else ""
        return [f"Tick {view.ticks}. {' '.join(moves)}{bite}"]

    def recap(self, view: RaceState) -> list[str]:
        return [f"After {counted(view.ticks, 'tick')}, the tortoise is on {view.tortoise} and the hare on {view.hare}."]

    def question(self, view: RaceState) -> list[str]:
        if view.throw is None:
            return []
        landing = self.rules.move_tortoise(view.tortoise, view.throw, view.die)
        throw = f"You throw {view.throw}: {gait_text(self.rules.dice[view.die].gait(view.throw))}, to square {landing}."
        return [f"{throw} The hare is on {view.hare}."]

    def prompt(self, view: RaceState) -> str:
        return f"Keep it, or throw again ({counted(view.carrots, 'carrot')})?"

    def understand(self, answer: str, view: RaceState) -> Move:
        moves = {"": KEEP, "k": KEEP, KEEP: KEEP, "a": AGAIN, AGAIN: AGAIN}
        return picked(answer, moves, "keep, an empty line, or again")

    def outcome_words(self, view: RaceState, move: Move, outcome: Outcome[RaceState]) -> str:
        race, face = self.rules, number_in(outcome.moves[-1])
        if move != KEEP:
            return landing_words(race, view.tortoise, race.dice[outcome.view.die].gait(face))
        if outcome.view.hare != race.move_hare(view.hare, face):
            return f"hare bitten, to {outcome.view.hare}"
        return f"hare {landing_words(race, view.hare, race.hare_die.gait(face))}"

    def facts(self, coach: Coach[RaceState], view: RaceState, move: Move, best: Move) -> Iterable[Fact]:
        from arcade.games.race.reasons import facts

        return facts(coach, view, move, best)

    def tell_in_line(self, beat: Beat[RaceState]) -> list[str]:
        view = beat.after
        lines = ["You spend a carrot."] if beat.choice == AGAIN else []
        if view.throw:
            gait = self.rules.dice[view.die].gait(view.throw)
            lines.append(f"You throw {gait.squares:+}: {landing_words(self.rules, view.tortoise, gait)}.")
        return lines + type(self)(self.setup, words=True).tell(beat)

    def when(self, view: RaceState) -> str:
        is_choosing = self.rules.turn(view) == TORTOISE
        return f"tick {view.ticks + 1 if is_choosing else view.ticks}"

    def describe(self, move: Move, view: RaceState) -> str:
        gait = self.rules.dice[view.die].gait(view.throw).name if view.throw else "throw"
        return f"keep the {gait}" if move == KEEP else "throw again"

    def result(self, view: RaceState) -> list[str]:
        return [result_line(self.rules.outcome(view), view.ticks)]
