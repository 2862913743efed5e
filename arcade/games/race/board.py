"""A race stage on screen: the trail with its marks and its animals, the position line, and the cards."""

from collections.abc import Mapping

from arcade.engine.game import Beat
from arcade.games.race.dice_cards import AGAIN_MARK, draw_dice, draw_keep_or_again, rows_for_cards
from arcade.games.race.pieces import draw_piece, legs_of, standing
from arcade.games.race.prospects import faces_of
from arcade.games.race.stage_words import (
    HARE_MARK,
    bite_square,
    dice_texts,
    last_tick_line,
    slide_mark,
    slide_name,
)
from arcade.games.race.trail import (
    Trail,
    draw_ground,
    draw_marks,
    light_landings,
    trail_for,
    uncover_slide,
)
from arcade.games.race.words import BITE, STARTING_GUN, is_tick
from arcade.rules.protocol import Move
from arcade.rules.race import AGAIN, HARE, START, TORTOISE, Race, RaceState
from arcade.screens.look import Sign
from arcade.text import one_of
from arcade.ui.canvas import Canvas
from arcade.ui.moment import Mark, Moment
from arcade.ui.sprites import shout
from arcade.width import clipped, columns

_MOST_MARKS = 2  # that a square has room for, beside the hare's
_MEANINGS = {"Y": "your move", "B": "the best move", "A": "another move"}  # of a mark's letter


def legend(race: Race) -> list[Sign]:
    """Returns the marks that this course has, for its briefing."""

    def sign(text: str, role: str, meaning: str) -> Sign:
        return Sign(lambda canvas: canvas.put(0, 0, text.center(canvas.width), role), meaning)

    signs = [sign("7", "selected", "the aimed die may land here"), sign(HARE_MARK, HARE, "the hare may land here")]
    if race.carrots:
        signs.append(sign(AGAIN_MARK, "strong", "another throw may land here"))
    examples = {slide_name(start, end): (start, end) for start, end in reversed(race.slides)}
    for name, (start, end) in sorted(examples.items()):
        signs.append(sign(slide_mark(start, end), name, f"{name}, which leads to square {end}"))
    return signs


def _tick_on_screen(moment: Moment[RaceState]) -> Beat[RaceState] | None:
    is_shown = moment.past and (moment.playing or moment.progress < 1) and is_tick(moment.past[-1])
    return moment.past[-1] if is_shown else None


def draw_board(canvas: Canvas, race: Race, moment: Moment[RaceState], aimed: int) -> None:
    """Fills a canvas with the course, a line about the last tick, and the cards."""
    above, cards = canvas.split_rows(-rows_for_cards(race))
    course, news = above.split_rows(-1)
    view, tick = moment.view, _tick_on_screen(moment)
    draw_course(course, race, moment, aimed if moment.asking else None)
    if tick and tick.after.last_dice:
        throw, hare_face = tick.after.last_dice
        thrown = tick.before._replace(die=tick.after.die, throw=throw)
        cards.draw_remembered(draw_dice, race, thrown, None, hare_face)
    elif view.deciding:
        cards.draw_remembered(draw_keep_or_again, race, view, aimed if moment.asking else None)
    else:
        cards.draw_remembered(draw_dice, race, view, aimed if moment.asking else None, None)
    last = next(filter(is_tick, reversed(moment.past)), None)
    dice = f"Dice: {', '.join(dice_texts(race))}" if view.deciding and len(race.dice) > 1 else ""
    if 0 < columns(dice) < news.width:  # their cards have made way, but the next tick is thrown with them
        news.put(1, 0, dice, "dim")
    elif last and moment.progress == 1:
        news.put(1, 0, clipped(last_tick_line(race, last), news.width - 1), "text" if tick else "dim")


