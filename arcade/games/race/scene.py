"""The race on screen: two ledges up a mountain, over the classic position line."""

from functools import lru_cache

from arcade.engine.match import Beat
from arcade.games.race.stage_words import bite_square
from arcade.games.race.words import BITE, STARTING_GUN, gait_text, last_gaits, position_line
from arcade.rules.protocol import Move
from arcade.rules.race import (
    AGAIN,
    HARE,
    KEEP,
    TORTOISE,
    Race,
    RaceState,
)
from arcade.ui.art import Art, art
from arcade.ui.canvas import WIDTH, Canvas
from arcade.ui.events import Press
from arcade.ui.moment import Moment, Pace
from arcade.ui.odds_line import draw_odds
from arcade.ui.screens.game import GameScene
from arcade.ui.widgets import KeyHint, chance_bar

_MARGINS = 10  # room for half an animal on the left, and for the whole bite on the right
_LEDGE_ROWS = {HARE: 9, TORTOISE: 13}  # where each animal's ledge starts
_CLIMB = 3
_CARROT_COLUMN = 29
_RULER_ROW, _LINE_ROW, _NUMBER_ROW, _THROW_ROW, _ODDS_ROW = 14, 15, 16, 18, 20


def _height(square: int, length: int) -> int:
    return max(0, min(_CLIMB, (square - 1) * (_CLIMB + 1) // length))


@lru_cache(maxsize=4)
def _ledge(length: int) -> list[tuple[int, int, str]]:
    """As (square, height, text): a terrace for each height."""
    squares = range(-3, length + 7)
    terraces = [[square for square in squares if _height(square, length) == height] for height in range(_CLIMB + 1)]
    return [(row[0], height, "▀" * len(row)) for height, row in enumerate(terraces)]


@lru_cache(maxsize=4)
def _ruler(length: int) -> tuple[str, str]:
    marks = "".join("|" if square % 10 == 0 else ":" if square % 5 == 0 else "." for square in range(1, length + 1))
    return marks, "1" + "".join(f"{ten:>10}" for ten in range(10, length + 1, 10))[1:]


def _is_tick(beat: Beat[RaceState]) -> bool:
    return beat.after.ticks > beat.before.ticks


def draw_sample(canvas: Canvas, x: int, y: int) -> None:
    """The animals, the prize and a chance bar, to show off a theme."""
    for column, name in enumerate(("tortoise-1", "hare-sit", "pail")):
        art("race", name).draw(canvas, x + 12 * column, y)
    chance_bar(canvas, x, y + 4, 31, Race.seats, (0.41, 0.59))


class RaceScene(GameScene[RaceState]):
    """The Tortoise and the Hare."""

    rules: Race
    opening = Pace(motion=0.6, rest=1.0)

    def moves_by_itself(self) -> bool:
        return True

    def width(self, window_width: int) -> int:
        return max(WIDTH, min(window_width, self.rules.length + _MARGINS))

    def pace(self, beat: Beat[RaceState]) -> Pace:
        if not _is_tick(beat):
            return Pace()
        race = self.rules
        finish = 1.2 if race.outcome(beat.after) else 0.0
        # A rider with a carrot spends the tick's second on the next throw instead.
        rest = 0.0 if beat.after.carrots else 0.6
        return Pace(motion=0.4, rest=rest + finish, frames=4)

    def is_big_moment(self, beat: Beat[RaceState]) -> bool:
        return super().is_big_moment(beat) or bite_square(self.rules, beat) is not None

    def status(self, moment: Moment[RaceState]) -> str:
        return f"tick {moment.view.ticks}"

    def move_for(self, press: Press, view: RaceState) -> Move | None:
        return {"choose": KEEP, "act": AGAIN}.get(press.action)

    def default_move(self, view: RaceState) -> Move | None:
        return KEEP

    def choice_keys(self, view: RaceState) -> list[KeyHint]:
        return [("{act}", "carrot"), ("Enter", "keep")]

    def draw_game(self, canvas: Canvas, moment: Moment[RaceState]) -> None:
        view, squares = moment.view, self._squares(moment)
        length = self.rules.length
        origin = self._origin(canvas, squares)
        art("race", "mountains").draw(canvas, min(origin, 0) // 8 + 1, 1)
        for animal, row in _LEDGE_ROWS.items():
            for square, height, text in _ledge(length):
                canvas.put(origin + square, row - height, text, "rock")
                for depth in range(height if animal == TORTOISE else 0):
                    canvas.put(origin + square, row - depth, "░" * len(text), "rock")
            x, y = origin + squares[animal], row - _height(squares[animal], length) - 3
            self._sprite(animal, moment).draw(canvas, x - 4 - 4 * squares[animal] // length, y)
        art("race", "pail").draw(canvas, origin + length + 2, _LEDGE_ROWS[HARE] - _CLIMB - 3)
        marks, numbers = _ruler(length)
        canvas.put(origin + 1, _RULER_ROW, marks, "dim")
        canvas.put(origin + 1, _NUMBER_ROW, numbers, "dim")
        if view.ticks:
            self._draw_line(canvas, origin, view)
        self._draw_throws(canvas, origin, moment)
        draw_odds(canvas, (canvas.width - 72) // 2, _ODDS_ROW, 72, moment)
        if not view.ticks and view.throw is None:
            self._draw_start(canvas, moment)

    def _squares(self, moment: Moment[RaceState]) -> dict[str, int]:
        before, after = moment.settled_view(), moment.view
        ends = {TORTOISE: (before.tortoise, after.tortoise), HARE: (before.hare, after.hare)}
        return {animal: round(start + (end - start) * moment.progress) for animal, (start, end) in ends.items()}

    def _origin(self, canvas: Canvas, squares: dict[str, int]) -> int:
        """The column of square 0. A long course scrolls, and keeps the rider or else the leader in sight."""
        race, room = self.rules, canvas.width - _MARGINS
        if race.length <= room:
            return 3 + (room - race.length) // 2
        followed = squares[TORTOISE] if race.carrots else max(squares.values())
        hidden = max(followed - room + 6, min(sum(squares.values()) // 2 - room // 2, followed - 6))
        return 3 - max(0, min(hidden, race.length - room))

    def _sprite(self, animal: str, moment: Moment[RaceState]) -> Art:
        view, moving = moment.view, moment.progress < 1 and bool(moment.past)
        if view.last_dice is None:
            return art("race", "hare-sit" if animal == HARE else "tortoise-1")
        bite = view.tortoise == view.hare and not moving
        if animal == TORTOISE:
            slipping = moving and last_gaits(self.rules, view)[0].squares < 0
            pose = "bite" if bite else "slip" if slipping else str(1 + round(moment.progress * 4) % 2)
        else:
            squares = last_gaits(self.rules, view)[1].squares
            pose = "bitten" if bite else "sleep" if not squares else "sit"
            pose = ("hop" if squares > 0 else "slip") if moving and squares else pose
        return art("race", f"{animal}-{pose}")

    def _draw_line(self, canvas: Canvas, origin: int, view: RaceState) -> None:
        line = position_line(view.tortoise, view.hare, self.rules.length)
        for mark, role, square in ((BITE, "bad", view.hare), ("T", TORTOISE, view.tortoise), ("H", HARE, view.hare)):
            if not line.startswith(mark, square - 1) or (mark != BITE and view.tortoise == view.hare):
                continue
            if origin + square < 0:
                canvas.put(0, _LINE_ROW, f"◄ {mark} {square}", role)
            elif origin + square >= canvas.width:
                canvas.put(canvas.width - 7, _LINE_ROW, f"{mark} {square:>3} ►", role)
            else:
                canvas.put(origin + square, _LINE_ROW, mark, role)

    def _draw_throws(self, canvas: Canvas, origin: int, moment: Moment[RaceState]) -> None:
        view, left, race = moment.view, (canvas.width - 72) // 2, self.rules
        dice = dict(zip((TORTOISE, HARE), view.last_dice or (), strict=False))
        if view.throw:
            dice[TORTOISE] = view.throw
        for animal, x, gaits in ((TORTOISE, left, race.dice[view.die]), (HARE, left + 44, race.hare_die)):
            if die := dice.get(animal):
                pending = animal == TORTOISE and view.deciding
                name = "You throw" if pending else animal.capitalize()
                role = "bad" if gaits.gait(die).squares < 0 else "text"
                spans = (
                    (f"{name:<{10 if x == left else 5}}", animal),
                    (f"[{die:>2}]", "selected" if pending else "strong"),
                )
                canvas.spans(x, _THROW_ROW, *spans, (f" {gait_text(gaits.gait(die))}", role))
        if race.carrots:
            canvas.spans(
                left + _CARROT_COLUMN, _THROW_ROW, ("carrots ", "dim"), ("V " * view.carrots or "none", "carrot")
            )
        if moment.asking:
            canvas.clickable(left, _THROW_ROW, _CARROT_COLUMN - 1, 1, "enter")
            canvas.clickable(left + _CARROT_COLUMN, _THROW_ROW, len("carrots V V"), 1, self.key_for("act"))
        if view.throw and view.deciding:
            canvas.put(origin + race.move_tortoise(view.tortoise, view.throw), _RULER_ROW, "▼", "selected")

    def _draw_start(self, canvas: Canvas, moment: Moment[RaceState]) -> None:
        art("race", "starter").draw(canvas, canvas.width // 2 - 13, 4)
        if moment.progress < 1 or not moment.playing:
            canvas.centre(_THROW_ROW, "On your marks ...", "strong")
        else:
            art("race", "bang").draw(canvas, canvas.width // 2 - 4, 3)
            canvas.centre(_THROW_ROW, STARTING_GUN, "title")

    def draw_ending(self, canvas: Canvas, moment: Moment[RaceState]) -> None:
        winner = self.rules.outcome(moment.view)
        art("race", "prize").centre(canvas, 2)
        art("race", "tortoise-slip" if winner == HARE else "tortoise-bite").draw(canvas, 4 if winner == HARE else 23, 4)
        art("race", "hare-sleep" if winner == TORTOISE else "hare-sit").draw(
            canvas, 66 if winner == TORTOISE else 47, 4
        )
        canvas.centre(8, self.narrator.result(moment.view)[0], "title")
