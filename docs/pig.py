"""Pig, as a fourth game. Play it with `python docs/pig.py pig`."""

from dataclasses import dataclass
from typing import NamedTuple

from arcade.analysis.coach import Progress
from arcade.analysis.small_games import SmallGameCoach
from arcade.cli.main import main
from arcade.engine.game import Beat
from arcade.engine.players import PERFECT, PERSON
from arcade.games.catalog import standard_catalog
from arcade.narration.narrator import Narrator
from arcade.play.game_type import GameType
from arcade.routes import standard_routes
from arcade.rules.options import Choice, Number, Options
from arcade.rules.protocol import CHANCE, Chances, Move, Rules, Scoring, Seat, evenly, number_in
from arcade.screens.game import GameScene
from arcade.screens.look import Look
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.moment import Moment
from arcade.ui.sprites import Art, picture
from arcade.ui.widgets import KeyHint, gauge

PIG, HOG = "pig", "hog"
GOAL = Number("goal", 10, 40, "points to win", 20)
BUST = Choice("bust", {"one": "On a 1", "six": "On a 6"}, "the face that loses the pot", "one")


class PigState(NamedTuple):
    pig: int = 0  # banked
    hog: int = 0  # banked
    mover: Seat = PIG
    pot: int = 0  # rolled in this turn, and not yet banked
    rolling: bool = False
    die: int | None = None  # the last face


@dataclass(frozen=True)
class Pig(Rules[PigState]):
    goal: int
    bust: int  # the face that loses the pot

    name = "pig"
    seats = (PIG, HOG)
    scoring = Scoring("points", "widest winning margin", lower_is_better=False)

    def start(self) -> PigState:
        return PigState()

    def turn(self, state: PigState) -> Seat | None:
        if self.outcome(state):
            return None
        return CHANCE if state.rolling else state.mover

    def choices(self, state: PigState) -> tuple[Move, ...]:
        if state.pot + (state.pig if state.mover == PIG else state.hog) >= self.goal:
            return ("hold",)
        return ("roll", "hold") if state.pot else ("roll",)

    def chances(self, state: PigState) -> Chances:
        return evenly(f"die {face}" for face in range(1, 7))

    def after(self, state: PigState, move: Move) -> PigState:
        if move == "roll":
            return state._replace(rolling=True)
        next_turn = PigState(pig=state.pig, hog=state.hog, mover=HOG if state.mover == PIG else PIG)
        if move == "hold":
            pig, hog = state.pig + state.pot, state.hog + state.pot
            return next_turn._replace(pig=pig) if state.mover == PIG else next_turn._replace(hog=hog)
        if number_in(move) == self.bust:
            return next_turn._replace(die=self.bust)
        return state._replace(pot=state.pot + number_in(move), rolling=False, die=number_in(move))

    def outcome(self, state: PigState) -> str | None:
        if state.pig >= self.goal:
            return PIG
        return HOG if state.hog >= self.goal else None

    def score(self, state: PigState) -> float | None:
        return state.pig - state.hog if self.outcome(state) == PIG else None


class PigNarrator(Narrator[PigState]):
    rules: Pig

    def instructions(self) -> list[str]:
        return [
            "You are the pig. Roll as often as you dare, and hold to bank the pot.",
            f"A {self.rules.bust} loses the pot and the turn. The first to bank {self.rules.goal} wins.",
        ]

    def tell(self, beat: Beat[PigState]) -> list[str]:
        deed = f"banks {beat.before.pot}" if beat.choice == "hold" else f"rolls {beat.after.die}"
        return [f"The {beat.before.mover} {deed}. Pig {beat.after.pig}, hog {beat.after.hog}, pot {beat.after.pot}."]

    def prompt(self, view: PigState) -> str:
        return " or ".join(self.rules.choices(view)).capitalize()

    def result(self, view: PigState) -> list[str]:
        return [f"The {self.rules.outcome(view)} wins."]


class PigScene(GameScene[PigState]):
    rules: Pig

    def draw_game(self, canvas: Canvas, moment: Moment[PigState]) -> None:
        table = canvas.middle(60, 9)
        for y, seat, score in ((0, PIG, moment.view.pig), (2, HOG, moment.view.hog)):
            table.put(0, y, f"{seat.capitalize()} {score:>3}", "strong")
            gauge(table.part(10, y, 50, 1), min(1, score / self.rules.goal), "good" if seat == PIG else "bad")
        table.centre(6, f"Pot: {moment.view.pot}", "title")
        if moment.past:
            table.centre(8, self.narrator.tell(moment.past[-1])[0])

    def move_for(self, press: Press, view: PigState) -> Move | None:
        move = {"act": "roll", "choose": "hold"}.get(press.action)
        return move if move in self.rules.choices(view) else None

    def choice_keys(self, view: PigState) -> list[KeyHint]:
        return [("{act}", "roll"), ("Enter", "hold")]


class PigLook(Look[PigState]):
    def load_scene(self) -> type[PigScene]:
        return PigScene

    def picture(self) -> Art:
        return picture(["   ^---^", "  ( o o )~", "   (o_o)"], "notice")


class PigType(GameType[PigState]):
    name, title, tagline = Pig.name, "Pig", "Push your luck against the hog."
    house_rules = (GOAL, BUST)
    narrator = PigNarrator
    look = f"{__name__}:PigLook"

    def rules(self, options: Options) -> Pig:
        return Pig(GOAL.of(options), bust=1 if options[BUST.name] == "one" else 6)

    def seating(self, options: Options) -> dict[Seat, str]:
        return {PIG: PERSON, HOG: PERFECT}

    def solve(self, rules: Rules[PigState], progress: Progress) -> SmallGameCoach[PigState]:
        return SmallGameCoach(rules, lambda state: state._replace(die=None), progress)


if __name__ == "__main__":
    raise SystemExit(main(routes=standard_routes(standard_catalog(PigType().opaque()))))
