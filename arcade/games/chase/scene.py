"""The chase on screen: the grid on the left, and the dice, countdown and log beside it."""

from arcade.engine.match import Beat
from arcade.games.chase.grid import ARROWS, Grid, path
from arcade.games.chase.stage_words import prospect
from arcade.games.chase.words import coordinates, countdown
from arcade.rules.chase import CHASER, RUNNER, Chase, ChaseState, Direction, side_to_move
from arcade.rules.protocol import Move
from arcade.session.viewer import Viewer
from arcade.ui.art import art
from arcade.ui.canvas import Canvas
from arcade.ui.events import Press
from arcade.ui.manager import ScreenManager
from arcade.ui.moment import Moment, Pace
from arcade.ui.odds_line import draw_odds
from arcade.ui.screens.game import GameScene
from arcade.ui.widgets import KeyHint, gauge

_X, _WIDTH = 45, 34
_LOG_ROWS = range(14, 22)
_STEERS = {"up": Direction.North, "right": Direction.East, "down": Direction.South, "left": Direction.West}


class ChaseScene(GameScene[ChaseState]):
    """Runner and Chaser."""

    rules: Chase
    has_heat_map = True

    def __init__(self, manager: ScreenManager, viewer: Viewer[ChaseState]) -> None:
        super().__init__(manager, viewer)
        self._grid = Grid(self.rules, self.setup.side)
        self._cursor = (-1, 0)  # the turn that it belongs to, and the choice

    def pace(self, beat: Beat[ChaseState]) -> Pace:
        thinking = 0.5 if self.rules.duel and self.rules.turn(beat.after) not in self.setup.people else 0.0
        if beat.after.played == beat.before.played:
            return Pace(rest=thinking)
        squares = len(path(self.rules, beat)) - 1
        motion = min(0.12 * squares, 0.5)
        rest = thinking if self.rules.duel else self.narrator.seconds_per_beat - motion
        return Pace(motion, 1.5 if self.rules.outcome(beat.after) else rest, max(1, squares))

    def status(self, moment: Moment[ChaseState]) -> str:
        return f"turn {moment.view.played}"

    def _selected(self, view: ChaseState) -> int:
        return self._cursor[1] if self._cursor[0] == view.played else 0

    def move_for(self, press: Press, view: ChaseState) -> Move | None:
        moves, digit = self.rules.choices(view), press.digit()
        if digit and digit <= len(moves):
            return moves[digit - 1]
        if press.action in ("choose", "act"):
            return moves[self._selected(view)]
        if press.action in _STEERS:
            self._cursor = view.played, self._aimed(view, _STEERS[press.action])
        return None

    def _aimed(self, view: ChaseState, direction: Direction) -> int:
        """The next choice that goes that way. If none does, simply the next."""
        count = len(view.offers)
        in_turn = [(self._selected(view) + step) % count for step in range(1, count + 1)]
        return next((index for index in in_turn if view.offers[index].direction is direction), in_turn[0])

    def choice_keys(self, view: ChaseState) -> list[KeyHint]:
        return [("▲▼◄►", "aim"), (f"Enter 1-{len(view.offers)}", "go")]

    def draw_game(self, canvas: Canvas, moment: Moment[ChaseState]) -> None:
        view = moment.view
        selected = self._selected(view) if moment.asking else None
        self._grid.draw(canvas, moment, selected)
        left = countdown(self.rules, view)
        canvas.spans(_X, 2, ("Countdown ", "dim"), (f"{left:>3}", "bad" if left <= 10 else "strong"))
        gauge(canvas, _X + 14, 2, _WIDTH - 14, left / self.rules.turns, "key")
        if view.offers and moment.progress == 1:
            self._draw_offers(canvas, moment, selected)
        elif view.last:
            self._draw_dice(canvas, moment)
        draw_odds(canvas, _X, 10, _WIDTH, moment)
        if moment.coach and self.rules.duel:
            canvas.put(_X, 12, f"{'if both play their best':^{_WIDTH}}", "dim")
        if moment.heat_map:
            side = self._grid.side.capitalize()
            canvas.paragraph(
                _X, 14, ["Heat map", f"The {side}'s chance of winning", "from each square, " + self._grid.unit]
            )
        else:
            self._draw_log(canvas, moment)

    def _draw_offers(self, canvas: Canvas, moment: Moment[ChaseState], selected: int | None) -> None:
        view, side = moment.view, side_to_move(moment.view.played)
        worths = list(moment.coach.worths(view).values()) if moment.heat_map and moment.coach else []
        thrown = "two moves" if side == RUNNER else f"a {view.offers[0].distance}"
        canvas.spans(_X, 4, (side.capitalize(), side), (f" throws {thrown}", "text"))
        for index, stride in enumerate(view.offers):
            text = f"{index + 1}  {stride!s:<7} to {coordinates(self.rules.landing(view, stride))} "
            text += f" {worths[index].chance:.0%} " if worths else ""
            canvas.clickable(_X, 5 + index, _WIDTH, 1, str(index + 1))
            canvas.spans(_X, 5 + index, (f"►{text}", "selected") if index == selected else (f" {text}", "text"))
        if self.setup.stage and selected is not None:
            canvas.put(_X + 4, 5 + len(view.offers), prospect(self.rules, view, view.offers[selected]), "notice")

    def _draw_dice(self, canvas: Canvas, moment: Moment[ChaseState]) -> None:
        view = moment.view
        if view.last is None:
            return
        side, (direction, distance) = side_to_move(view.played - 1), view.last
        canvas.spans(_X, 4, (side.capitalize(), side), (f" moves {view.last}", "text"))
        canvas.paragraph(_X, 5, ["┌───┐ ┌───┐", f"│ {ARROWS[direction]} │ │ {distance} │", "└───┘ └───┘"], side)
        if self.rules.outcome(view) and moment.progress == 1:
            cry = {RUNNER: "HOME AND DRY!", CHASER: "CAUGHT!"}.get(view.winner or "", "TIME IS UP!")
            canvas.put(_X + 15, 6, f" {cry} ", "selected")

    def _draw_log(self, canvas: Canvas, moment: Moment[ChaseState]) -> None:
        beats = [beat for beat in moment.past[-len(_LOG_ROWS) :] if beat.after.played > beat.before.played]
        canvas.put(_X, _LOG_ROWS[0] - 1, "─" * _WIDTH, "dim")
        if not beats:
            canvas.paragraph(_X, _LOG_ROWS[0], self.narrator.opening(moment.view), "dim")
        for y, beat in zip(_LOG_ROWS, beats, strict=False):
            view, side = beat.after, side_to_move(beat.before.played)
            line = f"{view.played:>3} {side.capitalize()} {view.last!s:<7} to {coordinates(path(self.rules, beat)[-1])}"
            canvas.put(_X, y, line, side if beat is beats[-1] else "dim")

    def draw_ending(self, canvas: Canvas, moment: Moment[ChaseState]) -> None:
        art("chase", f"ending-{self.rules.outcome(moment.view)}").centre(canvas, 3)
        canvas.centre(8, self.narrator.result(moment.view)[0], "title")
