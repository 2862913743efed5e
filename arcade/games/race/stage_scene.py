"""A race on a stage: the course with its slides, and a card for each die."""

from functools import lru_cache
from textwrap import wrap

from arcade.engine.match import Beat
from arcade.games.race.scene import RaceScene
from arcade.games.race.stage_words import bite_square, die_name, faces_text, prospects, tick_sentences
from arcade.games.race.words import BITE, STARTING_GUN
from arcade.rules.protocol import Move
from arcade.rules.race import HARE, START, TORTOISE, Race, RaceState
from arcade.text import counted
from arcade.ui.art import art
from arcade.ui.canvas import WIDTH, Canvas
from arcade.ui.events import Press
from arcade.ui.moment import Moment, Pace
from arcade.ui.odds_line import draw_odds
from arcade.ui.widgets import KeyHint
from arcade.width import clipped

_LEFT, _ROOM = 4, 68
_LEDGE_ROWS = {HARE: 4, TORTOISE: 8}
_LINE_ROW, _NUMBER_ROW, _CARD_ROW, _ODDS_ROW = 9, 10, 15, 20
_SLIDE_ROWS = (11, 12, 13)
_NEWS_ROW, _HARE_ROW = 14, 19
_CARDS_WIDTH, _WIDEST_CARD = 76, 25
_SPRITE_HEIGHT, _HALF_SPRITE = 3, 4
_SQUARES_AHEAD = 22  # that a long course keeps in sight


@lru_cache(maxsize=16)
def _slide_rows(race: Race) -> dict[int, int]:
    """The row in which each slide is drawn, by its start. One that fits in none has only its mark on the ledge."""
    ends = dict.fromkeys(_SLIDE_ROWS, 0)
    rows = {}
    for slide in sorted(race.slides, key=min):
        if row := next((row for row, taken in ends.items() if taken < min(slide)), None):
            rows[slide[0]], ends[row] = row, max(slide)
    return rows


