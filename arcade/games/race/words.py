"""The race in words. `instructions`, `position_line` and `result_line` complete the classic five functions."""

from arcade.engine.match import Beat
from arcade.narration.narrator import Narrator, picked
from arcade.resources import passage
from arcade.rules.protocol import Move
from arcade.rules.race import (
    AGAIN,
    HARE,
    HARE_GAITS,
    KEEP,
    TIE,
    TORTOISE,
    TORTOISE_GAITS,
    Gait,
    Race,
    RaceState,
    move_tortoise,
)
from arcade.text import counted

STARTING_GUN = "BANG !!! AND THEY'RE OFF!!!"
BITE = "OUCH!!!"
PRIZE = "a pail of fresh carrots and lettuce"


def instructions(race: Race) -> list[str]:
    return passage("race", "rules", length=race.length) + passage("race", "ride" if race.ride else "watch")


def position_line(tortoise: int, hare: int, length: int) -> str:
    """Blank but for T and H, or for the bite, which is never cut short."""
    if tortoise == hare:
        return (" " * (tortoise - 1) + BITE).ljust(length)
    line = [" "] * length
    line[tortoise - 1], line[hare - 1] = "T", "H"
    return "".join(line)


def result_line(winner: str | None, ticks: int) -> str:
    if winner == TIE:
        return f"It's a tie after {counted(ticks, 'tick')}! They share {PRIZE}."
    return f"{str(winner).capitalize()} wins in {counted(ticks, 'tick')}, and takes {PRIZE}!"


def gait_text(gait: Gait) -> str:
    return f"{gait.name} {gait.squares:+}" if gait.squares else gait.name


class RaceNarrator(Narrator[RaceState]):
    game: Race
    title = "The Tortoise and the Hare"
    tagline = "Up a slippery mountain, for a pail of carrots."

    def instructions(self) -> list[str]:
        return instructions(self.game)

    def opening(self, view: RaceState) -> list[str]:
        return [STARTING_GUN]

    def tell(self, beat: Beat[RaceState]) -> list[str]:
        view = beat.after
        if view.ticks == beat.before.ticks or not view.last_dice:
            return []
        if not self.words:
            return [position_line(view.tortoise, view.hare, self.game.length)]
        gaits = TORTOISE_GAITS[view.last_dice[0]], HARE_GAITS[view.last_dice[1]]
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
        landing = move_tortoise(view.tortoise, view.throw, self.game.length)
        throw = f"You throw {view.throw}: {gait_text(TORTOISE_GAITS[view.throw])}, to square {landing}."
        return [f"{throw} The hare is on {view.hare}."]

    def prompt(self, view: RaceState) -> str:
        return f"Keep it, or throw again ({counted(view.carrots, 'carrot')})?"

    def understand(self, answer: str, view: RaceState) -> Move:
        moves = {"": KEEP, "k": KEEP, KEEP: KEEP, "a": AGAIN, AGAIN: AGAIN}
        return picked(answer, moves, "keep, an empty line, or again")

    def describe(self, move: Move, view: RaceState) -> str:
        gait = TORTOISE_GAITS[view.throw].name if view.throw else "throw"
        return f"keep the {gait}" if move == KEEP else "throw again"

    def result(self, view: RaceState) -> list[str]:
        return [result_line(self.game.outcome(view), view.ticks)]
