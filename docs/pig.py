"""Pig, as a fourth game. Play it with `python docs/pig.py pig`."""

from dataclasses import dataclass
from typing import NamedTuple

from arcade.cli.main import main
from arcade.engine.match import Beat
from arcade.games.catalog import CABINETS
from arcade.narration.narrator import Narrator
from arcade.rules.options import Number
from arcade.rules.protocol import CHANCE, Chances, Move, Rules, Seat, evenly, number_in
from arcade.session.cabinet import Cabinet, Catalog
from arcade.ui.art import picture
from arcade.ui.board import Board, Moment
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.widgets import KeyHint, gauge

YOU = "you"
SEATS = (YOU, "hog")
HOG_HOLDS_AT = 15


class PigState(NamedTuple):
    scores: tuple[int, int] = (0, 0)
    mover: int = 0  # an index into SEATS
    pot: int = 0
    rolling: bool = False
    die: int | None = None


@dataclass(frozen=True)
class Pig(Rules[PigState]):
    goal: int = 50

    name = "pig"
    options = (Number("goal", 10, 100, "points to win"),)

    def humans(self) -> tuple[Seat, ...]:
        return (YOU,)

    def start(self) -> PigState:
        return PigState()

    def turn(self, state: PigState) -> Seat | None:
        if self.outcome(state):
            return None
        return CHANCE if state.rolling else SEATS[state.mover]

    def choices(self, state: PigState) -> tuple[Move, ...]:
        return ("roll", "hold") if state.pot else ("roll",)

    def chances(self, state: PigState) -> Chances:
        return evenly(f"die {face}" for face in range(1, 7))

    def after(self, state: PigState, move: Move) -> PigState:
        if move == "roll":
            return state._replace(rolling=True)
        if move == "hold":
            yours, hogs = state.scores
            return PigState((yours, hogs + state.pot) if state.mover else (yours + state.pot, hogs), 1 - state.mover)
        if number_in(move) == 1:
            return PigState(state.scores, 1 - state.mover, die=1)
        return state._replace(pot=state.pot + number_in(move), rolling=False, die=number_in(move))

    def outcome(self, state: PigState) -> str | None:
        return next((seat for seat, score in zip(SEATS, state.scores, strict=True) if score >= self.goal), None)

    def computer_choices(self, view: PigState) -> tuple[Move, ...]:
        return ("hold",) if view.pot >= min(HOG_HOLDS_AT, self.goal - view.scores[1]) else ("roll",)


class PigNarrator(Narrator[PigState]):
    game: Pig
    title = "Pig"
    tagline = "Push your luck against the hog."

    def instructions(self) -> list[str]:
        return [
            "Roll as often as you dare, adding each die to the pot. Hold to bank it.",
            f"A 1 loses the pot and the turn. The first to bank {self.game.goal} wins.",
        ]

    def tell(self, beat: Beat[PigState]) -> list[str]:
        who = SEATS[beat.before.mover].capitalize()
        return [f"{who} banked {beat.before.pot}." if beat.choice == "hold" else f"{who} rolled {beat.after.die}."]

    def question(self, view: PigState) -> list[str]:
        return [f"You {view.scores[0]}, hog {view.scores[1]}, pot {view.pot}."]

    def prompt(self, view: PigState) -> str:
        return " or ".join(self.game.choices(view)).capitalize()

    def result(self, view: PigState) -> list[str]:
        return ["You win!" if self.game.outcome(view) == YOU else "The hog wins."]


class PigBoard(Board[PigState]):
    narrator: PigNarrator

    def draw(self, canvas: Canvas, moment: Moment[PigState]) -> None:
        for y, seat, score in zip((6, 8), SEATS, moment.view.scores, strict=True):
            canvas.put(14, y, f"{seat.capitalize()} {score:>3}", "strong")
            gauge(canvas, 24, y, 40, min(1, score / self.narrator.game.goal), "good" if seat == YOU else "bad")
        canvas.centre(12, f"Pot: {moment.view.pot}", "title")
        if moment.past:
            canvas.centre(14, self.narrator.tell(moment.past[-1])[0])

    def on_key(self, press: Press, view: PigState) -> Move | None:
        return "roll" if press.action == "act" else "hold" if press.action == "choose" and view.pot else None

    def keys(self, view: PigState) -> list[KeyHint]:
        return [("{act}", "roll"), ("Enter", "hold")]


PIG = Cabinet(Pig, PigNarrator, PigBoard, lambda: picture(["   ^---^", "  ( o o )~", "   (o_o)"], "notice"))

if __name__ == "__main__":
    raise SystemExit(main(catalog=Catalog(*CABINETS, PIG)))