class RaceStageScene(RaceScene):
    """Waits for the rider at every choice."""

    _cursor = 0
    _first_square = START  # the leftmost in sight

    def moves_by_itself(self) -> bool:
        return False

    def default_move(self, view: RaceState) -> Move | None:
        return None

    def width(self, window_width: int) -> int:
        return WIDTH

    def pace(self, beat: Beat[RaceState]) -> Pace:
        if beat.after.ticks == beat.before.ticks:
            return Pace()
        is_event = self.rules.outcome(beat.after) or (self.rules.bite and bite_square(self.rules, beat))
        asks_next = beat.after.picking or beat.after.carrots
        return Pace(motion=0.5, rest=0.8 if is_event else 0.0 if asks_next else 0.6, frames=5)

    def status(self, moment: Moment[RaceState]) -> str:
        carrots = f"{counted(moment.view.carrots, 'carrot')} · " if self.rules.carrots else ""
        return carrots + super().status(moment)

    def move_for(self, press: Press, view: RaceState) -> Move | None:
        if not view.picking:
            return super().move_for(press, view)
        moves, digit = self.rules.choices(view), press.digit()
        if digit and digit <= len(moves):
            self._cursor = digit - 1
        elif press.action not in ("choose", "act"):
            self._cursor = (self._cursor + (press.step("left", "right") or press.step("up", "down"))) % len(moves)
            return None
        return moves[self._cursor]

    def choice_keys(self, view: RaceState) -> list[KeyHint]:
        return (
            [("◄►", "aim"), (f"Enter 1-{len(self.rules.dice)}", "throw")] if view.picking else super().choice_keys(view)
        )

    # The course.

    def _square_width(self) -> float:
        return max(1, _ROOM / (self.rules.length - 1))

    def _x(self, square: float) -> int:
        return _LEFT + round((square - self._first_square) * self._square_width())

    def draw_game(self, canvas: Canvas, moment: Moment[RaceState]) -> None:
        view, length = moment.view, self.rules.length
        squares = self._squares(moment)
        hidden = min(squares[TORTOISE] + _SQUARES_AHEAD, length) - _ROOM
        self._first_square = max(START, hidden) if length - 1 > _ROOM else START
        tick = next((beat for beat in reversed(moment.past) if beat.after.ticks > beat.before.ticks), None)
        self._draw_course(canvas)
        self._draw_animals(canvas, moment, tick)
        if moment.asking:
            self._draw_landings(canvas, view)
        if tick and moment.progress == 1:
            canvas.put(2, _NEWS_ROW, clipped(" ".join(tick_sentences(self.rules, tick)), _CARDS_WIDTH), "dim")
        elif not moment.past:
            canvas.centre(_NEWS_ROW, STARTING_GUN, "title")
        self._draw_cards(canvas, moment)
        bite = f"   A bite sends it back {self.rules.bite}." if self.rules.bite else ""
        canvas.spans(2, _HARE_ROW, ("Hare ", HARE), (clipped(faces_text(self.rules.hare_die) + bite, 72), "dim"))
        draw_odds(canvas, _LEFT, _ODDS_ROW, WIDTH - 2 * _LEFT, moment)

    def _draw_course(self, canvas: Canvas) -> None:
        race, width = self.rules, int(self._square_width())
        for row in _LEDGE_ROWS.values():
            canvas.put(0, row, "▀" * min(canvas.width, self._x(race.length) + 8), "rock")
            for start, end in race.slides:
                canvas.put(
                    self._x(start),
                    row,
                    ("~" if end < start else "^") * max(1, width - 1),
                    "bad" if end < start else "good",
                )
        art("race", "pail").draw(canvas, self._x(race.length) + 2, _LEDGE_ROWS[HARE] - _SPRITE_HEIGHT)
        every = 1 if width > 2 else 5 if width == 2 else 10
        for square in range(self._first_square, min(race.length, self._first_square + _ROOM) + 1):
            canvas.put(self._x(square), _LINE_ROW, "|" if square == race.length else "·", "dim")
            if square % every == 0 or square == START:
                canvas.put(self._x(square), _NUMBER_ROW, str(square), "dim")
        for start, row in _slide_rows(race).items():
            end = race.slide_ends[start]
            left, right = sorted((self._x(start), self._x(end)))
            line = "─" * (right - left - 1)
            canvas.put(left, row, f"▲{line}┘" if end < start else f"└{line}▲", "bad" if end < start else "good")

    def _draw_animals(self, canvas: Canvas, moment: Moment[RaceState], tick: Beat[RaceState] | None) -> None:
        before, view = moment.settled_view(), moment.view
        bitten = bite_square(self.rules, tick) if tick and tick is moment.past[-1] else None
        if self.rules.bite and not moment.playing:
            bitten = None
        # While the bite is on screen, the hare is still where it was bitten.
        ends = {TORTOISE: (before.tortoise, view.tortoise), HARE: (before.hare, bitten or view.hare)}
        posed = tick.after._replace(hare=bitten or tick.after.hare) if tick else view
        for animal, (start, end) in ends.items():
            x = self._x(start + (end - start) * moment.progress)
            sprite = self._sprite(animal, moment._replace(view=posed))
            sprite.draw(canvas, x - _HALF_SPRITE, _LEDGE_ROWS[animal] - _SPRITE_HEIGHT)
            if 0 <= x < canvas.width:
                canvas.put(x + (animal == HARE and view.hare == view.tortoise), _LINE_ROW, animal[0].upper(), animal)
            else:
                label = f"◄ H {view.hare}" if x < 0 else f"H {view.hare} ►"
                canvas.put(0 if x < 0 else canvas.width - len(label), _LEDGE_ROWS[HARE] - 1, label, HARE)
        if bitten and moment.progress == 1:
            canvas.put(self._x(bitten), _LINE_ROW, BITE, "bad")

    def _draw_landings(self, canvas: Canvas, view: RaceState) -> None:
        """Marks on the tortoise's ledge the squares that the aimed die reaches, or the one that has been thrown."""
        die = self.rules.dice[self._cursor if view.picking else view.die]
        for gait in die.faces if view.throw is None else [die.gait(view.throw)]:
            step = self.rules.step(view.tortoise, gait)
            slides_back = self.rules.slide_ends.get(step, step) < step
            canvas.put(self._x(step), _LEDGE_ROWS[TORTOISE], "!" if slides_back else "▼", "selected")

    # The dice.

    def _draw_cards(self, canvas: Canvas, moment: Moment[RaceState]) -> None:
        view, dice = moment.view, self.rules.dice
        if view.deciding and moment.progress == 1:
            canvas.spans(2, _CARD_ROW + 1, (self.narrator.question(view)[0].rpartition(" The hare")[0], "strong"))
            canvas.put(2, _CARD_ROW + 2, clipped(f"A carrot throws again: {faces_text(dice[view.die])}", _CARDS_WIDTH))
            canvas.clickable(2, _CARD_ROW + 1, _CARDS_WIDTH, 1, "enter")
            canvas.clickable(2, _CARD_ROW + 2, _CARDS_WIDTH, 1, self.key_for("act"))
            canvas.put(2, _CARD_ROW + 3, ", ".join(prospects(self.rules, view, view.die)), "notice")
            return
        width = min(_WIDEST_CARD, _CARDS_WIDTH // len(dice)) if len(dice) > 1 else _CARDS_WIDTH
        for index, die in enumerate(dice):
            x, is_aimed = 2 + index * width, moment.asking and index == self._cursor
            title = f"{'►' if is_aimed else ' '}{index + 1} {die_name(die).capitalize()} "
            canvas.put(x, _CARD_ROW, title, "selected" if is_aimed else "strong" if moment.asking else "dim")
            canvas.clickable(x, _CARD_ROW, width, _HARE_ROW - _CARD_ROW, str(index + 1))
            notes = prospects(self.rules, view, index) if moment.asking else []
            faces = wrap(faces_text(die), width - 2, max_lines=2, placeholder=" ...")
            canvas.paragraph(x + 1, _CARD_ROW + 1, faces, "text" if moment.asking else "dim")
            canvas.paragraph(x + 1, _CARD_ROW + 1 + len(faces), notes[: 3 - len(faces)], "notice")
