"""The race in words. `instructions`, `position_line` and `result_line` complete the classic five functions."""

from collections.abc import Iterable
from itertools import groupby
from types import MappingProxyType

from arcade.analysis.coach import Coach, Outcome
from arcade.engine.game import Beat
from arcade.games.race.players import FURTHEST, ONE_DIE
from arcade.narration.fact import Fact
from arcade.narration.narrator import Narrator, move_for_answer
from arcade.resources import passage
from arcade.rules.protocol import Move, number_in
from arcade.rules.race import AGAIN, HARE, KEEP, TIE, TORTOISE, Gait, Race, RaceState
from arcade.text import counted

STARTING_GUN = "BANG !!! AND THEY'RE OFF!!!"
BITE = "OUCH!!!"
PRIZE = "a pail of fresh carrots and lettuce"


def instructions(race: Race, in_sentences: bool = False) -> list[str]:
    """Returns the rules, as they are shown before the race. The text is in assets/text/race.txt."""
    dice = _dice_in_sentences(race) if in_sentences else passage("race", "dice")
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
    """Returns a line with T and H on their squares, or with OUCH!!! if they share one.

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


def is_tick(beat: Beat[RaceState]) -> bool:
    """Returns whether the animals move in a beat."""
    return beat.after.ticks > beat.before.ticks


def last_gaits(race: Race, view: RaceState) -> tuple[Gait, Gait]:
    """Returns how the tortoise and the hare moved in the tick that has just ended."""
    assert view.last_dice is not None
    return race.dice[view.die].gait(view.last_dice[0]), race.hare_die.gait(view.last_dice[1])


def landing_words(race: Race, start: int, gait: Gait) -> str:
    """Returns where a move ends, in a few words. A slide down is called mud, and a slide up a rope.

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
        return instructions(self.rules, self.in_sentences)

    def opening(self, view: RaceState) -> list[str]:
        return [STARTING_GUN]

    def tell(self, beat: Beat[RaceState]) -> list[str]:
        if not is_tick(beat):
            return []
        if self.in_sentences:
            return self._tick_in_sentences(beat)
        return [position_line(beat.after.tortoise, beat.after.hare, self.rules.length)]

    def _tick_in_sentences(self, tick: Beat[RaceState]) -> list[str]:
        view = tick.after
        tortoise_gait, hare_gait = last_gaits(self.rules, view)
        tortoise = f"Tortoise: {tortoise_gait.name}, now on {view.tortoise}."
        hare = f"Hare: {hare_gait.name}, now on {view.hare}."
        bite = f" The tortoise bites the hare: {BITE}" if view.tortoise == view.hare else ""
        return [f"Tick {view.ticks}. {tortoise} {hare}{bite}"]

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
        return move_for_answer(answer, moves, "keep, an empty line, or again")

    def outcome_words(self, view: RaceState, move: Move, outcome: Outcome[RaceState]) -> str:
        race, face = self.rules, number_in(outcome.moves[-1])
        if move != KEEP:
            return landing_words(race, view.tortoise, race.dice[outcome.view.die].gait(face))
        if outcome.view.hare != race.move_hare(view.hare, face):
            return f"hare bitten, to {outcome.view.hare}"
        return f"hare {landing_words(race, view.hare, race.hare_die.gait(face))}"

    def reasons(self, coach: Coach[RaceState], view: RaceState, move: Move, best: Move) -> Iterable[Fact]:
        from arcade.games.race.reasons import facts  # it needs numpy, which is slow to load

        return facts(coach, view, move, best)

    def tell_imagined(self, beat: Beat[RaceState]) -> list[str]:
        view = beat.after
        lines = ["You spend a carrot."] if beat.choice == AGAIN else []
        if view.throw:
            gait = self.rules.dice[view.die].gait(view.throw)
            lines.append(f"You throw {gait.squares:+}: {landing_words(self.rules, view.tortoise, gait)}.")
        if is_tick(beat):
            lines += self._tick_in_sentences(beat)
        return lines

    def when(self, view: RaceState) -> str:
        is_choosing = self.rules.turn(view) == TORTOISE
        return f"tick {view.ticks + 1 if is_choosing else view.ticks}"

    def describe(self, move: Move, view: RaceState) -> str:
        gait = self.rules.dice[view.die].gait(view.throw).name if view.throw else "throw"
        return f"keep the {gait}" if move == KEEP else "throw again"

    def result(self, view: RaceState) -> list[str]:
        return [result_line(self.rules.outcome(view), view.ticks)]
