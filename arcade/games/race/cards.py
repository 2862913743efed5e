"""The cards under the classic course: each die with its faces, and the carrots."""

from collections import Counter
from fractions import Fraction

from arcade.games.race.stage_words import faces_text, signed
from arcade.games.race.words import gait_text
from arcade.rules.race import HARE, TORTOISE, Die, Race, RaceState
from arcade.text import counted, one_in
from arcade.ui.canvas import Canvas
from arcade.ui.sprites import sprite
from arcade.ui.widgets import card, tile
from arcade.width import clipped, wrap

_TALL_TILE = 3
_ROWS_FOR_NOTES = 2
_ROOM_FOR_HARE = 29  # the columns of a card with the classic hare's faces in one row


def _faces(die: Die) -> list[tuple[int, str, str]]:
    """Returns each different face: its squares, its text, and how often it comes if that is more than once."""
    counts = Counter(gait.squares for gait in die.faces)
    return [(squares, signed(squares), f"x{times}" if times > 1 else "") for squares, times in counts.items()]


def _draw_faces(canvas: Canvas, die: Die, thrown: int | None) -> Canvas:
    """Draws the faces as tiles if they fit, and otherwise as text. Returns what is left below."""
    faces, is_tall = _faces(die), canvas.height >= _TALL_TILE + _ROWS_FOR_NOTES
    for width, height in ((6, _TALL_TILE), (4, _TALL_TILE), (4, 1), (3, 1))[0 if is_tall else 2 :]:
        if sum(width + len(times) + 1 for _, _, times in faces) <= canvas.width + 1:
            x = 0
            for squares, text, times in faces:
                is_thrown = thrown is not None and die.gait(thrown).squares == squares
                label = text if canvas.has_pixels or len(text) + 2 > width else f"[{text}]"
                tile(canvas.part(x, 0, width, height), label, "selected" if is_thrown else "face")
                if times:
                    canvas.put(x + width, height - 1, times, "dim")
                x += width + len(times) + 1
            return canvas.split_rows(height)[1]
    lines = wrap(faces_text(die), canvas.width, max_lines=2, placeholder=" ...")
    canvas.paragraph(0, 0, lines)
    return canvas.split_rows(len(lines))[1]


def _places_of_cards(canvas: Canvas, has_carrots: bool) -> list[Canvas]:
    """Returns equal parts, except that the carrots' card gives up any room that the hare's faces need."""
    if not has_carrots:
        return canvas.side_by_side(2)
    third = canvas.side_by_side(3)[0].width
    tortoise, rest = canvas.split_columns(third)
    carrots, hare = rest.split_columns(-max(third, _ROOM_FOR_HARE))
    return [tortoise, carrots.inset(1), hare]


def draw_throws(canvas: Canvas, race: Race, view: RaceState, aimed: int | None) -> None:
    """Draws cards for the tortoise's throw, any carrots, and the hare's throw. A rider aims at one of the first two."""
    tortoise, *carrots, hare = _places_of_cards(canvas, has_carrots=race.carrots > 0)
    tortoise_face, hare_face = view.last_dice or (None, None)
    if view.throw:
        gait = race.dice[view.die].gait(view.throw)
        inside = card(tortoise, f"Keep the {gait_text(gait).strip() or '0'}", aimed == 0)
        below = _draw_faces(inside, race.dice[view.die], view.throw)
        below.put(0, 0, f"to square {race.move_tortoise(view.tortoise, view.throw, view.die)}", "notice")
    else:
        tortoise.draw_remembered(_draw_throw, TORTOISE, race.dice[view.die], tortoise_face, False)
    hare.draw_remembered(_draw_throw, HARE, race.hare_die, hare_face, view.throw is not None)
    for part in carrots:
        _draw_carrots(part, race, view, aimed == 1)
        if aimed is not None:
            tortoise.clickable("left", "enter")
            part.clickable("right", "enter")


def _draw_throw(canvas: Canvas, animal: str, die: Die, face: int | None, is_from_last_tick: bool) -> None:
    when = "'s last" if is_from_last_tick else ""
    told = f"{when}: {gait_text(die.gait(face)).strip() or '0'}" if face else ""
    _draw_faces(card(canvas, clipped(animal.capitalize() + told, canvas.width - 2), False, animal), die, face)


def _draw_carrots(canvas: Canvas, race: Race, view: RaceState, is_aimed: bool) -> None:
    title = "Or throw again" if view.deciding else "Carrots"
    inside = card(canvas, title, is_aimed, "strong" if view.deciding else "dim")
    bunch, notes = inside.split_rows(max(2, inside.height - _ROWS_FOR_NOTES))
    carrot = sprite("race", "carrot", bunch.width // 10, 2 * bunch.height)
    width = carrot.width + 1 if canvas.has_pixels else 2
    for number in range(view.carrots):
        if canvas.has_pixels:
            bunch.paint(carrot, number * width)
        else:
            bunch.put(number * width, 0, "V", "carrot")
    bunch.right(0, counted(view.carrots, "carrot") if view.carrots * width < bunch.width - 9 else "", "carrot")
    finishes = race.landings(view.tortoise, view.die).count(race.length)
    if view.deciding and finishes:
        notes.put(0, 0, f"{one_in(Fraction(finishes, len(race.dice[view.die].faces)))} finishes", "notice")
