"""The cards under a stage's trail: each die, with the square that each of its faces lands on."""

from collections import Counter
from collections.abc import Sequence
from math import ceil
from statistics import mean

from arcade.games.race.prospects import bite_share
from arcade.games.race.stage_words import HARE_MARK, die_name, landing_mark, signed, slide_name
from arcade.rules.race import HARE, TORTOISE, Gait, Race, RaceState
from arcade.ui.canvas import Canvas
from arcade.ui.widgets import card
from arcade.width import clipped, columns

AGAIN_MARK = "+"  # on a square where another throw may land
_FEWEST_FACE_ROWS, _MOST_FACE_ROWS = 3, 6
_FACE_WIDTH = 3
_COLUMN_WIDTH = 14  # of a face, its landing and its count


def rows_for_cards(race: Race) -> int:
    """Returns the cards' height: a title, a row for each different face, and a row about bites if they hurt."""
    most = max(len(set(die.faces)) for die in (*race.dice, race.hare_die))
    return 1 + max(_FEWEST_FACE_ROWS, min(most, _MOST_FACE_ROWS)) + (1 if race.bite else 0)


def _role_of(race: Race, animal: str, start: int, gait: Gait) -> str:
    step, landing = race.step(start, gait), race.landing(start, gait)
    if animal == HARE:  # what is good for it is not good for the rider
        return HARE if landing != step or landing == race.length else "text"
    if landing < step:
        return "bad"
    return "good" if landing > step or landing == race.length else "text"


def _draw_faces(
    canvas: Canvas, race: Race, animal: str, start: int, faces: Sequence[Gait], thrown: Gait | None
) -> None:
    counts = Counter(sorted(faces, key=lambda gait: gait.squares))
    needed = ceil(len(counts) / canvas.height)
    if needed > max(1, canvas.width // _COLUMN_WIDTH):
        canvas.paragraph(0, 0, _summary(race, start, faces)[: canvas.height])
        return
    for index, (gait, times) in enumerate(counts.items()):
        column, y = divmod(index, canvas.height)
        face = signed(gait.squares).rjust(_FACE_WIDTH)
        landing = f"►{landing_mark(race, start, gait)}{'◄' if gait == thrown else ''}"
        x = canvas.spans(column * _COLUMN_WIDTH, y, (face, "selected" if gait == thrown else "face"))
        x = canvas.spans(x, y, (landing, _role_of(race, animal, start, gait)))
        if times > 1:
            gap = " " if len(f"{face}{landing} x{times}") <= canvas.width else ""
            canvas.put(x, y, f"{gap}x{times}", "dim")


def _summary(race: Race, start: int, faces: Sequence[Gait]) -> list[str]:
    """Stands in for more faces than a card has room for. The trail still lights every one."""
    moves, landings = [gait.squares for gait in faces], [race.landing(start, gait) for gait in faces]
    steps = [race.step(start, gait) for gait in faces]
    events = Counter(slide_name(step, race.slide_ends[step]) for step in steps if step in race.slide_ends)
    events["top"] = landings.count(race.length)
    lines = [f"{signed(min(moves))} to {signed(max(moves))}", f"ends {min(landings)}-{max(landings)}"]
    return lines + [f"{event} {times} in {len(faces)}" for event, times in events.items() if times]


def _bite_note(race: Race, view: RaceState, faces: Sequence[Gait]) -> tuple[str, str]:
    share = bite_share(race, view, faces)
    if not share:
        return "no bite", "dim"
    return f"bite {max(1, round(100 * share))}%", "notice"


def _draw_average(canvas: Canvas, title: str, faces: Sequence[Gait], role: str) -> None:
    """Puts a die's average move at the end of its title, if there is room."""
    average = f"avg {round(mean(gait.squares for gait in faces), 1):g}"
    if len(faces) > 1 and columns(title) + len(average) + 2 <= canvas.width:
        canvas.right(0, average, role)


def _draw_card(
    canvas: Canvas, race: Race, view: RaceState, title: str, faces: Sequence[Gait], is_aimed: bool, thrown: Gait | None
) -> None:
    inside = card(canvas, clipped(title, canvas.width - 2), is_aimed)
    _draw_average(canvas, title, faces, "selected" if is_aimed else "dim")
    inside = inside.part(0, 0, inside.width + 1, inside.height)
    if race.bite:
        inside, note = inside.split_rows(-1)
        note.put(0, 0, *_bite_note(race, view, faces))
    _draw_faces(inside, race, TORTOISE, view.tortoise, faces, thrown)


def _draw_hare(canvas: Canvas, race: Race, square: int, thrown: Gait | None) -> None:
    title = f"{HARE_MARK} Hare"
    inside = card(canvas, title, False, HARE)
    _draw_average(canvas, title, race.hare_die.faces, "dim")
    inside = inside.part(0, 0, inside.width + 1, inside.height)
    if race.bite:
        inside, note = inside.split_rows(-1)
        note.put(0, 0, f"bite: back {race.bite}", "dim")
    _draw_faces(inside, race, HARE, square, race.hare_die.faces, thrown)


def draw_dice(canvas: Canvas, race: Race, view: RaceState, aimed: int | None, hare_face: int | None) -> None:
    """Draws a card for each of the rider's dice, and one for the hare's. Any throw that is lit is this tick's."""
    *parts, hare = canvas.side_by_side(len(race.dice) + 1)
    for index, (die, part) in enumerate(zip(race.dice, parts, strict=True)):
        thrown = die.gait(view.throw) if view.throw and index == view.die else None
        _draw_card(part, race, view, f"{index + 1} {die_name(die).capitalize()}", die.faces, index == aimed, thrown)
        if aimed is not None:
            part.clickable(str(index + 1))
    _draw_hare(hare, race, view.hare, race.hare_die.gait(hare_face) if hare_face else None)


def draw_keep_or_again(canvas: Canvas, race: Race, view: RaceState, aimed: int | None) -> None:
    """Draws cards for the throw in hand, another throw, and the hare's. One is aimed at while the rider chooses."""
    assert view.throw is not None
    die = race.dice[view.die]
    thrown = die.gait(view.throw)
    keep, again, hare = canvas.side_by_side(3)
    _draw_card(keep, race, view, f"Keep the {signed(thrown.squares)}", [thrown], aimed == 0, thrown)
    _draw_card(again, race, view, f"{AGAIN_MARK} Throw again", die.faces, aimed == 1, None)
    _draw_hare(hare, race, view.hare, None)
    if aimed is not None:
        keep.clickable("left", "enter")
        again.clickable("right", "enter")