def draw_course(canvas: Canvas, race: Race, moment: Moment[RaceState], aimed: int | None = None) -> None:
    """Draws the trail over the position line, and under that a key to the choices that a review points out."""
    marks = dict(list(moment.marks.items())[:_MOST_MARKS])
    above, key = canvas.split_rows(canvas.height - (1 if marks else 0))
    mountain, line = above.split_rows(-1)
    view, tick = moment.settled_view(), _tick_on_screen(moment)
    followed = race.length if race.outcome(view) else view.tortoise
    trail = trail_for(race, mountain.width, mountain.height, followed)
    mountain.draw_remembered(draw_ground, trail)
    if tick and moment.progress < 1:
        _draw_moving(mountain, trail, tick, moment.progress)
    else:
        mountain.draw_remembered(_draw_standing, trail, view, aimed, tuple(marks.items()))
    if marks:
        _draw_key(key, race, view, marks)
    if not moment.past and moment.playing:
        line.centre(0, "On your marks ..." if moment.progress < 1 else STARTING_GUN, "title")
        return
    bitten = bite_square(race, tick) if tick and moment.progress == 1 else None
    line.draw_remembered(_draw_line, race, view, bitten)
    if bitten and mountain.has_pixels:
        is_low = trail.place(bitten)[1] > mountain.height // 2
        shout(mountain.split_rows(mountain.height // 2)[0 if is_low else 1].middle(canvas.width, 6), BITE, "r")


def _draw_moving(canvas: Canvas, trail: Trail, tick: Beat[RaceState], progress: float) -> None:
    legs = legs_of(trail.race, tick)
    done, share = divmod(progress * len(legs[HARE]), 1)
    for animal in (HARE, TORTOISE):
        draw_piece(canvas, trail, animal, legs[animal][int(done)], share)


def _draw_standing(
    canvas: Canvas, trail: Trail, view: RaceState, aimed: int | None, marks: tuple[tuple[Move, Mark], ...]
) -> None:
    race = trail.race

    def landings(move: Move) -> list[int]:
        return [race.landing(view.tortoise, gait) for gait in faces_of(race, view, move)]

    if aimed is not None:
        move = race.choices(view)[aimed]
        light_landings(canvas, trail, view.tortoise, faces_of(race, view, move))
    for animal, square in ((HARE, view.hare), (TORTOISE, view.tortoise)):
        if square in trail.in_sight():
            draw_piece(canvas, trail, animal, standing(animal, square), shares_square=view.hare == view.tortoise)
            uncover_slide(canvas, trail, square)
    hares = [] if race.outcome(view) else [race.landing(view.hare, gait) for gait in race.hare_die.faces]
    choices = [(landings(move), _letter(mark), mark.role) for move, mark in marks]
    if aimed is not None and view.deciding:
        choices.append((landings(AGAIN), AGAIN_MARK, "strong"))
    draw_marks(canvas, trail, [(hares, HARE_MARK, HARE), *choices])


def _letter(mark: Mark) -> str:
    return next(filter(str.isalpha, mark.label), "A").upper()


def _draw_key(canvas: Canvas, race: Race, view: RaceState, marks: Mapping[Move, Mark]) -> None:
    for part, (move, mark) in zip(canvas.inset(1).side_by_side(len(marks)), marks.items(), strict=True):
        squares = sorted({race.landing(view.tortoise, gait) for gait in faces_of(race, view, move)})
        places = one_of("the top" if square == race.length else str(square) for square in squares)
        letter = _letter(mark)
        text = f"{letter} = {_MEANINGS[letter]} lands on {places}"
        if len(text) >= part.width:
            text = f"{letter} = where {_MEANINGS[letter]} lands"
        part.put(0, 0, clipped(text, part.width), mark.role)


def _draw_line(canvas: Canvas, race: Race, view: RaceState, bitten: int | None) -> None:
    """Draws the classic line, which has the whole course even when the trail scrolls, and what the marks mean."""
    key = [("  ▼ mud", "bad")] if any(end < start for start, end in race.slides) else []
    key += [("  ▲ rope", "good")] if any(end > start for start, end in race.slides) else []
    key.append((" " if race.outcome(view) else f"  {HARE_MARK} hare may land ", HARE))
    line, beside = canvas.split_columns(-sum(len(text) for text, _ in key))
    beside.spans(0, 0, *key)
    length = min(race.length, line.width - len(BITE) - 1)

    def column(square: int) -> int:
        return 1 + (square - START) * (length - 1) // (race.length - START)

    line.put(1, 0, "·" * length, "dim")
    if bitten or (view.ticks and view.hare == view.tortoise != race.length):
        line.put(column(view.tortoise), 0, BITE, "bad")
        return
    tortoise, hare = column(view.tortoise), column(view.hare)
    if hare == tortoise:
        hare += -1 if view.hare < view.tortoise else 1
    line.put(tortoise, 0, "T", TORTOISE)
    line.put(hare, 0, "H", HARE)
